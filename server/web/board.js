// Draws a puzzle's lights as buttons, each with a label that says all that its look does.

import { enableArrows, setTabStop } from "./arrows.js";
import { byId, find, make, setVariables } from "./dom.js";
import { buttonOf, moveOf, turnOf } from "./moves.js";

/** Hues for the values from 1 up; lights of more than two colours also show their number. */
const HUES = [40, 40, 165, 320, 205, 10, 265, 90, 185, 290];
/** @type {Record<string, string>} */
const TILES = { plus: "+", x: "×", square: "■", row_column: "╋", knight: "♞" };
const BRIEFLY = new Intl.NumberFormat("en", { notation: "compact" });
/** Lights narrower than this are hard to tap, and the board offers to zoom. */
const LEAST_EASY_PIXELS = 30;

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 *
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {number[]} lights
 * @property {boolean} [playing] so that a click is a press
 * @property {number[]} [plan] moves to mark
 * @property {number[]} [weights] to mark
 * @property {boolean[]} [changed] to outline
 *
 * @typedef {{ words: string, marks: HTMLElement[] }} Note
 */

/** @type {(name: string, text?: string) => HTMLElement} */
const mark = (name, text = "") => make("span", { class: name, "data-text": text });

/**
 * What the level says of one cell.
 * @param {Puzzle} puzzle
 * @param {number} index
 * @returns {(Note | false)[]}
 */
function ruleNotes({ shape, cells, rules, picture }, index) {
  const cell = cells[index];
  const { kind, ignored, cost, tile } = cell;
  const goal = ignored ? 0 : (picture?.[index] ?? 0);
  const locked = kind === "locked" || (shape.view === "ring" && !shape.spread(index, cell).length);
  const [target, star] = rules.states === 2 ? ["on", "★"] : [goal, `★${goal}`];
  const pattern = tile in TILES ? tile.replace("_", " and ") : "special";
  return [
    locked && { words: "locked", marks: [mark("lock")] },
    goal > 0 && { words: `target ${target}`, marks: [mark("badge goal", star)] },
    ignored && { words: "ignored", marks: [mark("ignored")] },
    !locked &&
      cost !== 1 && { words: `cost ${cost}`, marks: [mark("badge cost", BRIEFLY.format(cost))] },
    !locked &&
      tile !== "" && { words: `${pattern} tile`, marks: [mark("badge tile", TILES[tile] ?? "✱")] },
  ];
}

/**
 * What the answer says of it.
 * @param {Scene} scene
 * @param {number} index
 * @param {number[]} turns at which it is to be pressed, from 1
 * @returns {(Note | false)[]}
 */
function answerNotes({ puzzle: { rules, turnsBothWays }, plan, weights, changed }, index, turns) {
  const binary = rules.states === 2;
  /** @type {(name: string, count: number, sign?: string) => HTMLElement[]} */
  const counted = (name, count, sign = "×") => [
    mark(name),
    ...(binary ? [] : [mark("badge times", `${sign}${count}`)]),
  ];
  const [times, weight] = [turns.length, weights?.[index] ?? 0];
  const backwards = times > 0 && turnOf(plan?.[turns[0] - 1] ?? 0) < 0;
  const [way, sign] = backwards ? [" backwards", "−"] : ["", turnsBothWays ? "+" : "×"];
  const press = rules.litOnly
    ? {
        words: `press at turn ${turns.join(" and ")}`,
        marks: [mark(times > 1 ? "press again" : "press", turns.join(" "))],
      }
    : {
        words: `press ${times === 1 ? "once" : `${times} times`}${way}`,
        marks: counted("press", times, sign),
      };
  const words = binary ? "marked" : `marked with weight ${weight}`;
  return [
    times > 0 && press,
    weight > 0 && { words, marks: counted("weight", weight) },
    Boolean(changed?.[index]) && { words: "repaired", marks: [mark("repaired")] },
  ];
}

/**
 * @param {HTMLButtonElement} button
 * @param {Scene} scene
 * @param {number} index
 * @param {number[]} turns
 */
function paint(button, scene, index, turns) {
  const { puzzle } = scene;
  const value = scene.lights[index];
  const hole = puzzle.cells[index].kind === "hole";
  const digit = puzzle.rules.states > 2 && !hole ? String(value) : "";
  const all = hole ? [] : [...ruleNotes(puzzle, index), ...answerNotes(scene, index, turns)];
  const notes = all.filter((note) => note !== false);
  const state = hole ? "hole" : digit || (value ? "on" : "off");
  const label = `${puzzle.place(index)}: ${[state, ...notes.map((note) => note.words)].join(", ")}`;
  if (button.getAttribute("aria-label") === label) return;
  button.setAttribute("aria-label", label);
  button.classList.toggle("lit", value > 0);
  button.classList.toggle("hole", hole);
  setVariables(button, { hue: HUES[value] });
  button.replaceChildren(digit, ...notes.flatMap((note) => note.marks));
}

