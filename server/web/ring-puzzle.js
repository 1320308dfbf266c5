// A ring puzzle: its rules, its request and its link.

import { unlessDefault } from "./link.js";
import { modulo, range } from "./puzzle.js";

export const MAX_LIGHTS = 40;
export const ANCHORS = { start: "First in its run", center: "In the middle of its run" };

export class RingPuzzle {
  /** @readonly */
  family = "ring";
  states = 2;
  showsGoal = false;
  /** @type {Set<number>} */
  holes = new Set();
  /** @type {Set<number>} */
  locked = new Set();

  /**
   * @param {number} n
   * @param {number} k
   * @param {string} anchor
   * @param {number[]} [lights]
   */
  constructor(n, k, anchor, lights = Array(n).fill(0)) {
    this.cols = this.n = n;
    this.k = k;
    this.anchor = anchor;
    this.lights = lights;
    this.goal = lights.map(() => 1);
  }

  /** @param {number[]} lights */
  withLights(lights) {
    return new RingPuzzle(this.n, this.k, this.anchor, lights);
  }

  /** @param {number} button */
  reach(button) {
    const first = this.anchor === "center" ? button - Math.floor((this.k - 1) / 2) : button;
    return range(this.k).map((offset) => modulo(first + offset, this.n));
  }

  /** @param {number} light */
  place(light) {
    return `light ${light + 1}`;
  }

  rules() {
    return { n: this.n, k: this.k, anchor: unlessDefault(this.anchor, "start") };
  }

  /** @param {number[]} lights */
  body(lights) {
    return { ...this.rules(), state: lights.includes(1) ? lights.join("") : undefined };
  }

  link() {
    return this.body(this.lights);
  }
}

/** @param {import("./link.js").Fields} fields */
export function ringFromLink(fields) {
  const n = fields.integer("n", 1, MAX_LIGHTS, 8);
  const k = fields.integer("k", 1, n, Math.min(3, n));
  const state = fields.text("state", new RegExp(`^[01]{${n}}$`));
  return new RingPuzzle(n, k, fields.choice("anchor", ANCHORS), state?.split("").map(Number));
}
