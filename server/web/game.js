// One puzzle being played: the presses so far, and the server's answer for where they led.

import { ask, stopAsking } from "./answer.js";
import { linkOf } from "./link.js";
import { remember } from "./memory.js";
import { advance } from "./puzzle.js";
import { showCall } from "./share.js";

/** @typedef {import("./api.js").Solution<import("./api.js").Board>} Solution */

/**
 * What is left of a solution after one of its presses. Part of a shortest solution is itself
 * shortest, so the verdict stands, and following it needs no new search.
 * @param {Solution | undefined} solution
 * @param {number} button
 * @returns {Solution | undefined}
 */
function remainder(solution, button) {
  const presses = solution?.presses?.flat();
  if (!solution?.minimality || !solution.press_count || !presses?.[button]) return undefined;
  presses[button]--;
  const lower_bound = Math.max(0, solution.minimality.lower_bound - 1);
  const minimality = { ...solution.minimality, lower_bound };
  return { ...solution, presses, press_count: solution.press_count - 1, minimality };
}

export class Game {
  /** @type {{ lights: number[], button?: number, solution?: Solution }[]} the start, then one for each press */
  #positions;
  #onChange;

  /**
   * @param {import("./puzzle.js").Puzzle} puzzle
   * @param {() => void} onChange
   * @param {number[]} [presses] made already
   */
  constructor(puzzle, onChange, presses = []) {
    this.puzzle = puzzle;
    this.#positions = [{ lights: puzzle.lights }];
    this.#onChange = onChange;
    for (const button of presses) this.#advance(button);
  }

  get position() {
    return this.#positions[this.pressesMade];
  }

  get pressesMade() {
    return this.#positions.length - 1;
  }

  /** The proved minimum from the start, if it is known. */
  get fewest() {
    const { solution } = this.#positions[0];
    return solution?.minimality?.proof ? solution.minimality.lower_bound : undefined;
  }

  /** The first button that the solution presses, if there is one. */
  get nextPress() {
    const index = this.position.solution?.presses?.flat().findIndex(Boolean) ?? -1;
    return index < 0 ? undefined : index;
  }

  /** @param {number} button */
  press(button) {
    if (this.puzzle.reach(button).length === 0) return;
    this.#advance(button);
    this.refresh();
  }

  /** @param {number} button */
  #advance(button) {
    const reached = this.puzzle.reach(button);
    const { lights, solution } = this.position;
    this.#positions.push({
      lights: advance(lights, reached, this.puzzle.states),
      button,
      solution: remainder(solution, button),
    });
  }

  /** @param {number} count how many presses to keep */
  rewind(count) {
    this.#positions.length = Math.max(0, count) + 1;
    this.refresh();
  }

  /** Reports the position at once, and again when its solution arrives. */
  refresh() {
    const { position, puzzle } = this;
    const call = { path: `v1/${puzzle.family}/solve`, body: puzzle.body(position.lights) };
    const presses = this.#positions.flatMap(({ button }) => button ?? []);
    remember(linkOf(puzzle), presses);
    if (position.solution) {
      stopAsking();
      showCall(call);
    } else {
      ask(call, (/** @type {Solution} */ solution) => {
        position.solution = solution;
        this.#onChange();
      });
    }
    this.#onChange();
  }
}
