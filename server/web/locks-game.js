// A lock being opened: the moves so far, and the route that they are on. A route keeps the moves
// already made, so that its steps keep their numbers as they are ticked off.

import { ask, stopAsking } from "./answer.js";
import { newId } from "./memory.js";
import { moveOf } from "./moves.js";
import { gameFromLink, recallGame, rememberGame } from "./saved-games.js";
import { showCall } from "./share.js";

/**
 * @typedef {import("./api.js").Solution<number[]> & { turns?: number[], blame?: string }} Solution
 *
 * @typedef {object} Route
 * @property {Solution} solution
 * @property {number} from how many moves had been made when it was found
 * @property {number[]} moves those, and then the solution's
 */

export class LockGame {
  /** @type {Route | undefined} from the start */
  #opening;
  /** @type {Route | undefined} from where the player last left a route */
  #detour;
  /** @type {number[]} the moves that Restart took back */
  #restarted;
  #onChange;

  /**
   * @param {import("./locks.js").Lock} lock
   * @param {() => void} onChange
   * @param {string} [id] of a game to go on with
   */
  constructor(lock, onChange, id) {
    this.lock = lock;
    this.id = id ?? newId();
    this.#onChange = onChange;
    const { presses, restarted } = (id ? recallGame : gameFromLink)(this.id, this.#played);
    this.made = presses;
    this.#restarted = [...restarted];
    this.#save();
  }

  get #played() {
    return { link: this.lock.puzzle, cells: this.lock.matrix };
  }

  #save() {
    rememberGame(this.id, this.#played, { presses: this.made, restarted: [...this.#restarted] });
  }

  get lights() {
    return this.made.reduce((lights, move) => this.lock.after(lights, move), this.lock.state);
  }

  get route() {
    const { made } = this;
    return [this.#opening, this.#detour].find(
      (route) =>
        route && route.from <= made.length && made.every((move, i) => move === route.moves[i]),
    );
  }

  /** The route's next move, if it has one. */
  get next() {
    return this.route?.moves.at(this.made.length);
  }

  /** The answer for the start, once it is known. */
  get atStart() {
    return this.#opening?.solution;
  }

  /** @param {number[]} moves all that have now been made */
  goTo(moves) {
    this.made = moves;
    this.#save();
    this.refresh();
  }

  get canUndo() {
    return this.made.length + this.#restarted.length > 0;
  }

  /** Takes back a move or, at the start, a restart. */
  undo() {
    this.goTo(this.made.length ? this.made.slice(0, -1) : this.#restarted.splice(0));
  }

  restart() {
    if (this.made.length) this.#restarted = [...this.made];
    this.goTo([]);
  }

  /** @param {boolean} [unbidden] */
  refresh(unbidden) {
    const { lock } = this;
    /** @param {number[]} lights */
    const solving = (lights) => lock.call("solve", lights, { moves: true });
    showCall(solving(this.lights));
    const before = this.#opening ? this.made : [];
    /** @param {Solution} solution */
    const deliver = (solution) => {
      const rest = solution.moves?.map((button, i) => moveOf(Number(button), solution.turns?.[i]));
      const route = { solution, from: before.length, moves: [...before, ...(rest ?? [])] };
      if (this.#opening) this.#detour = route;
      else this.#opening = route;
      this.refresh(true);
    };
    if (this.route || lock.unseenButton) stopAsking();
    else ask(solving(this.#opening ? this.lights : lock.state), deliver, { unbidden });
    this.#onChange();
  }
}
