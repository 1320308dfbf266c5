// The grid: its presses, its request and its link.

import { unlessDefault } from "./link.js";
import { range, toRows } from "./numbers.js";
import { PATTERN_FORM, WRAPS, patternField, spread, spreadFields } from "./patterns.js";
import { DIGIT_ROWS, cellwise, listedCells, readCells, splitRows } from "./puzzle-link.js";
import { Puzzle } from "./puzzle.js";

export const MAX_SIDE = 50;
/** These stand for the patterns of the legend, in order. A dot is a cell with none of its own. */
export const TILE_LETTERS = "abcdefghijklmnopqrstuvwxyz";

const OPENING_BOARD = "11010/10111/01010/11101/01011";

/**
 * @typedef {import("./puzzle.js").Cell} Cell
 * @typedef {import("./link.js").Fields} Fields
 */

/**
 * @param {Cell[]} cells
 * @param {number} cols
 */
function tileMap(cells, cols) {
  const legend = [...new Set(cells.map(({ tile }) => tile).filter(Boolean))];
  const letters = cells.map(({ tile }) => TILE_LETTERS[legend.indexOf(tile)] ?? ".");
  return { legend, tiles: legend.length ? toRows(letters, cols).map((row) => row.join("")) : [] };
}

/**
 * @param {import("./patterns.js").GridSettings} settings
 * @returns {import("./puzzle.js").Shape}
 */
export function gridShape(settings) {
  const { rows, cols, pattern, wrap } = settings;
  return {
    view: "grid",
    family: "grid",
    size: rows * cols,
    cols,
    positions: range(rows * cols).map((index) => [index % cols, Math.floor(index / cols)]),
    usualTarget: "off",
    settings,
    spread: (button, { tile }) => spread({ ...settings, pattern: tile || pattern }, button),
    request(grid, cells) {
      const { tiles, legend } = tileMap(cells, cols);
      const entries = legend.map((tile, index) => [TILE_LETTERS[index], patternField(tile)]);
      return {
        ...(grid ? { grid } : { rows, cols }),
        ...spreadFields(settings),
        ...(legend.length && { tiles, legend: Object.fromEntries(entries) }),
      };
    },
    link(board, cells) {
      const { tiles, legend } = tileMap(cells, cols);
      return {
        board,
        pattern: unlessDefault(pattern, "plus"),
        wrap: unlessDefault(wrap, "none"),
        tiles: tiles.join("/"),
        legend: legend.join(";"),
      };
    },
  };
}

/** @param {Fields} fields */
export const readSpread = (fields) => ({
  pattern: fields.text("pattern", new RegExp(`^${PATTERN_FORM}$`)) ?? "plus",
  wrap: fields.choice("wrap", WRAPS),
});

/**
 * @param {Fields} fields
 * @param {string[][]} board
 */
function readTiles(fields, board) {
  const legend = fields.text("legend", new RegExp(`^${PATTERN_FORM}(;${PATTERN_FORM})*$`));
  const patterns = legend?.split(";") ?? [];
  const tiles = fields.text(
    "tiles",
    new RegExp(`^[./${TILE_LETTERS.slice(0, patterns.length)}]+$`),
  );
  const letters = tiles ? cellwise("tiles", splitRows("tiles", tiles), board) : [];
  return letters.map((letter) => patterns[TILE_LETTERS.indexOf(letter)] ?? "");
}

/** @param {Fields} fields */
export function gridFromLink(fields) {
  const board = splitRows("board", fields.text("board", DIGIT_ROWS) ?? OPENING_BOARD);
  const [rows, cols] = [board.length, board[0].length];
  if (Math.max(rows, cols) > MAX_SIDE) throw new Error("“board” is too large");
  const { cells, rules } = readCells(fields, "board", board, "off", cols);
  for (const cell of listedCells(fields, "holes", cells, cols)) cell.kind = "hole";
  for (const cell of listedCells(fields, "locked", cells, cols)) cell.kind = "locked";
  readTiles(fields, board).forEach((tile, index) => (cells[index].tile = tile));
  const reversible = fields.text("reversible", /^(true|false)$/) === "true";
  const shape = gridShape({ rows, cols, ...readSpread(fields) });
  return new Puzzle(shape, cells, { ...rules, reversible });
}
