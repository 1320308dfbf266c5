// JSON laid out for reading: what fits stays on one line, and a board has a line for each row. It
// works on the text, so that long numbers keep their digits.

const TOKEN = /"(?:\\.|[^"\\])*"|[[\]{}:,]|[^\s"[\]{}:,]+/g;
const WIDTH = 72;

/**
 * Takes one value, or one member of an object, from the end of the tokens.
 * @param {string[]} tokens last first
 * @param {string} indent
 * @returns {string}
 */
function take(tokens, indent) {
  const first = tokens.pop() ?? "";
  if (tokens.at(-1) === ":") return `${first}${tokens.pop()} ${take(tokens, indent)}`;
  if (first !== "[" && first !== "{") return first;
  const items = [];
  while (tokens.length && !"]}".includes(tokens[tokens.length - 1])) {
    items.push(take(tokens, `${indent}  `));
    if (tokens.at(-1) === ",") tokens.pop();
  }
  const last = tokens.pop() ?? "";
  const line = first + items.join(", ") + last;
  const isBoard = first === "[" && items.length > 1 && /^(\[[^,]*,[^,]*,|"\d+")/.test(items[0]);
  const isRow = first === "[" && /^\d/.test(items[0]);
  if (isRow || (!isBoard && line.length <= WIDTH && !line.includes("\n"))) return line;
  return `${first}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${last}`;
}

/** @param {string} text JSON, or JSON Lines */
export function laidOut(text) {
  const tokens = text.match(TOKEN)?.reverse() ?? [];
  const values = [];
  while (tokens.length) values.push(take(tokens, ""));
  return values.join("\n");
}
