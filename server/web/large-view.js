// The all-on board at sizes too large to play, with its solution as a picture.

import { DEFAULT_SEARCH_MS, ask, showVerdict } from "./answer.js";
import { byId, find, setVariables } from "./dom.js";
import { Form } from "./form.js";
import { unlessDefault } from "./link.js";
import { PATTERNS, WRAPS, spreadFields } from "./patterns.js";
import { drawPacked, savePng } from "./picture.js";
import { showLink } from "./share.js";
import { describeSolution } from "./words.js";

/** The largest canvas that phones allow. */
const MAX_SIDE = 4096;
const MAX_SECONDS = 30;
const DEFAULT_SECONDS = DEFAULT_SEARCH_MS / 1000;

/**
 * @typedef {import("./patterns.js").Shape & { seconds: number }} Settings
 * @typedef {import("./api.js").Solution<import("./api.js").PackedBoard>} Solution
 */

const canvas = find("#picture", HTMLCanvasElement);
const save = find("#save", HTMLButtonElement);
const form = new Form("#large-settings");
form.limit({ rows: MAX_SIDE, cols: MAX_SIDE, seconds: MAX_SECONDS });
form.offer("pattern", PATTERNS);
form.offer("wrap", WRAPS);

function applyZoom() {
  const zoom = find("#zoom :checked", HTMLInputElement).value;
  canvas.classList.toggle("fit", zoom === "fit");
  setVariables(canvas, { zoom });
}

/**
 * Every pattern here is symmetric and reaches its own button, so all-on always has a solution.
 * @param {Solution} solution
 */
function showSolution(solution) {
  const presses = /** @type {import("./api.js").PackedBoard} */ (solution.presses);
  const { rows, cols } = presses;
  drawPacked(canvas, presses);
  setVariables(canvas, { rows, cols });
  applyZoom();
  canvas.setAttribute("aria-label", `The presses that solve the ${rows} by ${cols} board`);
  canvas.hidden = save.disabled = false;
  save.onclick = () => savePng(canvas, `lightsout-${rows}x${cols}.png`);
  showVerdict(describeSolution(solution), solution);
}

/** @param {Settings} settings */
function solve(settings) {
  const { rows, cols, pattern, wrap, seconds } = settings;
  form.fill(settings);
  showLink("large", {
    rows,
    cols,
    pattern: unlessDefault(pattern, "plus"),
    wrap: unlessDefault(wrap, "none"),
    seconds: unlessDefault(seconds, DEFAULT_SECONDS),
  });
  canvas.hidden = save.disabled = true;
  const time_limit_ms = seconds * 1000;
  const body = { rows, cols, ...spreadFields(settings), format: "packed", time_limit_ms };
  ask({ path: "v1/grid/solve", body }, showSolution, time_limit_ms);
}

form.on("submit", () => {
  const [rows, cols, seconds] = ["rows", "cols", "seconds"].map((name) => form.number(name));
  solve({ rows, cols, seconds, pattern: form.text("pattern"), wrap: form.text("wrap") });
});
byId("zoom").addEventListener("change", applyZoom);

/** @type {import("./main.js").View} */
export function largeView(fields) {
  const settings = {
    rows: fields.integer("rows", 1, MAX_SIDE, 1000),
    cols: fields.integer("cols", 1, MAX_SIDE, 1000),
    pattern: fields.choice("pattern", PATTERNS),
    wrap: fields.choice("wrap", WRAPS),
    seconds: fields.integer("seconds", 0, MAX_SECONDS, DEFAULT_SECONDS),
  };
  return () => solve(settings);
}