/**
 * The lights as the arrow keys meet them: a ring is one row, and others go by their positions.
 * @param {import("./puzzle.js").Shape} shape
 */
function rowsOf({ view, positions }) {
  const lights = [...positions.keys()];
  if (view === "ring") return [lights];
  lights.sort((a, b) => positions[a][0] - positions[b][0]);
  const heights = [...new Set(positions.map(([, y]) => y))].sort((a, b) => a - b);
  return heights.map((y) => lights.filter((light) => positions[light][1] === y));
}

export class Board {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #layout = "";
  #turnsBothWays = false;
  #backwards = false;
  #element;
  #handlers;

  /**
   * @param {HTMLElement} element
   * @param {{ click: (move: number) => void, reach: (index: number) => number[] }} handlers
   */
  constructor(element, handlers) {
    this.#element = element;
    this.#handlers = handlers;
    enableArrows(element);
    byId("backwards").onclick = () => this.#setBackwards(!this.#backwards);
    byId("magnify").onclick = () => this.#magnify(!element.hasAttribute("data-magnified"));
    addEventListener("resize", () => this.#magnify(element.hasAttribute("data-magnified")));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { shape, rules } = scene.puzzle;
    const layout = `${shape.view} ${shape.positions}`;
    if (layout !== this.#layout) this.#build(shape);
    this.#layout = layout;
    this.#turnsBothWays = scene.puzzle.turnsBothWays && Boolean(scene.playing);
    byId("backwards").hidden = !this.#turnsBothWays;
    if (!this.#turnsBothWays) this.#setBackwards(false);
    this.#element.toggleAttribute("data-digits", rules.states > 2);
    /** @type {number[][]} */
    const turns = this.#buttons.map(() => []);
    scene.plan?.forEach((move, turn) => turns[buttonOf(move)].push(turn + 1));
    this.#buttons.forEach((button, index) => paint(button, scene, index, turns[index]));
  }

  focus() {
    this.#element.scrollIntoView({ block: "nearest" });
    find('[tabindex="0"]', HTMLElement, this.#element).focus();
  }

  /** @param {boolean} backwards */
  #setBackwards(backwards) {
    this.#backwards = backwards;
    byId("backwards").setAttribute("aria-pressed", String(backwards));
  }

  /** @param {boolean} magnified */
  #magnify(magnified) {
    this.#element.toggleAttribute("data-magnified", magnified);
    const width = this.#buttons[0]?.parentElement?.offsetWidth || Infinity;
    byId("magnify").hidden = !magnified && width >= LEAST_EASY_PIXELS;
    byId("magnify").setAttribute("aria-pressed", String(magnified));
  }

  /** @param {import("./puzzle.js").Shape} shape */
  #build(shape) {
    const { view, positions } = shape;
    this.#buttons = positions.map((_, index) => this.#makeButton(index));
    const cells = positions.map(([x, y], index) => {
      const cell = make("div", { role: "gridcell" }, this.#buttons[index]);
      setVariables(cell, { x, y });
      return cell;
    });
    const rows = rowsOf(shape).map((row) => row.map((index) => cells[index]));
    this.#element.replaceChildren(...rows.map((row) => make("div", { role: "row" }, ...row)));
    this.#element.className = view;
    this.#element.toggleAttribute("data-round", !positions.flat().every(Number.isInteger));
    const [width, height] =
      shape.extent ?? [0, 1].map((axis) => Math.max(...positions.map((at) => at[axis])));
    setVariables(this.#element, { cols: width + 1, rows: height + 1 });
    setTabStop(this.#element, this.#buttons[0]);
    this.#magnify(false);
  }

  /** @param {number} index */
  #makeButton(index) {
    const button = make("button", { class: "light", tabindex: "-1" });
    const preview = () => this.#outline(this.#handlers.reach(index));
    /** @param {boolean} otherWay than the Backwards button says */
    const click = (otherWay) => {
      const backwards = this.#turnsBothWays && otherWay !== this.#backwards;
      this.#handlers.click(moveOf(index, backwards ? -1 : 1));
    };
    // Firefox leaves Shift out of the click that a key makes.
    let keyHadShift = false;
    button.onkeydown = ({ shiftKey }) => void (keyHadShift = shiftKey);
    button.onclick = ({ shiftKey, detail }) => click(detail === 0 ? keyHadShift : shiftKey);
    button.oncontextmenu = (event) => {
      if (!this.#turnsBothWays) return;
      event.preventDefault();
      click(true);
    };
    button.onpointerenter = ({ pointerType }) => pointerType === "mouse" && preview();
    button.onfocus = () => button.matches(":focus-visible") && preview();
    button.onpointerleave = button.onblur = () => this.#outline([]);
    return button;
  }

  /** @param {number[]} lights */
  #outline(lights) {
    for (const old of this.#element.querySelectorAll(".reached")) old.classList.remove("reached");
    for (const index of lights) this.#buttons[index]?.classList.add("reached");
  }
}
