// Small helpers for boards, which are flat lists of values.

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, modulus: number) => number} */
export const modulo = (value, modulus) => ((value % modulus) + modulus) % modulus;

/**
 * @template T
 * @param {T[]} cells
 * @param {number} cols
 */
export function toRows(cells, cols) {
  return range(cells.length / cols).map((row) => cells.slice(row * cols, (row + 1) * cols));
}
