// Draws a lock: its lights as sliders or dials, and under them its buttons.

import { byId, make, setVariables } from "./dom.js";
import { moveOf } from "./moves.js";

/** @typedef {import("./locks.js").Lock} Lock */

/** Backwards, then forwards. */
const ARROWS = { right: "←→", clockwise: "↺↻", up: "↓↑", forwards: "−+" };

/** @type {Lock | undefined} */
let built;
/** @type {Map<number, HTMLElement>} by move */
const keys = new Map();

/**
 * @param {Lock} lock
 * @param {number} light
 * @param {number} value
 */
function gauge({ notes: { first, uniform }, lightNames, target }, light, value) {
  const goal = uniform ? null : target[light];
  const aim = goal === null ? "" : `, target ${goal + first}`;
  const track = make(
    "div",
    { class: "track" },
    goal === null ? "" : make("i", {}, `★${goal + first}`),
    make("b", { class: value === goal ? "home" : "" }, String(value + first)),
  );
  setVariables(track, { value, goal: goal ?? 0 });
  const label = `${lightNames[light]}: ${value + first}${aim}`;
  const name = make("span", {}, lightNames[light]);
  return make("div", { class: "gauge", role: "img", "aria-label": label }, name, track);
}

/**
 * @param {Lock} lock
 * @param {(move: number) => void} play
 */
function buildButtons(lock, play) {
  /** @type {(move: number, text: string) => HTMLElement} */
  const key = (move, text) => {
    const element = make("button", { "aria-label": lock.nameOf(move) }, text);
    element.onclick = () => play(move);
    keys.set(move, element);
    return element;
  };
  const [back, forth] = ARROWS[lock.notes.forwards];
  keys.clear();
  const controls = lock.buttonNames.map((name, button) => {
    if (!lock.notes.reversible) return key(button, name);
    const label = make("span", { "aria-hidden": "true" }, name);
    return make("div", {}, key(moveOf(button, -1), back), label, key(button, forth));
  });
  byId("lock-buttons").replaceChildren(...controls);
  built = lock;
}

/**
 * @param {Lock} lock
 * @param {number[]} lights
 * @param {number | undefined} hint a move to mark
 * @param {(move: number) => void} play
 */
export function drawLock(lock, lights, hint, play) {
  const panel = byId("lock-lights");
  const { stops, states } = lock.notes;
  panel.dataset.look = stops ? "sliders" : "dials";
  setVariables(panel, { states });
  panel.replaceChildren(...lights.map((value, light) => gauge(lock, light, value)));
  if (lock !== built) buildButtons(lock, play);
  for (const [move, key] of keys) {
    key.classList.toggle("hinted", move === hint);
    key.classList.toggle("blocked", lock.objection(lights, move) !== "");
  }
}
