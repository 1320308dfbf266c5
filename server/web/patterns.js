// The ways in which a press spreads over a grid. A pattern is a name, or offsets as a link has
// them: 0_0,-1_0,0_1_2 for [[0, 0], [-1, 0], [0, 1, 2]].

import { modulo, range } from "./numbers.js";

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
  mobius: "Möbius strip",
  klein: "Klein bottle",
  projective: "Projective plane",
};

const OFFSET = "-?\\d{1,6}(_-?\\d{1,6}){1,2}";
export const PATTERN_FORM = `(${Object.keys(PATTERNS).join("|")}|${OFFSET}(,${OFFSET})*)`;

/** @type {Record<string, string[]>} how top meets bottom, and how left meets right */
const SEAMS = {
  none: ["open", "open"],
  horizontal: ["open", "joined"],
  vertical: ["joined", "open"],
  torus: ["joined", "joined"],
  mobius: ["open", "twisted"],
  klein: ["joined", "twisted"],
  projective: ["twisted", "twisted"],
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

/** @param {string} pattern */
function offsetsOf(pattern) {
  return OFFSETS[pattern] ?? pattern.split(",").map((offset) => offset.split("_").map(Number));
}

/**
 * A pattern as the API takes it, which knows the knight only by its offsets.
 * @param {string} pattern
 */
export function patternField(pattern) {
  return pattern in PATTERNS && pattern !== "knight" ? pattern : offsetsOf(pattern);
}

/** @param {unknown} field as a request has it */
export function patternText(field) {
  if (!Array.isArray(field)) return String(field);
  if (JSON.stringify(field) === JSON.stringify(OFFSETS.knight)) return "knight";
  return field.map((offset) => [offset].flat().join("_")).join(",");
}

/** @typedef {{ rows: number, cols: number, pattern: string, wrap: string }} GridSettings */

/** @param {GridSettings} settings */
export function spreadFields({ pattern, wrap }) {
  return {
    ...(pattern !== "plus" && { pattern: patternField(pattern) }),
    ...(wrap !== "none" && { wrap }),
  };
}

/**
 * The cell that a place stands for, if any. Each twisted seam crossed turns the other axis over.
 * @param {GridSettings} settings
 * @param {number[]} place
 */
function cellAt({ rows, cols, wrap }, place) {
  const sides = [rows, cols];
  const crossings = place.map((value, axis) => Math.floor(value / sides[axis]));
  if (crossings.some((count, axis) => count && SEAMS[wrap][axis] === "open")) return undefined;
  const [row, col] = place.map((value, axis) => {
    const turned = SEAMS[wrap][1 - axis] === "twisted" && crossings[1 - axis] % 2;
    return modulo(turned ? -1 - value : value, sides[axis]);
  });
  return row * cols + col;
}

/**
 * The cells that a press reaches, each by the first offset that leads to it.
 * @param {GridSettings} settings
 * @param {number} button
 * @returns {import("./puzzle.js").Effect[]}
 */
export function spread(settings, button) {
  const { rows, cols, pattern } = settings;
  const [row, col] = [Math.floor(button / cols), button % cols];
  const offsets =
    pattern === "row_column"
      ? [...range(rows).map((r) => [r - row, 0]), ...range(cols).map((c) => [0, c - col])]
      : offsetsOf(pattern);
  const steps = new Map();
  for (const [dr, dc, step = 1] of offsets) {
    const light = cellAt(settings, [row + dr, col + dc]);
    if (light !== undefined && !steps.has(light)) steps.set(light, step);
  }
  return [...steps];
}
