// A level: a shape, its cells and its rules. It never changes; an edit makes another.

import { formatLink, unlessDefault } from "./link.js";
import { buttonOf, turnOf } from "./moves.js";
import { modulo, range, toRows } from "./numbers.js";

/** A link has one digit for each light. */
export const MAX_STATES = 10;
export const TARGETS = { off: "All off", on: "All on", uniform: "All alike", picture: "A picture" };

/**
 * @typedef {object} Cell
 * @property {number} light
 * @property {number} goal counts only where the target is a picture
 * @property {"plain" | "hole" | "locked"} kind
 * @property {boolean} ignored
 * @property {number} cost
 * @property {string} tile a pattern of its own, or nothing
 *
 * @typedef {{ states: number, target: string, litOnly: boolean, reversible?: boolean }} Rules
 * @typedef {[light: number, step: number]} Effect
 *
 * @typedef {object} Shape all that sets one family apart. Its lights are numbered row by row.
 * @property {"grid" | "ring" | "shapes"} view
 * @property {"grid" | "ring" | "graph"} family as the API calls it
 * @property {number} size
 * @property {number} [cols] if its boards have rows
 * @property {number[][]} positions [x, y] for each light, which is 1 wide
 * @property {number[]} [extent] the greatest x and y to leave room for, if no light is there
 * @property {string} usualTarget
 * @property {import("./form.js").Values} settings as its form shows them
 * @property {(button: number, cell: Cell) => Effect[]} spread
 * @property {(board: string[] | undefined, cells: Cell[]) => object} request
 * @property {(board: string, cells: Cell[]) => import("./link.js").LinkValues} link
 */

/** @type {(light?: number) => Cell} */
export const plainCell = (light = 0) => {
  return { light, goal: 0, kind: "plain", ignored: false, cost: 1, tile: "" };
};

export class Puzzle {
  /** @type {string | undefined} */
  #link;

  /**
   * @param {Shape} shape
   * @param {Cell[]} cells
   * @param {Rules} rules
   */
  constructor(shape, cells, rules) {
    this.shape = shape;
    this.cells = cells;
    this.rules = { reversible: false, ...rules, litOnly: rules.litOnly && rules.states === 2 };
    /** With two colours, the two ways are one. */
    this.turnsBothWays = this.rules.reversible && rules.states > 2;
    this.hasCosts = cells.some(({ cost }) => cost !== 1);
    this.lights = this.#board((cell) => cell.light);
    this.picture = rules.target === "picture" ? this.#board((cell) => cell.goal) : undefined;
  }

  /**
   * @param {(cell: Cell, index: number) => Partial<Cell> | false} change
   * @param {Partial<Rules>} [rules]
   */
  edited(change, rules) {
    const cells = this.cells.map((cell, index) => {
      const changed = change(cell, index);
      return changed ? { ...cell, ...changed } : cell;
    });
    return new Puzzle(this.shape, cells, { ...this.rules, ...rules });
  }

  /** @param {number[]} lights */
  withLights(lights) {
    return this.edited((_, index) => ({ light: lights[index] }));
  }

  /**
   * @param {number} move
   * @param {number[]} lights
   * @returns {Effect[]} none if the move cannot be made at these lights
   */
  effects(move, lights) {
    const [button, turn] = [buttonOf(move), turnOf(move)];
    const cell = this.cells[button];
    if (cell.kind !== "plain" || (this.rules.litOnly && !lights[button])) return [];
    if (turn < 0 && !this.turnsBothWays) return [];
    return this.shape
      .spread(button, cell)
      .filter(([light]) => this.cells[light].kind !== "hole")
      .map(([light, step]) => [light, turn * step]);
  }

  /**
   * @param {number[]} lights
   * @param {Effect[]} effects
   */
  after(lights, effects) {
    const result = [...lights];
    for (const [i, step] of effects) result[i] = modulo(result[i] + step, this.rules.states);
    return result;
  }

  /** @param {number} light */
  place(light) {
    const [row, col] = this.#coordinates(light);
    return col === undefined ? `light ${light + 1}` : `row ${row + 1}, column ${col + 1}`;
  }

  /** @param {number | number[]} move as the API gives it */
  indexOf(move) {
    return Array.isArray(move) ? move[0] * (this.shape.cols ?? 0) + move[1] : move;
  }

  /**
   * JSON leaves out what is undefined, so the curl line names only what is not a default.
   * @param {string} question
   * @param {number[]} [lights]
   * @param {object} [more] fields
   */
  call(question, lights, more) {
    const { shape, picture } = this;
    /** @type {<T>(rows: T[]) => T | T[]} */
    const board = (rows) => (shape.cols ? rows : rows[0]);
    const lists = this.#lists().map(([name, indices]) => {
      return [name, indices.map((index) => (shape.cols ? this.#coordinates(index) : index))];
    });
    const body = {
      ...shape.request(lights && this.#strings(lights), this.cells),
      ...this.#plainRules(),
      ...(picture && { target: board(this.#strings(picture)) }),
      ...Object.fromEntries(lists),
      costs: this.hasCosts ? board(this.#costs()) : undefined,
      ...more,
    };
    return { path: `v1/${shape.family}/${question}`, body };
  }

  get link() {
    return (this.#link ??= formatLink(this.shape.view, this.#linkValues()));
  }

  #linkValues() {
    const lists = this.#lists().map(([name, indices]) => {
      return [name, indices.map((index) => this.#coordinates(index).join("-")).join(",")];
    });
    return {
      ...this.shape.link(this.#strings(this.lights).join("/"), this.cells),
      ...this.#plainRules(),
      ...(this.picture && { target: this.#strings(this.picture).join("/") }),
      ...Object.fromEntries(lists),
      costs: this.hasCosts ? this.#costs().join("/") : undefined,
    };
  }

  #plainRules() {
    const { states, target, litOnly, reversible } = this.rules;
    return {
      states: unlessDefault(states, 2),
      target: unlessDefault(target, this.shape.usualTarget),
      play: litOnly ? "lit_only" : undefined,
      reversible: unlessDefault(reversible, false),
    };
  }

  /** @returns {[name: string, indices: number[]][]} those that are not empty */
  #lists() {
    /** @type {(name: string, test: (cell: Cell) => boolean) => [string, number[]]} */
    const list = (name, test) => [name, range(this.shape.size).filter((i) => test(this.cells[i]))];
    return [
      list("holes", ({ kind }) => kind === "hole"),
      list("locked", ({ kind }) => kind === "locked"),
      list("ignored", ({ kind, ignored }) => ignored && kind !== "hole"),
    ].filter(([, indices]) => indices.length > 0);
  }

  /** @param {(cell: Cell) => number} valueOf */
  #board(valueOf) {
    const most = this.rules.states - 1;
    return this.cells.map((cell) => (cell.kind === "hole" ? 0 : Math.min(valueOf(cell), most)));
  }

  /** @param {number} index */
  #coordinates(index) {
    const { cols } = this.shape;
    return cols ? [Math.floor(index / cols), index % cols] : [index];
  }

  /** @param {number[]} values */
  #strings(values) {
    return toRows(values, this.shape.cols ?? values.length).map((row) => row.join(""));
  }

  #costs() {
    const costs = this.cells.map(({ cost }) => cost);
    return toRows(costs, this.shape.cols ?? costs.length);
  }
}
