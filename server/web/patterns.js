// The ways in which a press spreads over a grid.

import { modulo, range } from "./puzzle.js";

export const PATTERNS = {
  plus: "A plus",
  x: "An X",
  square: "A 3×3 square",
  row_column: "Row and column",
  knight: "Knight’s moves",
};

export const WRAPS = {
  none: "Do not wrap",
  horizontal: "Left meets right",
  vertical: "Top meets bottom",
  torus: "Wrap both ways",
};

/** @param {number[]} lengths the squared lengths of the offsets to keep */
function offsetsOfLength(...lengths) {
  const nearby = range(25).map((index) => [Math.floor(index / 5) - 2, (index % 5) - 2]);
  return nearby.filter(([dr, dc]) => lengths.includes(dr * dr + dc * dc));
}

/** @type {Record<string, number[][]>} */
const OFFSETS = {
  plus: offsetsOfLength(0, 1),
  x: offsetsOfLength(0, 2),
  square: offsetsOfLength(0, 1, 2),
  knight: offsetsOfLength(0, 5),
};

/** @typedef {{ rows: number, cols: number, pattern: string, wrap: string }} Shape */

/**
 * The request's fields for a pattern and a wrap. The API knows the knight only by its offsets.
 * @param {Shape} shape
 */
export function spreadFields({ pattern, wrap }) {
  return {
    ...(pattern !== "plus" && { pattern: pattern === "knight" ? OFFSETS.knight : pattern }),
    ...(wrap !== "none" && { wrap }),
  };
}

/**
 * The cells that a press reaches, each once.
 * @param {Shape} shape
 * @param {number} button
 */
export function spread({ rows, cols, pattern, wrap }, button) {
  const [row, col] = [Math.floor(button / cols), button % cols];
  const cells =
    pattern === "row_column"
      ? [...range(rows).map((r) => [r, col]), ...range(cols).map((c) => [row, c])]
      : OFFSETS[pattern].map(([dr, dc]) => [row + dr, col + dc]);
  const indices = cells
    .map(([r, c]) => [
      wrap === "vertical" || wrap === "torus" ? modulo(r, rows) : r,
      wrap === "horizontal" || wrap === "torus" ? modulo(c, cols) : c,
    ])
    .filter(([r, c]) => r >= 0 && r < rows && c >= 0 && c < cols)
    .map(([r, c]) => r * cols + c);
  return [...new Set(indices)];
}
