// What the game needs to know of a puzzle. Lights are numbered row by row; a ring is one row.

/**
 * @typedef {object} Puzzle
 * @property {"grid" | "ring"} family
 * @property {number} cols
 * @property {number} states
 * @property {number[]} lights at the start
 * @property {number[] | undefined} goal undefined where any one value for all the lights will do
 * @property {boolean} showsGoal whether the goal is a picture, to be marked on the lights
 * @property {Set<number>} holes
 * @property {Set<number>} locked
 * @property {(lights: number[]) => Puzzle} withLights
 * @property {(button: number) => number[]} reach the lights that a press changes
 * @property {(light: number) => string} place
 * @property {() => object} rules a request's body, without the lights
 * @property {(lights: number[]) => object} body
 * @property {() => import("./link.js").LinkValues} link
 */

/**
 * @param {number[]} values
 * @param {number[]} indices
 * @param {number} states
 * @returns {number[]} a copy with 1 added at the indices, modulo states
 */
export function advance(values, indices, states) {
  const result = [...values];
  for (const index of indices) result[index] = (result[index] + 1) % states;
  return result;
}

/**
 * @template T
 * @param {T[]} cells
 * @param {number} cols
 */
export function toRows(cells, cols) {
  return range(cells.length / cols).map((row) => cells.slice(row * cols, (row + 1) * cols));
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, modulus: number) => number} */
export const modulo = (value, modulus) => ((value % modulus) + modulus) % modulus;
