// The board with the controls around it.

import { ask, showVerdict } from "./answer.js";
import { Board } from "./board.js";
import "./brief.js";
import { byId, find, setText } from "./dom.js";
import { bindShortcut } from "./keys.js";
import { teach } from "./lesson.js";
import { buttonOf, turnOf } from "./moves.js";
import { COPYING, copyAdvice, isCopy, isCopying, isUncheckedCopy } from "./own-board.js";
import { canUndoEdit, currentGame, currentPuzzle, onGame, play, undoEdit } from "./stage.js";
import { EDITS, chooseTool, tool, useTool } from "./tools.js";
import { counted, describeSolution, describeWin, presses } from "./words.js";

/** @typedef {import("./game.js").Game} Game */

/** @type {Game | undefined} whose solution is on show */
let revealed;
/** @type {import("./game.js").Position | undefined} where a hint was asked for */
let hinted;
/** @type {{ link: string, changed: boolean[], words: string } | undefined} */
let repair;
/** @type {{ position: import("./game.js").Position, words: string } | undefined} */
let idlePress;
let teaching = false;
/** @type {import("./lesson.js").Advice | undefined} */
let advice;

const litOnly = find("#lit-only", HTMLInputElement);

export const board = new Board(byId("board"), {
  click(move) {
    if (tool() === "play") return press(currentGame(), move);
    const level = useTool(currentPuzzle(), buttonOf(move));
    if (level) play(level);
  },
  reach(index) {
    const { puzzle, position } = currentGame();
    return tool() === "play" ? puzzle.effects(index, position.lights).map(([light]) => light) : [];
  },
});

/**
 * Presses a button, or says why it does nothing.
 * @param {Game} game
 * @param {number} move
 */
function press(game, move) {
  const button = buttonOf(move);
  const { puzzle, position } = game;
  idlePress = undefined;
  game.press(move);
  if (game.position !== position) return;
  const { kind } = puzzle.cells[button];
  const unlit = kind === "plain" && puzzle.rules.litOnly && !position.lights[button];
  const why = unlit ? "is off. Only lit buttons work." : "is locked. Only other buttons change it.";
  const words = `Nothing happened: ${puzzle.place(button)} ${kind === "hole" ? "is a hole." : why}`;
  idlePress = { position, words };
  draw();
}

/**
 * The presses to make next: the lesson's, or else the shortest solution's.
 * @param {Game} game
 */
const planOf = (game) => advice?.plan ?? game.plan;

/** @param {Game} game */
function repairOf({ puzzle, shown, start }) {
  return repair?.link === puzzle.link && shown === start ? repair : undefined;
}

/** @param {import("./puzzle.js").Puzzle} puzzle */
function aim({ rules: { target, states, litOnly }, cells, hasCosts, turnsBothWays }) {
  const light = cells.some(({ ignored }) => ignored) ? "light without stripes" : "light";
  /** @type {Record<string, string>} */
  const aims = {
    off: `Turn every ${light} off`,
    on: states === 2 ? `Turn every ${light} on` : `Bring every ${light} to 1`,
    uniform: `Make every ${light} alike`,
    picture: `Match the picture marked ★, with every other ${light} off`,
  };
  const cheaply = hasCosts ? ", at the least cost" : "";
  const ways = turnsBothWays ? " To turn back, choose Backwards, right-click or hold Shift." : "";
  return `${aims[target]}${cheaply}.${litOnly ? " Only lit buttons work." : ways}`;
}

/** @param {Game} game */
function caption(game) {
  const { puzzle, position } = game;
  const plan = planOf(game);
  if (tool() !== "play") return isCopying() && tool() === "draw" ? "" : EDITS[tool()].caption;
  if (idlePress?.position === position) return idlePress.words;
  if (hinted === position && plan.length) {
    return `Hint: press ${puzzle.place(buttonOf(plan[0]))}${turnOf(plan[0]) < 0 ? " backwards" : ""}.`;
  }
  if (advice) return advice.words;
  if (revealed === game && plan.length) {
    if (puzzle.turnsBothWays)
      return "Press the circled lights, in any order: + forwards, − backwards.";
    const twice = new Set(plan).size < plan.length ? " Some have more than one turn." : "";
    return `Press the circled lights, in ${puzzle.rules.litOnly ? `the order shown.${twice}` : "any order."}`;
  }
  if (isUncheckedCopy(puzzle) && position.solution?.solvable === false) {
    return "Is every light as it is on your board? Check your copy first.";
  }
  if (position.solution?.press_count === 0 && !repairOf(game)) return "Solved.";
  if (repairOf(game) && position.solution?.solvable === false) {
    return "With the outlined lights changed, free play could solve this, but lit buttons cannot.";
  }
  if (!position.solution?.certificate) return repairOf(game)?.words ?? aim(puzzle);
  const weights = puzzle.rules.states > 2 ? " A light’s weight is the number after its ×." : "";
  return `The lights marked ◇ show why this cannot be solved.${weights}`;
}

