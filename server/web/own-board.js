// "Solve my own board": the player draws a copy of a real board, and hears no verdict until done.

import { byId, setText } from "./dom.js";
import { Form } from "./form.js";
import { MAX_SIDE, gridShape } from "./grid.js";
import { recall, remember } from "./memory.js";
import { MAX_STATES, Puzzle, plainCell } from "./puzzle.js";
import { currentGame, currentLevel, currentPuzzle, onGame, onLevel, playNew } from "./stage.js";
import { chooseTool, tool } from "./tools.js";

/** @type {import("./words.js").Verdict} */
export const COPYING = {
  tone: "none",
  headline: "Copy your board",
  explanation:
    "The answer comes when you choose Done. If a press on your board changes more than a light " +
    "and the four beside it, or its edges join, say so under Puzzle.",
};

const KEY = "lightsout-copy";

const form = new Form("#copy");
const settings = new Form("#grid-settings");
form.limit({ rows: MAX_SIDE, cols: MAX_SIDE, states: MAX_STATES });

/** @type {string | undefined} the id of the level whose copy is not done yet */
let unfinished = recall(KEY, ({ level }) => level);
let checked = false;
/** The link of the copy, as it was last drawn. */
let copied = "";

export const isCopying = () => currentLevel().id === unfinished && tool() !== "play";

/** @param {string | undefined} level */
function setUnfinished(level) {
  unfinished = level;
  remember(KEY, { level });
}

/** @param {Puzzle} puzzle */
export const isCopy = (puzzle) => puzzle.link === copied;

/** @param {Puzzle} puzzle */
export const isUncheckedCopy = (puzzle) => isCopy(puzzle) && !checked;

/** What a copy with no solution most likely means. */
export function copyAdvice() {
  return checked
    ? "If the lights are right, compare the rules under Puzzle with what a press does on your " +
        "board. Or let Repair find the nearest board that can be solved."
    : "Games give boards that can be solved, so a light may have been copied wrongly. " +
        "Choose Check my copy, and compare each row.";
}

function instructions() {
  if (checked) return "Compare the size and each row with yours. Choose any light that differs.";
  return currentPuzzle().rules.states === 2
    ? "Set the size. Then choose each light that is lit on your board: here it changes alone."
    : "Set the size. Then choose each light until it matches yours: 0 is off, 1 the next colour.";
}

function startCopying() {
  setUnfinished(currentLevel().id);
  chooseTool("draw");
  currentGame().refresh(true);
  byId("stage").scrollIntoView({ block: "start" });
}

byId("own-board").onclick = () => {
  if (isCopying()) return;
  const { shape, rules, cells } = currentPuzzle();
  const [rows, cols] = [Number(shape.settings.rows), Number(shape.settings.cols)];
  const plain = gridShape({ rows, cols, pattern: "plus", wrap: "none" });
  const dark = cells.map(() => plainCell());
  playNew(new Puzzle(plain, dark, { states: rules.states, target: "off", litOnly: false }));
  checked = false;
  startCopying();
};

byId("check-copy").onclick = () => {
  checked = true;
  startCopying();
  form.element.focus();
};

// These fields stand in for those under Puzzle, which on a phone are far from the board.
// A size acts as it is typed: on leaving it, the board would be rebuilt under the first tap.
form.element.addEventListener("change", () => setText(byId("copy-problem"), form.complaint()));
form.element.addEventListener("input", ({ target }) => {
  if (form.complaint() || !(target instanceof HTMLInputElement)) return;
  settings.fill({ [target.name]: target.value });
  settings.input(target.name).dispatchEvent(new Event("change", { bubbles: true }));
});

onLevel(({ shape, rules }) => {
  // A reload, another view or a change of rules does not end the copy: only coming to Play does.
  if (currentLevel().id === unfinished && tool() === "play") chooseTool("draw");
  form.fill({ ...shape.settings, ...rules });
  setText(byId("copy-problem"), "");
});

onGame(({ puzzle, levelId }) => {
  const copying = isCopying();
  if (copying) copied = puzzle.link;
  else if (levelId === unfinished) setUnfinished(undefined);
  byId("stage").classList.toggle("copying", copying);
  setText(byId("copy-how"), copying ? instructions() : "");
});
