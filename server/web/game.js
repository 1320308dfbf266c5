// One level being played: the presses so far, and the server's answer for where they led.

import { ask, stopAsking } from "./answer.js";
import { buttonOf, moveOf, turnOf } from "./moves.js";
import { modulo } from "./numbers.js";
import { rememberGame } from "./saved-games.js";
import { showCall } from "./share.js";
import { tool } from "./tools.js";

/**
 * @typedef {import("./api.js").Solution<import("./api.js").Board>} Solution
 * @typedef {{ lights: number[], move?: number, solution?: Solution }} Position
 */

export class Game {
  /** @type {Position[]} the start, then one for each press */
  #positions;
  /** The presses that Restart took back. */
  #restarted;
  #onChange;

  /**
   * @param {import("./puzzle.js").Puzzle} puzzle
   * @param {() => void} onChange
   * @param {string} levelId
   * @param {import("./saved-games.js").Progress} progress made already
   */
  constructor(puzzle, onChange, levelId, { presses, restarted }) {
    this.puzzle = puzzle;
    this.levelId = levelId;
    this.#restarted = restarted;
    this.#positions = [{ lights: puzzle.lights }];
    this.#onChange = onChange;
    for (const move of presses) this.#advance(move);
  }

  get start() {
    return this.#positions[0];
  }

  /** The start, then the position after each press. */
  get positions() {
    return [...this.#positions];
  }

  get position() {
    return this.#positions[this.#positions.length - 1];
  }

  /** The other tools work on the level, wherever the game on it has got to. */
  get shown() {
    return tool() === "play" ? this.position : this.start;
  }

  get presses() {
    return this.#positions.flatMap(({ move }) => move ?? []);
  }

  get progress() {
    return { presses: this.presses, restarted: this.#restarted };
  }

  get canUndo() {
    return this.presses.length + this.#restarted.length > 0;
  }

  /** What the presses have cost, if they have costs. */
  get cost() {
    const { cells, hasCosts } = this.puzzle;
    return hasCosts
      ? this.presses.reduce((sum, move) => sum + cells[buttonOf(move)].cost, 0)
      : undefined;
  }

  /** The fewest presses, or the least cost, from the start, if that is proved. */
  get least() {
    const minimality = this.start.solution?.minimality;
    return minimality?.proof ? minimality.lower_bound : undefined;
  }

  /** The presses that solve the position, in an order that works. */
  get plan() {
    const { moves, presses } = this.position.solution ?? {};
    if (moves) return moves.map((move) => this.puzzle.indexOf(move));
    const { turnsBothWays, rules } = this.puzzle;
    return (presses?.flat() ?? []).flatMap((times, button) => {
      const turn = turnsBothWays && times > rules.states / 2 ? times - rules.states : times;
      return Array(Math.abs(turn)).fill(moveOf(button, turn));
    });
  }

  /** @param {number} move */
  press(move) {
    if (this.#advance(move)) this.refresh();
  }

  /** @param {number} move */
  #advance(move) {
    const { lights } = this.position;
    const effects = this.puzzle.effects(move, lights);
    if (effects.length === 0) return false;
    const solution = this.#remainder(move);
    this.#positions.push({ lights: this.puzzle.after(lights, effects), move, solution });
    return true;
  }

  /**
   * What is left of the solution after one of its presses. Part of a best solution is itself
   * best, so the verdict stands, and following it needs no new search.
   * @param {number} move
   * @returns {Solution | undefined}
   */
  #remainder(move) {
    const { solution } = this.position;
    if (!solution?.minimality || !solution.press_count || !solution.presses) return undefined;
    const presses = solution.presses.flat();
    if (solution.moves ? this.plan[0] !== move : !this.plan.includes(move)) return undefined;
    const button = buttonOf(move);
    presses[button] = modulo(presses[button] - turnOf(move), this.puzzle.rules.states);
    const price = this.puzzle.cells[button].cost;
    const lower_bound = Math.max(0, solution.minimality.lower_bound - price);
    return {
      ...solution,
      presses,
      press_count: solution.press_count - 1,
      cost: solution.cost && solution.cost - price,
      moves: solution.moves?.slice(1),
      minimality: { ...solution.minimality, lower_bound },
    };
  }

  /** Takes back a press or, at the start, a restart. */
  undo() {
    if (this.presses.length > 0) this.#positions.pop();
    else {
      for (const press of this.#restarted) this.#advance(press);
      this.#restarted = [];
    }
    this.refresh();
  }

  restart() {
    if (this.presses.length > 0) this.#restarted = this.presses;
    this.#positions.length = 1;
    this.refresh();
  }

  /**
   * Reports the position at once, and again when its solution arrives. A win is measured against
   * the solution of the start, which a game taken up again does not have yet.
   * @param {boolean} [unbidden]
   */
  refresh(unbidden) {
    const { shown: position, puzzle } = this;
    rememberGame(this.levelId, puzzle, this.progress);
    showCall(puzzle.call("solve", position.lights));
    const wanted = position.solution?.press_count === 0 ? this.start : position;
    /** @param {Solution} solution */
    const deliver = (solution) => {
      wanted.solution = solution;
      this.refresh(true);
    };
    if (wanted.solution) stopAsking();
    else ask(puzzle.call("solve", wanted.lights), deliver, { unbidden });
    this.#onChange();
  }
}
