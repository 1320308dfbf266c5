// The method by hand, chasing: where a game has got to in it, and what to press next.

import { buttonOf } from "./moves.js";
import { modulo, range } from "./numbers.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/**
 * What keeps a grid from being chased.
 * @param {Puzzle} puzzle
 */
export function obstacles({ shape: { settings }, rules, cells }) {
  const found = {
    "another pattern": settings.pattern !== "plus" || cells.some(({ tile }) => tile),
    "edges that join": settings.wrap !== "none",
    "another target": rules.target !== "off" || cells.some(({ ignored }) => ignored),
    holes: cells.some(({ kind }) => kind === "hole"),
    "locked buttons": cells.some(({ kind }) => kind === "locked"),
    "buttons that work only when lit": rules.litOnly,
  };
  return Object.entries(found).flatMap(([words, present]) => (present ? [words] : []));
}

/**
 * Each button as often as it is to be pressed.
 * @param {number[]} times for each column
 * @param {number} first button of their row
 */
const repeated = (times, first) => times.flatMap((count, col) => Array(count).fill(first + col));

/**
 * The first row with a light on, or -1, and the presses below it that turn it off.
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 */
export function chaseRow({ shape: { cols = 1 }, rules }, lights) {
  const row = Math.floor(lights.findIndex(Boolean) / cols);
  const below = (row + 1) * cols;
  const times = lights.slice(row * cols, below).map((value) => modulo(-value, rules.states));
  return { row, plan: below < lights.length ? repeated(times, below) : [] };
}

/**
 * The bottom row that the game's latest full chase left, and how far each top button has been
 * turned since. These come from the positions alone, so Undo and stray presses lose nothing.
 * @param {Puzzle} puzzle
 * @param {{ lights: number[], move?: number }[]} positions
 */
export function lastChase({ shape: { cols = 1, size } }, positions) {
  const bottom = size - cols;
  const end = positions.map(({ lights }) => lights.findIndex(Boolean) >= bottom).lastIndexOf(true);
  if (end < 0) return undefined;
  const turned = range(cols).map(() => 0);
  positions.slice(end + 1).forEach(({ lights, move = size }, index) => {
    const button = buttonOf(move);
    if (button < cols) turned[button] += lights[button] - positions[end + index].lights[button];
  });
  const justEnded = end === positions.length - 1;
  return { leftOver: positions[end].lights.slice(bottom), turned, justEnded };
}

/**
 * The presses of the top row that are still to be made.
 * @param {number[]} topRow as in the table
 * @param {number[]} turned so far
 * @param {number} states
 */
export function topPresses(topRow, turned, states) {
  const times = topRow.map((wanted, col) => modulo(wanted - turned[col], states));
  return repeated(times, 0);
}
