// One view's work: the level on show with the game on it, and each level's history of edits.

import { Game } from "./game.js";
import { recallGame } from "./memory.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 *
 * @typedef {object} Version
 * @property {Puzzle} puzzle
 * @property {object} lineage shared by a level and all its edits
 * @property {Version} [before] what Undo edit returns to
 */

export class Desk {
  /** @type {Map<string, Version>} by link */
  #seen = new Map();
  /** @type {Version | undefined} */
  #version;
  /** @type {Game | undefined} */
  #game;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get game() {
    if (!this.#game) throw new Error("No level is open.");
    return this.#game;
  }

  get canUndo() {
    return Boolean(this.#version?.before);
  }

  /**
   * Goes on with a level where it was left.
   * @param {Puzzle} puzzle
   */
  resume(puzzle) {
    if (this.#version?.puzzle.link === puzzle.link) return;
    this.#turnTo(this.#seen.get(puzzle.link) ?? { puzzle, lineage: {} });
  }

  /** @param {Puzzle} puzzle */
  edit(puzzle) {
    this.#turnTo({ puzzle, lineage: this.game.lineage, before: this.#version });
  }

  /** @param {Puzzle} puzzle that is wholly new */
  replace(puzzle) {
    this.#turnTo({ puzzle, lineage: {}, before: this.#version }, []);
  }

  undo() {
    if (this.#version?.before) this.#turnTo(this.#version.before);
  }

  /** @param {Version} version */
  #turnTo(version, presses = recallGame(version.puzzle)) {
    this.#version = version;
    this.#seen.set(version.puzzle.link, version);
    this.#game = new Game(version.puzzle, this.#onChange, presses, version.lineage);
  }
}
