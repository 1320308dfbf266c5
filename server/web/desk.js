// One view's work: the level with the game on it, and the games that edits have replaced.

import { Game } from "./game.js";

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
   * @param {Puzzle} level
   * @param {number[]} presses
   */
  open(level, presses, lineage = {}) {
    const game = new Game(level, this.#onChange, presses, lineage);
    this.#games = [...this.#games.slice(-MOST_EDITS), game];
  }

  /** @param {Puzzle} level */
  edit(level) {
    const { puzzle, presses, lineage } = this.game;
    this.open(level, level.link === puzzle.link ? presses : [], lineage);
  }

  undo() {
    if (this.canUndo) this.#games.pop();
  }
}
