// One view's work: the levels that have been opened, and which of them is on show.

import { Level } from "./level.js";
import { newId } from "./memory.js";
import { UNPLAYED, gameFromLink, recallGame } from "./saved-games.js";
import { listed, savedList } from "./saved-levels.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

export class Desk {
  /** @type {Map<string, Level>} by id */
  #levels = new Map();
  /** @type {Level | undefined} */
  #level;
  /** @type {WeakMap<Level, Level>} what each new or pasted level took the place of */
  #replaced = new WeakMap();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get level() {
    if (!this.#level) throw new Error("No level is open.");
    return this.#level;
  }

  get game() {
    return this.level.game;
  }

  get canUndo() {
    return this.level.canUndo || this.#replaced.has(this.level);
  }

  /**
   * Goes on with a level where it was left. A listed level is always as the list has it.
   * @param {string} id
   * @param {Puzzle} puzzle what the level is, if nothing more is known of it
   */
  resume(id, puzzle) {
    const known = this.#levels.get(id);
    const latest = listed(id)?.puzzle ?? known?.game.puzzle ?? puzzle;
    if (known && known.game.puzzle.link !== latest.link)
      known.start(latest, recallGame(id, latest));
    this.#level = known ?? this.#create(id, latest, recallGame(id, latest));
  }

  /**
   * Opens a link: as the listed level that has this puzzle now, or else as a level of its own.
   * @param {Puzzle} puzzle
   */
  visit(puzzle) {
    const same = savedList().entries.filter((entry) => entry.puzzle.link === puzzle.link);
    const id = (same.find((entry) => entry.id === this.#level?.id) ?? same[0])?.id ?? newId();
    const [known, progress] = [this.#levels.get(id), gameFromLink(id, puzzle)];
    known?.start(puzzle, progress);
    this.#level = known ?? this.#create(id, puzzle, progress);
  }

  /** @param {Puzzle} puzzle that is wholly new */
  replace(puzzle) {
    const level = this.#create(newId(), puzzle, UNPLAYED);
    if (this.#level) this.#replaced.set(level, this.#level);
    this.#level = level;
  }

  undo() {
    const before = this.#replaced.get(this.level);
    if (this.level.canUndo) this.level.undo();
    else if (before) this.resume(before.id, before.game.puzzle);
  }

  /**
   * @param {string} id
   * @param {Puzzle} puzzle
   * @param {import("./saved-games.js").Progress} progress
   */
  #create(id, puzzle, progress) {
    const level = new Level(id, puzzle, progress, this.#onChange);
    this.#levels.set(id, level);
    return level;
  }
}
