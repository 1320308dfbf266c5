// One view's work: the level with the game on it, and the games that edits have replaced.

import { Game } from "./game.js";
import { linkOf } from "./link.js";
import { recall } from "./memory.js";

const MOST_EDITS = 200;

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

export class Desk {
  /** @type {Game[]} the current one last */
  #games = [];
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get game() {
    return this.#games[this.#games.length - 1];
  }

  get canUndo() {
    return this.#games.length > 1;
  }

  /**
   * Goes on with a level where it was left.
   * @param {Puzzle} level
   */
  resume(level) {
    if (this.game && linkOf(this.game.puzzle) === linkOf(level)) return;
    this.replace(level, recall(linkOf(level), level.lights.length));
  }

  /**
   * @param {Puzzle} level
   * @param {number[]} [presses]
   */
  replace(level, presses) {
    this.#games = [...this.#games.slice(-MOST_EDITS), new Game(level, this.#onChange, presses)];
  }

  undo() {
    if (this.canUndo) this.#games.pop();
  }
}
