// A lock as its player has described it, and what follows: its moves and its request.

import { buttonOf, turnOf } from "./moves.js";
import { modulo, range } from "./numbers.js";

/** Of lights, and of buttons. */
export const MAX_PARTS = 16;
export const MAX_POSITIONS = 60;
export const MAX_NAME = 100;
/** What a turn backwards is called, by the word for a turn forwards. */
export const WAYS = {
  right: "left",
  clockwise: "anticlockwise",
  up: "down",
  forwards: "backwards",
};

/**
 * All that was entered. Its lists may be longer than the counts, or have gaps, and its positions
 * may be past the last: so a count that is lowered and raised again loses nothing.
 * @typedef {object} Notes
 * @property {number} lights
 * @property {number} buttons
 * @property {number} states
 * @property {number} first what the game calls position 0
 * @property {boolean} stops
 * @property {boolean} reversible
 * @property {keyof WAYS} forwards
 * @property {boolean} watched whether the wiring comes from `observed`, and not from `matrix`
 * @property {boolean} moved since the last observation, so that `state` counts
 * @property {boolean} uniform whether to end all alike, and not at `target`
 * @property {number[][]} matrix
 * @property {number[][]} observed a gap is a light that stayed where it was
 * @property {number[]} state
 * @property {(number | null)[]} target null where a light may end anywhere
 * @property {string[]} lightNames
 * @property {string[]} buttonNames
 */

/** @type {() => Pick<Notes, "matrix" | "observed" | "state" | "target" | "lightNames" | "buttonNames">} */
export const noEntries = () => ({
  matrix: range(MAX_PARTS).map(() => []),
  observed: range(MAX_PARTS + 1).map(() => []),
  state: [],
  target: [],
  lightNames: [],
  buttonNames: [],
});

export class Lock {
  /** @param {Notes} notes */
  constructor(notes) {
    const [lights, buttons] = [range(notes.lights), range(notes.buttons)];
    const position = (value = 0) => Math.min(value, notes.states - 1);
    this.notes = notes;
    this.lightNames = lights.map((i) => notes.lightNames[i]?.trim() || `light ${i + 1}`);
    this.buttonNames = buttons.map((i) => notes.buttonNames[i]?.trim() || `button ${i + 1}`);

    /** @type {number[][]} */
    this.observed = [];
    for (const row of notes.observed.slice(0, notes.buttons + 1)) {
      this.observed.push(lights.map((i) => position(row[i] ?? this.observed.at(-1)?.[i])));
    }
    /** @type {(button: number, light: number) => number} */
    const stepOf = notes.watched
      ? (button, light) => this.observed[button + 1][light] - this.observed[button][light]
      : (button, light) => notes.matrix[button][light] ?? 0;
    this.matrix = buttons.map((button) => lights.map((light) => stepOf(button, light)));
    const idle = this.matrix.findIndex((steps) => !steps.some(Boolean));
    /** A button that was not seen to move anything, though a stop may only have blocked it. */
    this.unseenButton = notes.watched && notes.stops ? this.buttonNames[idle] : undefined;
    this.startsAsLastSeen = notes.watched && !notes.moved;
    this.state = this.startsAsLastSeen
      ? this.observed[notes.buttons]
      : lights.map((i) => position(notes.state[i]));
    this.target = lights.map((i) => (notes.target[i] === null ? null : position(notes.target[i])));
    /** Locks that differ only in their wording share this. */
    this.puzzle = JSON.stringify(this.call("solve", this.state).body);
  }

  /**
   * The lights after a move, even if that takes one past its stop.
   * @param {number[]} lights
   * @param {number} move
   */
  after(lights, move) {
    const steps = this.matrix[buttonOf(move)];
    const moved = lights.map((value, light) => value + turnOf(move) * steps[light]);
    return this.notes.stops ? moved : moved.map((value) => modulo(value, this.notes.states));
  }

  /**
   * Why a move cannot be made, or nothing if it can.
   * @param {number[]} lights
   * @param {number} move
   */
  objection(lights, move) {
    const { states, first } = this.notes;
    const moved = this.after(lights, move);
    const light = moved.findIndex((value) => value < 0 || value >= states);
    if (light >= 0) {
      const stop = first + (moved[light] < 0 ? 0 : states - 1);
      return `${this.lightNames[light]} would go past its stop at ${stop}`;
    }
    return moved.every((value, i) => value === lights[i]) ? "it moves nothing" : "";
  }

  /** @param {number} move */
  nameOf(move) {
    const { reversible, forwards } = this.notes;
    const name = this.buttonNames[buttonOf(move)];
    return reversible ? `${name} ${turnOf(move) > 0 ? forwards : WAYS[forwards]}` : name;
  }

  /**
   * Names stay in the page, since the API would refuse two that are alike.
   * @param {string} question
   * @param {number[]} [lights]
   * @param {object} [more] fields
   */
  call(question, lights, more) {
    const { states, watched, uniform, stops, reversible } = this.notes;
    const body = {
      states,
      ...(watched ? { observed: this.observed } : { matrix: this.matrix }),
      state: lights,
      target: uniform ? "uniform" : this.target,
      reversible: reversible || undefined,
      play: stops ? "stops" : undefined,
      ...more,
    };
    return { path: `v1/graph/${question}`, body };
  }
}
