// The board with the controls around it, shared by the grid and the ring.

import { showVerdict } from "./answer.js";
import { Board } from "./board.js";
import { Desk } from "./desk.js";
import { byId, find, setText } from "./dom.js";
import { advance } from "./puzzle.js";
import { showLink } from "./share.js";
import { describeImpossible, describeSolution, describeWin, presses } from "./words.js";

/** @type {Record<string, string>} */
const CAPTIONS = {
  draw: "Choose a light to change it alone.",
  hole: "Choose a cell to remove it, or to put it back.",
  lock: "Choose a light to lock its button, or to unlock it.",
  target: "Choose the lights that must end up on: they get a ★.",
};

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 */

const desks = { grid: new Desk(draw), ring: new Desk(draw) };
/** @type {Record<string, (level: Puzzle) => void>} for each family, what shows its rules */
const showRules = {};
/** @type {Game} */
let game;
/** @type {((tool: string, index: number) => void) | undefined} */
let edit;
let revealed = false;
/** @type {Game["position"] | undefined} where a hint was asked for */
let hinted;

const tool = () => find("#tools :checked", HTMLInputElement).value;

/** @param {string} name */
export function chooseTool(name) {
  find(`#tools [value="${name}"]`, HTMLInputElement).checked = true;
}

export const currentPuzzle = () => game.puzzle;

/** @param {Desk} desk */
function stage(desk) {
  revealed &&= desk.game === game;
  game = desk.game;
  const { puzzle } = game;
  showLink(puzzle.family, puzzle.link());
  showRules[puzzle.family](puzzle);
  byId("undo-edit").setAttribute("aria-disabled", String(!desk.canUndo));
  game.refresh();
}

/**
 * Shows a level, with any game that was left on it.
 * @param {Puzzle} level
 */
export function resume(level) {
  desks[level.family].resume(level);
  stage(desks[level.family]);
}

/**
 * Starts a game on an edited level.
 * @param {Puzzle} level
 */
export function play(level) {
  desks[level.family].replace(level);
  stage(desks[level.family]);
}

/**
 * The same for a level that is wholly new. Back returns to the old one.
 * @param {Puzzle} level
 */
export function playNew(level) {
  history.pushState(null, "");
  chooseTool("play");
  play(level);
  byId("stage").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Puzzle["family"]} family
 * @param {(level: Puzzle) => void} handler
 */
export function onLevel(family, handler) {
  showRules[family] = handler;
}

/** @param {(tool: string, index: number) => void} handler for the tools that only grids have */
export function onEdit(handler) {
  edit = handler;
}

/** @param {number} index */
function click(index) {
  const { puzzle } = game;
  if (tool() === "play") game.press(index);
  else if (tool() !== "draw") edit?.(tool(), index);
  else play(puzzle.withLights(advance(puzzle.lights, [index], puzzle.states)));
}

const board = new Board(byId("board"), {
  click,
  reach: (index) => (tool() === "play" ? game.puzzle.reach(index) : []),
});

function markedPresses() {
  const all = game.position.solution?.presses?.flat();
  if (revealed) return all;
  const next = game.nextPress;
  return hinted === game.position ? all?.map((times, i) => (i === next ? times : 0)) : undefined;
}

function caption() {
  const { puzzle, position, nextPress } = game;
  if (tool() !== "play") return CAPTIONS[tool()];
  if (hinted === position && nextPress !== undefined) {
    return `Hint: press ${puzzle.place(nextPress)}.`;
  }
  if (revealed && nextPress !== undefined) return "Press the circled lights, in any order.";
  if (position.solution?.press_count === 0) return "Solved.";
  if (position.solution?.certificate) return "The lights marked ◇ show why this cannot be solved.";
  if (puzzle.showsGoal) return "Match the picture marked ★, with every other light off.";
  if (!puzzle.goal) return "Make all the lights alike.";
  if (!puzzle.goal.includes(1)) return "Turn every light off.";
  return puzzle.states === 2 ? "Turn every light on." : "Bring every light to 1.";
}

/** @param {import("./game.js").Solution} solution */
function verdict(solution) {
  const { puzzle, position } = game;
  if (solution.press_count === 0) return describeWin(game.pressesMade, game.fewest);
  if (solution.solvable) return describeSolution(solution);
  const weights = solution.certificate?.flat();
  return describeImpossible(weights, position.lights, puzzle.goal, puzzle.states);
}

function draw() {
  const { lights, solution } = game.position;
  const weights = solution?.certificate?.flat();
  const { puzzle } = game;
  // The other tools work on the level, wherever the game on it has got to.
  const showsGame = tool() === "play" || game.pressesMade === 0;
  board.draw(
    showsGame
      ? { puzzle, lights, presses: markedPresses(), weights }
      : { puzzle, lights: puzzle.lights },
  );
  if (solution) showVerdict(verdict(solution), solution);
  setText(byId("caption"), caption());
  setText(byId("tally"), presses(game.pressesMade));
  byId("tally").hidden = tool() === "draw";
  byId("fills").hidden = tool() !== "draw";
  byId("reveal").setAttribute("aria-pressed", String(revealed));

  // A button that is really disabled would drop the keyboard's focus after the last step.
  const stuck = Boolean(solution) && game.nextPress === undefined;
  const atStart = game.pressesMade === 0;
  const disabled = { hint: stuck, step: stuck, undo: atStart, restart: atStart };
  for (const [id, value] of Object.entries(disabled)) {
    byId(id).setAttribute("aria-disabled", String(value));
  }
}

const ACTIONS = {
  hint() {
    hinted = game.position;
    game.refresh();
    document
      .querySelector("#board .press")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  },
  reveal() {
    revealed = !revealed;
  },
  step() {
    if (game.nextPress !== undefined) game.press(game.nextPress);
  },
  undo: () => game.rewind(game.pressesMade - 1),
  restart: () => game.rewind(0),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  const shortcut = byId(id).getAttribute("aria-keyshortcuts");
  const act = () => {
    chooseTool("play");
    action();
    draw();
  };
  byId(id).addEventListener("click", act);
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
    const typing =
      target instanceof Element &&
      target.closest("form, dialog") &&
      !target.matches("form:not(dialog *) button");
    if (byId("stage").offsetParent === null || typing || ctrlKey || metaKey || altKey) return;
    if (key.toUpperCase() === shortcut) act();
  });
}
byId("undo-edit").addEventListener("click", () => {
  desks[game.puzzle.family].undo();
  stage(desks[game.puzzle.family]);
});
["all-off", "all-on"].forEach((id, value) => {
  byId(id).onclick = () => play(game.puzzle.withLights(game.puzzle.lights.map(() => value)));
});
byId("tools").addEventListener("change", draw);
