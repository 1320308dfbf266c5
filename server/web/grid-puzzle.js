// A grid puzzle: its rules, its request and its link.

import { unlessDefault } from "./link.js";
import { PATTERNS, WRAPS, spread, spreadFields } from "./patterns.js";
import { range, toRows } from "./puzzle.js";

export const MAX_SIDE = 50;
/** A link has one digit for each light. */
export const MAX_STATES = 10;
export const TARGETS = { off: "All off", on: "All on", uniform: "All alike", picture: "A picture" };

const OPENING_BOARD = "11010/10111/01010/11101/01011";
const DIGIT_ROWS = /^\d+(\/\d+)*$/;

/**
 * @typedef {object} Cell
 * @property {number} light
 * @property {number} goal counts only where the target is a picture
 * @property {"plain" | "hole" | "locked"} kind
 *
 * @typedef {object} GridSettings
 * @property {number} states
 * @property {string} pattern
 * @property {string} wrap
 * @property {string} target
 */

/** @type {(light: number) => Cell} */
export const plainCell = (light) => ({ light, goal: 0, kind: "plain" });

export class GridPuzzle {
  /** @readonly */
  family = "grid";

  /**
   * @param {Cell[][]} cells
   * @param {GridSettings} settings
   */
  constructor(cells, settings) {
    this.cells = cells;
    this.settings = settings;
    this.rows = cells.length;
    this.cols = cells[0].length;
    this.states = settings.states;
    this.shape = { ...settings, rows: this.rows, cols: this.cols };

    const flat = cells.flat();
    /** @param {Cell["kind"]} kind */
    const ofKind = (kind) => new Set(range(flat.length).filter((i) => flat[i].kind === kind));
    /** @param {(cell: Cell) => number} valueOf */
    const board = (valueOf) =>
      flat.map((cell) => (cell.kind === "hole" ? 0 : Math.min(valueOf(cell), this.states - 1)));
    this.holes = ofKind("hole");
    this.locked = ofKind("locked");
    this.lights = board((cell) => cell.light);
    this.showsGoal = settings.target === "picture";
    this.goal =
      settings.target === "uniform"
        ? undefined
        : board((cell) => (this.showsGoal ? cell.goal : Number(settings.target === "on")));
  }

  /** @param {(cell: Cell, index: number) => Partial<Cell>} change */
  edited(change) {
    const cells = this.cells.flat().map((cell, index) => ({ ...cell, ...change(cell, index) }));
    return new GridPuzzle(toRows(cells, this.cols), this.settings);
  }

  /** @param {number[]} lights */
  withLights(lights) {
    return this.edited((_, index) => ({ light: lights[index] }));
  }

  /** @param {number} button */
  reach(button) {
    if (this.holes.has(button) || this.locked.has(button)) return [];
    return spread(this.shape, button).filter((light) => !this.holes.has(light));
  }

  /** @param {number} light */
  place(light) {
    const [row, col] = this.#position(light);
    return `row ${row + 1}, column ${col + 1}`;
  }

  rules() {
    return { rows: this.rows, cols: this.cols, ...this.#options() };
  }

  /** @param {number[]} lights */
  body(lights) {
    return { grid: this.#strings(lights), ...this.#options() };
  }

  link() {
    /** @param {Set<number>} cells */
    const list = (cells) => [...cells].map((cell) => this.#position(cell).join("-")).join(",");
    const target = this.#target();
    return {
      board: this.#strings(this.lights).join("/"),
      states: unlessDefault(this.states, 2),
      pattern: unlessDefault(this.settings.pattern, "plus"),
      wrap: unlessDefault(this.settings.wrap, "none"),
      target: Array.isArray(target) ? target.join("/") : target,
      holes: list(this.holes),
      locked: list(this.locked),
    };
  }

  /** @param {number} index */
  #position(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  /** @param {number[]} values */
  #strings(values) {
    return toRows(values, this.cols).map((row) => row.join(""));
  }

  #target() {
    if (this.showsGoal && this.goal) return this.#strings(this.goal);
    return unlessDefault(this.settings.target, "off");
  }

  /** JSON leaves out what is undefined, so the curl line names only what is not a default. */
  #options() {
    /** @param {Set<number>} cells */
    const list = (cells) => (cells.size ? [...cells].map((i) => this.#position(i)) : undefined);
    return {
      states: unlessDefault(this.states, 2),
      ...spreadFields(this.shape),
      target: this.#target(),
      holes: list(this.holes),
      locked: list(this.locked),
    };
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @param {number} states
 */
function readDigitRows(name, text, states) {
  const rows = text.split("/").map((row) => [...row].map(Number));
  const cols = rows[0].length;
  if (!DIGIT_ROWS.test(text)) throw new Error(`“${name}” is not valid`);
  if (rows.some((row) => row.length !== cols)) throw new Error(`“${name}” has uneven rows`);
  if (Math.max(rows.length, cols) > MAX_SIDE) throw new Error(`“${name}” is too large`);
  if (rows.flat().some((value) => value >= states)) {
    throw new Error(`“${name}” has a value above ${states - 1}`);
  }
  return rows;
}

/**
 * @param {Cell[][]} cells
 * @param {import("./link.js").Fields} fields
 * @param {string} name
 * @param {Cell["kind"]} kind
 */
function readKind(cells, fields, name, kind) {
  for (const position of fields.text(name, /^\d+-\d+(,\d+-\d+)*$/)?.split(",") ?? []) {
    const [row, col] = position.split("-").map(Number);
    const cell = cells[row]?.[col];
    if (cell?.kind !== "plain") throw new Error(`“${name}” cannot include ${position}`);
    cell.kind = kind;
  }
}

/** @param {import("./link.js").Fields} fields */
export function gridFromLink(fields) {
  const states = fields.integer("states", 2, MAX_STATES, 2);
  const board = readDigitRows("board", fields.text("board", DIGIT_ROWS) ?? OPENING_BOARD, states);
  const cells = board.map((row) => row.map(plainCell));
  let target = fields.text("target", /^(off|on|uniform|[\d/]+)$/) ?? "off";
  if (!(target in TARGETS)) {
    const picture = readDigitRows("target", target, states);
    if (picture.length !== board.length || picture[0].length !== board[0].length) {
      throw new Error("“target” and “board” differ in size");
    }
    cells.forEach((row, r) => row.forEach((cell, c) => (cell.goal = picture[r][c])));
    target = "picture";
  }
  readKind(cells, fields, "holes", "hole");
  readKind(cells, fields, "locked", "locked");
  const [pattern, wrap] = [fields.choice("pattern", PATTERNS), fields.choice("wrap", WRAPS)];
  return new GridPuzzle(cells, { states, pattern, wrap, target });
}
