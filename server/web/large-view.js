// The all-on board at sizes too large to play, with its solution as a picture.

import { DEFAULT_SEARCH_MS, ask, showVerdict } from "./answer.js";
import { byId, download, find, setText, setVariables } from "./dom.js";
import { Form } from "./form.js";
import { readSpread } from "./grid.js";
import { formatLink, unlessDefault } from "./link.js";
import { PATTERNS, WRAPS, spreadFields } from "./patterns.js";
import { drawPacked } from "./picture.js";
import { showCall, showLink } from "./share.js";
import { emptyStage } from "./stage.js";
import { describeSolution } from "./words.js";

/** The largest canvas that phones allow. */
const MAX_SIDE = 4096;
const MAX_SECONDS = 30;
const DEFAULT_SECONDS = DEFAULT_SEARCH_MS / 1000;

/**
 * @typedef {import("./patterns.js").GridSettings & { seconds: number }} Settings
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

/** @param {Solution} solution */
function showSolution(solution) {
  const verdict = describeSolution(solution);
  showVerdict({ ...verdict, explanation: verdict.explanation.replace("◇", "bright") }, solution);
  const how = solution.solvable ? "Press the bright cells and they all go out." : "";
  setText(byId("picture-caption"), `Every light starts on. ${how}`);
  const picture = solution.presses ?? solution.certificate;
  if (!picture) return;
  const { rows, cols } = picture;
  drawPacked(canvas, picture);
  setVariables(canvas, { rows, cols });
  applyZoom();
  const what = solution.solvable ? "presses that solve" : "marked lights of";
  canvas.setAttribute("aria-label", `The ${what} the ${rows} by ${cols} board`);
  canvas.hidden = save.disabled = false;
  save.onclick = () =>
    canvas.toBlob((png) => png && download(`lightsout-${rows}x${cols}.png`, png));
}

/** @type {{ link: string, solution: Solution } | undefined} */
let last;

/**
 * @param {Settings} settings
 * @param {boolean} unbidden by Solve, so that a search that has ended is not run again
 */
function solve(settings, unbidden) {
  const { rows, cols, pattern, wrap, seconds } = settings;
  const link = formatLink("large", {
    rows,
    cols,
    pattern: unlessDefault(pattern, "plus"),
    wrap: unlessDefault(wrap, "none"),
    seconds: unlessDefault(seconds, DEFAULT_SECONDS),
  });
  const searchMs = seconds * 1000;
  const body = { rows, cols, ...spreadFields(settings), format: "packed", time_limit_ms: searchMs };
  const call = { path: "v1/grid/solve", body };
  emptyStage(false);
  form.fill(settings);
  showLink(link);
  showCall(call);
  canvas.hidden = save.disabled = true;
  setText(byId("picture-caption"), "Every light starts on.");
  /** @param {Solution} solution */
  const deliver = (solution) => {
    last = { link, solution };
    showSolution(solution);
  };
  if (unbidden && last?.link === link) deliver(last.solution);
  else ask(call, deliver, { searchMs, unbidden });
}

form.onSubmit(() => {
  const [rows, cols, seconds] = ["rows", "cols", "seconds"].map((name) => form.number(name));
  solve({ rows, cols, seconds, pattern: form.text("pattern"), wrap: form.text("wrap") }, false);
  byId("answer").scrollIntoView({ block: "nearest" });
});
byId("zoom").addEventListener("change", applyZoom);

/** @type {import("./main.js").View} */
export function largeView(fields) {
  const settings = {
    rows: fields.integer("rows", 1, MAX_SIDE, 1000),
    cols: fields.integer("cols", 1, MAX_SIDE, 1000),
    ...readSpread(fields),
    seconds: fields.integer("seconds", 0, MAX_SECONDS, DEFAULT_SECONDS),
  };
  return () => solve(settings, true);
}
