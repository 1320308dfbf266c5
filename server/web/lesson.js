// "Teach me": walks the player through chasing, on the board that is being played.

import { ChaseTable } from "./chase-table.js";
import { chaseRow, lastChase, obstacles, topPresses } from "./chase.js";
import { byId, setText } from "./dom.js";
import { currentGame } from "./stage.js";
import { tool } from "./tools.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{ step?: number, plan: number[], words: string }} Advice steps count from 1
 */

const LIST = new Intl.ListFormat("en-GB");
const card = byId("lesson");
const table = new ChaseTable(() => card.offsetParent && currentGame().refresh(true));

/**
 * @param {Game} game
 * @returns {Advice}
 */
function advise({ puzzle, position, positions }) {
  const { states } = puzzle.rules;
  const [rows, cols] = [Number(puzzle.shape.settings.rows), Number(puzzle.shape.settings.cols)];
  const chase = lastChase(puzzle, positions);
  const topRow = table.lookUp({ rows, cols, states }, chase?.leftOver);
  const { row, plan } = chaseRow(puzzle, position.lights);
  if (row < 0) return { plan: [], words: "Solved. The same steps work on any board of this size." };

  const until = states > 2 ? ", until it is off" : "";
  const down = `press below each light that is on in row ${row + 1}${until}.`;
  if (!chase) return { step: 1, plan, words: `Chase down: ${down}` };
  if (topRow === undefined) return { step: 2, plan: [], words: "Look up the bottom row." };
  if (topRow === null) {
    const words = "That bottom row is not in the table, so this board has no solution.";
    return { step: 2, plan: [], words };
  }
  const top = topPresses(topRow, chase.turned, states);
  if (top.length === 0) return { step: 4, plan, words: `Chase again: ${down}` };
  const columns = [...new Set(top)].map((button) => String(button + 1));
  const where = `in column${columns.length > 1 ? "s" : ""} ${LIST.format(columns)}.`;
  return chase.justEnded
    ? {
        step: 2,
        plan: top,
        words: `Look up the bottom row. The table says: press the top row ${where}`,
      }
    : { step: 3, plan: top, words: `Press the top row ${where}` };
}

/**
 * Shows or hides the lesson.
 * @param {Game} game
 * @param {boolean} wanted
 * @returns {Advice | undefined} for the position, while the lesson is on show
 */
export function teach(game, wanted) {
  const open = wanted && game.puzzle.shape.view === "grid" && tool() === "play";
  card.classList.toggle("open", open);
  if (!open) return undefined;
  const found = obstacles(game.puzzle);
  byId("method").hidden = found.length > 0;
  const why =
    "Chasing is for a flat, whole grid that is to be turned off, where a press changes a light " +
    `and the four beside it. This one has ${LIST.format(found)}. Hint and Solution still work.`;
  setText(byId("no-method"), found.length ? why : "");
  if (found.length) return undefined;
  const advice = advise(game);
  [...byId("chase-steps").children].forEach((item, index) => {
    item.setAttribute("aria-current", index + 1 === advice.step ? "step" : "false");
  });
  return advice;
}
