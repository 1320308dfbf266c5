// Draws a puzzle's lights as buttons, each with a label that says all that its look does.

import { enableArrows, setTabStop } from "./arrows.js";
import { make, setVariables } from "./dom.js";
import { range, toRows } from "./puzzle.js";

/** Hues for the values from 1 up; lights of more than two colours also show their number. */
const HUES = [40, 40, 165, 320, 205, 10, 265, 90, 185, 290];

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 *
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {number[]} lights
 * @property {number[]} [presses] to mark
 * @property {number[]} [weights] to mark
 *
 * @typedef {{ words: string, marks: HTMLElement[] }} Note
 */

/** @type {(name: string, text?: string) => HTMLElement} */
const mark = (name, text = "") => make("span", { class: name }, text);

/**
 * What there is to say of one light besides its value.
 * @param {Scene} scene
 * @param {number} index
 * @returns {Note[]}
 */
function notesFor({ puzzle, presses, weights }, index) {
  const binary = puzzle.states === 2;
  /** @type {(name: string, count: number) => HTMLElement[]} */
  const counted = (name, count) => [mark(name), ...(binary ? [] : [mark("times", `×${count}`)])];
  const [times, weight] = [presses?.[index], weights?.[index]];
  const goal = puzzle.showsGoal && puzzle.goal?.[index];
  const notes = [];
  if (puzzle.locked.has(index)) notes.push({ words: "locked", marks: [mark("lock")] });
  if (goal) {
    const words = `target ${binary ? "on" : goal}`;
    notes.push({ words, marks: [mark("goal", binary ? "★" : `★${goal}`)] });
  }
  if (times) {
    const words = times === 1 ? "press once" : `press ${times} times`;
    notes.push({ words, marks: counted("press", times) });
  }
  if (weight) {
    const words = binary ? "marked" : `marked with weight ${weight}`;
    notes.push({ words, marks: counted("weight", weight) });
  }
  return notes;
}

/**
 * @param {HTMLButtonElement} button
 * @param {Scene} scene
 * @param {number} index
 */
function paint(button, scene, index) {
  const { puzzle } = scene;
  const value = scene.lights[index];
  const hole = puzzle.holes.has(index);
  const digit = puzzle.states > 2 && !hole ? String(value) : "";
  const notes = notesFor(scene, index);
  const state = hole ? "hole" : digit || (value ? "on" : "off");
  const label = `${puzzle.place(index)}: ${[state, ...notes.map((note) => note.words)].join(", ")}`;
  if (button.getAttribute("aria-label") === label) return;
  button.setAttribute("aria-label", label);
  button.classList.toggle("lit", value > 0);
  button.classList.toggle("hole", hole);
  setVariables(button, { hue: HUES[value] });
  button.replaceChildren(digit, ...notes.flatMap((note) => note.marks));
}

export class Board {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #layout = "";
  #element;
  #handlers;

  /**
   * @param {HTMLElement} element
   * @param {{ click: (index: number) => void, reach: (index: number) => number[] }} handlers
   */
  constructor(element, handlers) {
    this.#element = element;
    this.#handlers = handlers;
    enableArrows(element);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { family, cols, lights } = scene.puzzle;
    const layout = `${family} ${lights.length} ${cols}`;
    if (layout !== this.#layout) this.#build(scene.puzzle);
    this.#layout = layout;
    this.#buttons.forEach((button, index) => paint(button, scene, index));
  }

  /** @param {Puzzle} puzzle */
  #build({ family, cols, lights }) {
    this.#buttons = range(lights.length).map((index) => this.#makeButton(index));
    const cells = this.#buttons.map((button, index) => {
      const cell = make("div", { role: "gridcell" }, button);
      setVariables(cell, { index });
      return cell;
    });
    const rows = toRows(cells, cols).map((row) => make("div", { role: "row" }, ...row));
    this.#element.className = family;
    this.#element.replaceChildren(...rows);
    setVariables(this.#element, { rows: rows.length, cols });
    setTabStop(this.#element, this.#buttons[0]);
  }

  /** @param {number} index */
  #makeButton(index) {
    const button = make("button", { class: "light", tabindex: "-1" });
    const preview = () => this.#outline(this.#handlers.reach(index));
    button.onclick = () => this.#handlers.click(index);
    button.onpointerenter = ({ pointerType }) => pointerType === "mouse" && preview();
    button.onfocus = () => button.matches(":focus-visible") && preview();
    button.onpointerleave = button.onblur = () => this.#outline([]);
    return button;
  }

  /** @param {number[]} lights */
  #outline(lights) {
    for (const old of this.#element.querySelectorAll(".reached")) old.classList.remove("reached");
    for (const index of lights) this.#buttons[index].classList.add("reached");
  }
}
