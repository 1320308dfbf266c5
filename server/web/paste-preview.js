// What the paste dialog has read: pictures, sizes and rules, or else a question or a fault.

import { ApiError, messageOf } from "./api.js";
import { byId, make, setText, setVariables } from "./dom.js";
import { PATTERNS, WRAPS } from "./patterns.js";
import { TARGETS } from "./puzzle.js";
import { counted, plainly } from "./words.js";

const MOST_PREVIEWS = 6;
const MOST_FAULTS = 3;
const problem = byId("paste-problem");

/** @param {import("./puzzle.js").Puzzle} puzzle */
function thumbnail({ shape, lights, rules }) {
  const cells = lights.map((value) => {
    return make("span", { class: value ? "lit" : "" }, rules.states > 2 ? String(value) : "");
  });
  const picture = make("div", { class: "thumbnail", "aria-hidden": "true" }, ...cells);
  setVariables(picture, { cols: shape.cols ?? 1, rows: shape.size / (shape.cols ?? 1) });
  return picture;
}

/** @param {import("./puzzle.js").Puzzle} puzzle */
function describe({ shape: { settings }, lights }) {
  const size = `${counted(Number(settings.rows), "row")} and ${counted(Number(settings.cols), "column")}`;
  return `Read ${size}, with ${lights.filter(Boolean).length} lit.`;
}

/** @type {(labels: Record<string, string>, key: unknown) => string | undefined} */
const labelOf = (labels, key) =>
  labels[String(key)]?.replace(/^(?!Klein|Möbius)./, (first) => first.toLowerCase());

/**
 * The rules that do not go cell by cell, as the Puzzle form names them.
 * @param {import("./puzzle.js").Puzzle} puzzle
 */
export function describeRules({ shape: { settings }, rules }) {
  const parts = [
    `a press changes ${labelOf(PATTERNS, settings.pattern) ?? "a pattern of its own"}`,
    `edges: ${labelOf(WRAPS, settings.wrap)}`,
    `target: ${labelOf(TARGETS, rules.target)}`,
    rules.states > 2 && `${rules.states} colours`,
    rules.litOnly && "only lit buttons work",
    rules.reversible && "buttons turn both ways",
  ];
  return parts.filter(Boolean).join("; ");
}

/** @param {import("./puzzle.js").Puzzle[]} puzzles */
function rulesOf(puzzles) {
  const [rules, other] = new Set(puzzles.map(describeRules));
  if (other) return "Each level has rules of its own.";
  return rules ? `Rules: ${rules}.` : "";
}

/**
 * Nothing is wrong with a board that only needs the player to say how it is meant.
 * @param {unknown} error
 */
function isQuestion(error) {
  if (!(error instanceof ApiError)) return false;
  return error.problem.code === "ambiguous_board" || error.message.includes(' as "blank"');
}

/** @param {unknown} error */
function inWords(error) {
  if (!(error instanceof ApiError)) return messageOf(error);
  return error.message.includes("could mean lit or unlit")
    ? "Which symbol means lit? Choose it under “Lit symbol”."
    : plainly(error.problem);
}

/** @param {import("./reading.js").Reading[]} readings */
export function preview(readings) {
  const puzzles = readings.flatMap(({ puzzle }) => puzzle ?? []);
  const faults = readings.flatMap(({ title, error }, index) => {
    const name = readings.length > 1 ? `${title || `Level ${index + 1}`}. ` : "";
    return error ? name + inWords(error) : [];
  });
  const leftOut = faults.length ? `; ${faults.length} will be left out` : "";
  const several = `Read ${counted(puzzles.length, "level")}${leftOut}.`;
  const words = readings.length > 1 ? several : puzzles.map(describe).join();
  setText(byId("paste-summary"), puzzles.length ? words : "");
  setText(byId("paste-rules"), rulesOf(puzzles));
  byId("previews").replaceChildren(...puzzles.slice(0, MOST_PREVIEWS).map(thumbnail));
  problem.classList.toggle(
    "question",
    readings.every(({ error }) => !error || isQuestion(error)),
  );
  setText(problem, faults.slice(0, MOST_FAULTS).join("\n"));
}
