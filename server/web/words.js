// The server's answers in plain words.

/**
 * @typedef {object} Verdict
 * @property {"proved" | "unproved" | "impossible" | "refused" | "none"} tone
 * @property {string} headline
 * @property {string} explanation
 *
 * @typedef {import("./api.js").Solution<unknown>} Solution
 * @typedef {import("./api.js").Problem} Problem
 */

/** @param {number | bigint} number */
export const grouped = (number) => number.toLocaleString("en");

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** @type {(count: number, cost?: number | null) => string} */
export const presses = (count, cost) =>
  counted(count, "press", "presses") + (typeof cost === "number" ? `, cost ${grouped(cost)}` : "");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {Record<string, string>} */
const PROOFS = {
  unique: ": there is no other solution.",
  closed_form: ", by a formula for this kind of puzzle.",
  search: ": a search ruled out every better solution.",
};

/** The headline has the verdict, and the note on a ring's rules has its factors. */
const SAID_ELSEWHERE = /^This cannot be solved\. (?!It)| The (largest factor|numbers \d).*/g;
/** The board marks the lights of a certificate. */
const LIST_OF_MARKED = /: .* \(counting from 0\)| in the proof that comes with this answer/;

/**
 * @param {Solution} solution
 * @returns {Verdict}
 */
export function describeSolution({ press_count, cost, minimality, explanation = "" }) {
  if (press_count === null || !minimality) {
    const why = explanation.replace(SAID_ELSEWHERE, "").replace(LIST_OF_MARKED, " (◇)");
    return { tone: "impossible", headline: "No solution", explanation: why };
  }
  const { proof, lower_bound } = minimality;
  const headline = `Solvable in ${presses(press_count, cost)}`;
  const [best, less] =
    cost === undefined
      ? ["shortest", `has fewer than ${presses(lower_bound)}`]
      : ["cheapest", `costs less than ${grouped(lower_bound)}`];
  if (proof) return { tone: "proved", headline, explanation: `Proved ${best}${PROOFS[proof]}` };
  const why = `Not proved ${best}: this is the best found in the time allowed. No solution ${less}.`;
  return { tone: "unproved", headline, explanation: why };
}

/**
 * @param {number} made presses by the player
 * @param {number | undefined} cost of those, if presses have costs
 * @param {number | undefined} least presses, or cost, from the start, if that is proved
 * @returns {Verdict}
 */
export function describeWin(made, cost, least) {
  if (made === 0) {
    const explanation = "The board matches its target. Draw on it, or ask for a new puzzle.";
    return { tone: "proved", headline: "Nothing to press", explanation };
  }
  const [better, best] = cost === undefined ? ["in fewer", "in"] : ["for less", "at a cost of"];
  let explanation = "The board matches its target.";
  if (least === (cost ?? made)) explanation = `Perfect: it cannot be done ${better}.`;
  else if (least !== undefined) {
    explanation = `It can be done ${best} ${grouped(least)}. Restart to try again.`;
  }
  return { tone: "proved", headline: `Solved in ${presses(made, cost)}`, explanation };
}

/** The page's names for the API's fields. */
const NAMES = new Map([
  ["on", "Lit symbol"],
  ["states", "Colours"],
  ["symbols", "Symbols"],
  ["rows", "Rows"],
  ["cols", "Columns"],
  ["blank", "Empty cells are off"],
  ["masks", "Numbers are"],
  ["count", "Levels"],
  ["press_count", "Difficulty"],
  ["min_presses", "Easiest"],
  ["max_presses", "Hardest"],
  ["time_limit_ms", "Search for"],
]);

/** @param {string} name as the API has it */
const inQuotes = (name) => `“${NAMES.get(name) ?? name}”`;

/**
 * The server's words, with the page's names for things.
 * @param {string} text with none of the player's own in it
 */
function translated(text) {
  return text
    .replace(/; [^;]*"many"[^;]*?(?=[;.])/, "")
    .replace(/give (its value|their value|the value of an empty cell) as(?= "blank")/, "tick")
    .replace(/"(\w+)"/g, (quoted, name) => (NAMES.has(name) ? inQuotes(name) : quoted))
    .replace(/\brow_column\b/g, "row and column")
    .replace(/\blit_only\b/g, "lit-only")
    .replace(/(?<=[a-z])_(?=[a-z])/g, " ");
}

/**
 * A problem without the API's names for things.
 * @param {Problem} problem
 */
export function plainly({ detail, pointer, row, cell, line, column }) {
  const said = pointer ? detail.slice(detail.indexOf(": ") + 1).trim() : detail;
  // A message about a place in a board opens with what stands there.
  const echo = ((row || line) && /^".*?" /s.exec(said)?.[0]) || "";
  const what = echo + translated(said.slice(echo.length));
  if (row) return `Row ${row}${cell ? `, column ${cell}` : ""}: ${what}`;
  if (line) return `Line ${line}, character ${column}: ${what}`;
  const field = pointer?.slice(1) ?? "";
  return capitalised(NAMES.has(field) ? what.replace(/^it\b/, inQuotes(field)) : what);
}

/**
 * @param {import("./api.js").Progress | undefined} news the last that the search sent
 * @returns {Verdict}
 */
export function describeCancelled(news) {
  const explanation = news?.press_count
    ? `The best solution found had ${presses(news.press_count)}. Only a search that ends sends ` +
      "the presses themselves."
    : "";
  return { tone: "none", headline: "Cancelled", explanation };
}

/** @param {Problem} problem whose code is not_reached */
function describeShortfall(problem) {
  const { pointer, limit = 0, received = 0, hardest_found = 0, upper_bound } = problem;
  if (pointer === "/count") return `Only ${counted(limit, "different level")} could be found.`;
  if (hardest_found >= received) return plainly(problem);
  return hardest_found === upper_bound
    ? `No level with these rules needs ${presses(received)}. The hardest needs ${hardest_found}.`
    : `No level of ${presses(received)} was found. The hardest found needs ${hardest_found}.`;
}

/** @type {Record<string, string>} */
const REFUSALS = { too_large: "Too large", memory_limit: "Too large", timed_out: "Out of time" };

/**
 * @param {Problem} problem
 * @returns {Verdict}
 */
export function describeRefusal(problem) {
  const tone = "refused";
  if (problem.code === "not_reached") {
    return { tone, headline: "No such puzzle", explanation: describeShortfall(problem) };
  }
  const headline = REFUSALS[problem.code ?? ""] ?? "Not possible";
  return { tone, headline, explanation: plainly(problem) };
}

/**
 * @typedef {object} RingAnalysis
 * @property {number} n
 * @property {number} k
 * @property {{ solvable: boolean, min_presses: number | null }} all_on
 * @property {{ solves: boolean, minimal: boolean }} press_all
 */

/** @param {RingAnalysis} analysis */
export function describePressAll({ all_on, press_all }) {
  if (all_on.min_presses === null) return "No presses at all can light this ring from all off.";
  const start = "From all off, pressing every button once";
  if (press_all.minimal) return `${start} lights the ring, and is the shortest way.`;
  const best = `the shortest way takes ${presses(all_on.min_presses)}`;
  return press_all.solves
    ? `${start} lights the ring, but ${best}.`
    : `${start} does not light the ring; ${best}.`;
}
