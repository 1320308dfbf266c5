// The board with the controls around it, shared by the grid and the ring.

import { showVerdict } from "./answer.js";
import { Board } from "./board.js";
import { byId, find, setText } from "./dom.js";
import { Game } from "./game.js";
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
export const currentLights = () => game.position.lights;

/**
 * Starts a game.
 * @param {import("./puzzle.js").Puzzle} puzzle
 */
export function play(puzzle) {
  game = new Game(puzzle, draw);
  showLink(puzzle.family, puzzle.link());
  game.refresh();
}

/** @param {(tool: string, index: number) => void} handler for the tools that only grids have */
export function onEdit(handler) {
  edit = handler;
}

/** @param {number} index */
function click(index) {
  const { puzzle, position } = game;
  if (tool() === "play") game.press(index);
  else if (tool() !== "draw") edit?.(tool(), index);
  else play(puzzle.withLights(advance(position.lights, [index], puzzle.states)));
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
  if (hinted === position && nextPress !== undefined) {
    return `Hint: press ${puzzle.place(nextPress)}.`;
  }
  if (tool() !== "play") return CAPTIONS[tool()];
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
  board.draw({ puzzle: game.puzzle, lights, presses: markedPresses(), weights });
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
    draw();
  },
  reveal() {
    revealed = !revealed;
    draw();
  },
  step() {
    if (game.nextPress !== undefined) game.press(game.nextPress);
  },
  undo: () => game.rewind(game.pressesMade - 1),
  restart: () => game.rewind(0),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  const shortcut = byId(id).getAttribute("aria-keyshortcuts");
  byId(id).addEventListener("click", action);
  byId("stage").addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (key.toUpperCase() === shortcut && !ctrlKey && !metaKey && !altKey) action();
  });
}
["all-off", "all-on"].forEach((id, value) => {
  byId(id).onclick = () => play(game.puzzle.withLights(game.puzzle.lights.map(() => value)));
});
byId("tools").addEventListener("change", draw);