/**
 * @param {Game} game
 * @returns {import("./board.js").Scene}
 */
function scene(game) {
  const { puzzle, shown: position } = game;
  const plan = position === game.position ? planOf(game) : [];
  const hint = hinted === position ? plan.slice(0, 1) : [];
  return {
    puzzle,
    lights: position.lights,
    playing: tool() === "play",
    plan: revealed === game || advice ? plan : hint,
    weights:
      isCopying() || isUncheckedCopy(puzzle) ? undefined : position.solution?.certificate?.flat(),
    changed: repairOf(game)?.changed,
  };
}

/** @param {Game} game */
function drawAnswer(game) {
  const { puzzle, shown, cost } = game;
  const { solution } = shown;
  const impossible = !isCopying() && solution?.solvable === false;
  // Changing lights cannot be aimed at a lit-only order, only at a certificate.
  const repairable = impossible && (!puzzle.rules.litOnly || solution.certificate);
  byId("repair").hidden = !repairable || isUncheckedCopy(puzzle);
  byId("check-copy").hidden = !(impossible && isCopy(puzzle));
  if (!byId("retry").hidden) return;
  if (isCopying()) return showVerdict(COPYING);
  if (!solution) return;
  const made = shown === game.start ? 0 : game.presses.length;
  const verdict =
    solution.press_count === 0 ? describeWin(made, cost, game.least) : describeSolution(solution);
  if (impossible && isCopy(puzzle)) showVerdict({ ...verdict, explanation: copyAdvice() });
  else showVerdict(verdict, solution);
}

function draw() {
  const game = currentGame();
  const { puzzle, cost } = game;
  const made = game.presses.length;
  advice = teach(game, teaching);
  board.draw(scene(game));
  drawAnswer(game);
  setText(byId("caption"), caption(game));
  setText(byId("tally"), presses(made, cost));
  byId("stage").dataset.tool = tool();
  byId("reveal").setAttribute("aria-pressed", String(revealed === game));
  byId("teach").setAttribute("aria-pressed", String(teaching));
  litOnly.checked = puzzle.rules.litOnly;
  litOnly.disabled = puzzle.rules.states > 2;

  // A button that is really disabled would drop the keyboard's focus after the last step.
  const stuck = Boolean(game.position.solution) && planOf(game).length === 0;
  const disabled = { hint: stuck, step: stuck, undo: !game.canUndo, restart: !made };
  for (const [id, value] of Object.entries({ ...disabled, "undo-edit": !canUndoEdit() })) {
    byId(id).setAttribute("aria-disabled", String(value));
  }
}

/** @type {Record<string, (game: Game) => void>} */
const ACTIONS = {
  hint(game) {
    hinted = game.position;
    game.refresh();
    const marked = document.querySelector("#board .press");
    marked?.parentElement?.scrollIntoView({ block: "nearest", inline: "center" });
  },
  reveal(game) {
    revealed = revealed === game ? undefined : game;
    teaching = false;
    game.refresh();
  },
  teach(game) {
    teaching = !teaching;
    revealed = undefined;
    game.refresh();
    if (teaching) byId("stage").scrollIntoView({ block: "start" });
  },
  step: (game) => (planOf(game).length ? game.press(planOf(game)[0]) : game.refresh()),
  undo: (game) => game.undo(),
  restart: (game) => game.restart(),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  const button = byId(id);
  button.onclick = () => {
    chooseTool("play");
    action(currentGame());
  };
  bindShortcut(button);
}

bindShortcut(byId("backwards"));

byId("repair").onclick = () => {
  const old = currentPuzzle();
  const more = { nearest: true, play: undefined, costs: undefined };
  ask(old.call("solve", old.lights, more), ({ nearest }) => {
    const level = old.withLights(nearest.repaired.flat());
    const fewest = nearest.minimality.proof ? "the fewest possible" : "the fewest found";
    repair = {
      link: level.link,
      changed: level.lights.map((value, index) => value !== old.lights[index]),
      words: `Repaired by changing ${counted(nearest.wrong_lights, "light")} (outlined), ${fewest}.`,
    };
    chooseTool("play");
    play(level);
    board.focus();
  });
};
byId("copy-done").onclick = () => {
  chooseTool("play");
  revealed = teaching ? undefined : currentGame();
  currentGame().refresh();
  board.focus();
};
byId("undo-edit").onclick = undoEdit;
["all-off", "all-on"].forEach((id, light) => {
  byId(id).onclick = () => play(currentPuzzle().edited(() => ({ light })));
});
litOnly.onchange = () => play(currentPuzzle().edited(() => false, { litOnly: litOnly.checked }));
byId("tools").addEventListener("change", () => currentGame().refresh(true));
onGame(draw);
