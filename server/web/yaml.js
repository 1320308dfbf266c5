// Reads the YAML that openapi.yaml keeps to: block maps and lists, flow collections on one line,
// quoted and plain scalars, and | and > blocks. Anything else is an error, not a guess.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`;
const KEY = new RegExp(String.raw`^(${QUOTED}|[^\s"'[{#](?:(?! #).)*?):(?: +|$)`);
const FLOW_TOKEN = new RegExp(
  String.raw` *(${QUOTED}|[[\]{},:]|#.*|(?:[^[\]{},: ]|:(?! )| +(?![ #]))+)`,
  "gy",
);
const LONE_SCALAR = new RegExp(String.raw`^(${QUOTED}|[^"'].*?)(?: +#.*)?$`);
const LIST_ITEM = /^-(?: +|$)/;

/**
 * @param {string} text
 * @returns {unknown}
 */
function scalar(text) {
  if (text.startsWith('"')) return JSON.parse(text);
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  if (/^[&*!|>[\]{},]/.test(text)) throw new Error(`unexpected “${text[0]}”`);
  if (text === "~") return null;
  return /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?)$/.test(text) ? JSON.parse(text) : text;
}

/**
 * @param {string[]} tokens used up from the front
 * @returns {unknown}
 */
function flowValue(tokens) {
  /** @param {string} token */
  const expect = (token) => {
    if (tokens.shift() !== token) throw new Error(`expected “${token}”`);
  };
  /** @type {<T>(end: string, read: () => T) => T[]} */
  const items = (end, read) => {
    const result = [];
    while (tokens[0] !== end) {
      result.push(read());
      if (tokens[0] !== end) expect(",");
    }
    expect(end);
    return result;
  };
  const pair = () => {
    const key = flowValue(tokens);
    expect(":");
    return [key, flowValue(tokens)];
  };
  const token = tokens.shift();
  if (token === undefined) throw new Error("a flow collection must end on its line");
  if (token === "[") return items("]", () => flowValue(tokens));
  return token === "{" ? Object.fromEntries(items("}", pair)) : scalar(token);
}

/** @param {string} text */
function inlineValue(text) {
  if (!/^[[{]/.test(text)) {
    const match = LONE_SCALAR.exec(text);
    if (!match) throw new Error("a quoted scalar must end on its line");
    return scalar(match[1]);
  }
  const tokens = [...text.matchAll(FLOW_TOKEN)].map((match) => match[1].trim());
  const value = flowValue(tokens);
  if (tokens.length && !tokens[0].startsWith("#")) throw new Error(`unexpected “${tokens[0]}”`);
  return value;
}

/**
 * Joins the lines of a > block. Breaks beside a more indented line are kept.
 * @param {string} text
 */
const fold = (text) =>
  text.replace(/^(\S.*)\n(\n*)(?=\S)/gm, (_, line, gap) => line + (gap || " "));

/** @param {string} line */
const indentOf = (line) => line.search(/\S/);

class Reader {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.lines = text.split(/\r?\n/).map((line) => line.trimEnd());
  }

  /** Moves to the next line that holds anything, and gives its indent, or -1 at the end. */
  peek() {
    while (this.at < this.lines.length && /^\s*(#|$)/.test(this.lines[this.at])) this.at++;
    return indentOf(this.lines[this.at] ?? "");
  }

  get text() {
    return this.lines[this.at].trimStart();
  }

  /**
   * The value that starts on the next line, inside a parent at the given indent.
   * @param {number} parent
   * @returns {unknown}
   */
  node(parent) {
    const indent = this.peek();
    if (indent <= parent) return null;
    if (LIST_ITEM.test(this.text)) return this.list(indent);
    return KEY.test(this.text) ? this.map(indent) : this.value(this.text, parent);
  }

  /** @param {number} indent */
  list(indent) {
    const items = [];
    while (this.peek() === indent && LIST_ITEM.test(this.text)) {
      // Without its dash, an item is an ordinary node that is indented further.
      this.lines[this.at] = this.lines[this.at].replace("-", " ");
      items.push(this.node(indent));
    }
    return items;
  }

  /** @param {number} indent */
  map(indent) {
    const entries = [];
    while (this.peek() === indent) {
      const key = KEY.exec(this.text);
      if (!key) throw new Error("expected a key");
      entries.push([scalar(key[1]), this.value(this.text.slice(key[0].length), indent)]);
    }
    return Object.fromEntries(entries);
  }

  /**
   * @param {string} rest what is left of the current line
   * @param {number} parent
   */
  value(rest, parent) {
    if (/^[|>]-?$/.test(rest)) return this.block(rest, parent);
    if (/^(#|$)/.test(rest)) {
      this.at++;
      const flushList = this.peek() === parent && LIST_ITEM.test(this.text);
      return flushList ? this.list(parent) : this.node(parent);
    }
    const value = inlineValue(rest);
    this.at++;
    return value;
  }

  /**
   * @param {string} header
   * @param {number} parent
   */
  block(header, parent) {
    const start = ++this.at;
    while (this.lines[this.at] === "" || indentOf(this.lines[this.at] ?? "") > parent) this.at++;
    const lines = this.lines.slice(start, this.at);
    const indent = indentOf(lines.find(Boolean) ?? "");
    const text = lines
      .map((line) => line.slice(indent))
      .join("\n")
      .trimEnd();
    const ending = text && !header.endsWith("-") ? "\n" : "";
    return (header.startsWith(">") ? fold(text) : text) + ending;
  }
}

/** @param {string} text */
export function parseYaml(text) {
  const reader = new Reader(text);
  try {
    const value = reader.node(-1);
    if (reader.peek() >= 0) throw new Error("unexpected indentation");
    return value;
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    throw new Error(`YAML line ${reader.at + 1}: ${reason}`, { cause: error });
  }
}
