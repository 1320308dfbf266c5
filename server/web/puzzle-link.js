// Reads the fields that the links of all families share.

import { MAX_STATES, TARGETS, plainCell } from "./puzzle.js";

export const MAX_COST = 1_000_000;
export const DIGIT_ROWS = /^\d+(\/\d+)*$/;

/**
 * @typedef {import("./link.js").Fields} Fields
 * @typedef {import("./puzzle.js").Cell} Cell
 */

/**
 * @param {string} name
 * @param {string} text with / between rows
 * @param {string} [separator] between cells
 */
export function splitRows(name, text, separator = "") {
  const rows = text.split("/").map((row) => row.split(separator));
  if (rows.some((row) => row.length !== rows[0].length)) {
    throw new Error(`“${name}” has uneven rows`);
  }
  return rows;
}

/**
 * The values of a field that has one for each cell of the board.
 * @param {string} name
 * @param {string[][]} rows
 * @param {unknown[][]} board
 */
export function cellwise(name, rows, board) {
  if (rows.length === board.length && rows[0].length === board[0].length) return rows.flat();
  throw new Error(`“${name}” and the board differ in size`);
}

/**
 * @param {string} name
 * @param {string[]} texts
 * @param {number} most
 */
export function numbers(name, texts, most) {
  const values = texts.map(Number);
  if (values.some((value) => value > most)) throw new Error(`“${name}” has a value above ${most}`);
  return values;
}

/**
 * The cells that a field lists: as row-column, or by number where there are no rows.
 * @param {Fields} fields
 * @param {string} name
 * @param {Cell[]} cells
 * @param {number} [cols]
 */
export function listedCells(fields, name, cells, cols) {
  const form = cols ? /^\d+-\d+(,\d+-\d+)*$/ : /^\d+(,\d+)*$/;
  return (fields.text(name, form)?.split(",") ?? []).map((position) => {
    const [first, col] = position.split("-").map(Number);
    const cell = cols ? col < cols && cells[first * cols + col] : cells[first];
    if (!cell || cell.kind === "hole") throw new Error(`“${name}” cannot include ${position}`);
    return cell;
  });
}

/**
 * @param {Fields} fields
 * @param {string} name of the board's field
 * @param {string[][]} board its digits
 * @param {string} usualTarget
 * @param {number} [cols]
 */
export function readCells(fields, name, board, usualTarget, cols) {
  const states = fields.integer("states", 2, MAX_STATES, 2);
  const cells = numbers(name, board.flat(), states - 1).map((light) => plainCell(light));

  let target = fields.text("target", /^(off|on|uniform|\d+(\/\d+)*)$/) ?? usualTarget;
  if (!(target in TARGETS)) {
    const picture = cellwise("target", splitRows("target", target), board);
    numbers("target", picture, states - 1).forEach((goal, i) => (cells[i].goal = goal));
    target = "picture";
  }
  const costs = fields.text("costs", /^\d+([,/]\d+)*$/);
  const prices = costs ? cellwise("costs", splitRows("costs", costs, ","), board) : [];
  numbers("costs", prices, MAX_COST).forEach((cost, i) => (cells[i].cost = cost));
  for (const cell of listedCells(fields, "ignored", cells, cols)) cell.ignored = true;

  const litOnly = fields.text("play", /^(free|lit_only)$/) === "lit_only";
  if (litOnly && states > 2) throw new Error("lit-only “play” needs two colours");
  return { cells, rules: { states, target, litOnly } };
}
