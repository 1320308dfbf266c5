// A level is the same level however it is edited, and another that looks alike is not. It has a
// game for each of its drafts, so an edit starts afresh and Undo edit returns to the old game.

import { Game } from "./game.js";
import { range, toRows } from "./numbers.js";
import { plainCell } from "./puzzle.js";
import { UNPLAYED } from "./saved-games.js";
import { redrawLevel } from "./saved-levels.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("./saved-games.js").Progress} Progress
 *
 * @typedef {object} Draft
 * @property {Game} game
 * @property {Draft} [before] what Undo edit returns to
 * @property {boolean} [adjusted] it differs from that only in its settings
 */

export class Level {
  /** @type {Draft} */
  #draft;
  /** @type {import("./puzzle.js").Cell[][]} with the cells that smaller sizes have cut off */
  #canvas = [];
  #newGame;

  /**
   * @param {string} id
   * @param {Puzzle} puzzle
   * @param {Progress} progress
   * @param {() => void} onChange
   */
  constructor(id, puzzle, progress, onChange) {
    this.id = id;
    /** @type {(puzzle: Puzzle, progress: Progress) => Game} */
    this.#newGame = (puzzle, progress) => new Game(puzzle, onChange, id, progress);
    this.#draft = { game: this.#newGame(puzzle, progress) };
  }

  get game() {
    return this.#draft.game;
  }

  get canUndo() {
    return Boolean(this.#draft.before);
  }

  /**
   * Takes up a game that comes from elsewhere. This is no edit, so the list is left alone.
   * @param {Puzzle} puzzle
   * @param {Progress} progress
   */
  start(puzzle, progress) {
    const before = puzzle.link === this.game.puzzle.link ? this.#draft.before : this.#draft;
    this.#draft = { game: this.#newGame(puzzle, progress), before };
  }

  /** @param {Puzzle} puzzle */
  edit(puzzle) {
    this.#turnTo({ game: this.#newGame(puzzle, UNPLAYED), before: this.#draft });
  }

  /**
   * Changes the settings. To change them back, with no edit between, is to go on with the game.
   * @param {Puzzle} puzzle
   */
  adjust(puzzle) {
    /** @type {Draft | undefined} */
    let same = this.#draft;
    while (same && same.game.puzzle.link !== puzzle.link) {
      same = same.adjusted ? same.before : undefined;
    }
    const game = this.#newGame(puzzle, same?.game.progress ?? UNPLAYED);
    this.#turnTo({ game, before: this.#draft, adjusted: true });
  }

  undo() {
    if (this.#draft.before) this.#turnTo(this.#draft.before);
  }

  /**
   * The level's cells at another size. What a smaller size cuts off, a larger one brings back.
   * @param {number} rows
   * @param {number} cols
   */
  resized(rows, cols) {
    const { cells, shape } = this.game.puzzle;
    toRows(cells, shape.cols ?? cells.length).forEach((row, r) => {
      this.#canvas[r] = Object.assign(this.#canvas[r] ?? [], row);
    });
    return range(rows).flatMap((r) => range(cols).map((c) => this.#canvas[r]?.[c] ?? plainCell()));
  }

  /** @param {Draft} draft */
  #turnTo(draft) {
    this.#draft = draft;
    redrawLevel(this.id, draft.game.puzzle);
  }
}
