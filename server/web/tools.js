// What a click on a light does, and the designer's tools that stay out of sight until asked for.

import { byId, find } from "./dom.js";
import { Form } from "./form.js";
import { PATTERNS } from "./patterns.js";
import { MAX_COST } from "./puzzle-link.js";

/** @typedef {import("./puzzle.js").Cell} Cell */

const brush = new Form("#brush");
brush.limit({ cost: MAX_COST });
brush.offer("tile", PATTERNS);
brush.fill({ tile: "x" });

/** @type {<T>(value: T, chosen: T, usual: T) => T} */
const toggled = (value, chosen, usual) => (value === chosen ? usual : chosen);

/** @type {Record<string, { caption: string, edit: (cell: Cell, states: number) => Partial<Cell> }>} */
export const EDITS = {
  draw: {
    caption: "Choose a light to change it alone.",
    edit: ({ light }, states) => ({ light: (Math.min(light, states - 1) + 1) % states }),
  },
  hole: {
    caption: "Choose a cell to remove it, or to put it back.",
    edit: ({ kind }) => ({ kind: toggled(kind, "hole", "plain") }),
  },
  lock: {
    caption: "Choose a light to lock its button, or to unlock it.",
    edit: ({ kind }) => ({ kind: toggled(kind, "locked", "plain") }),
  },
  target: {
    caption: "Choose the lights that must end up on: they get a ★.",
    edit: ({ goal }, states) => ({ goal: (Math.min(goal, states - 1) + 1) % states }),
  },
  ignore: {
    caption: "Choose the lights that may end any way: they are striped.",
    edit: ({ ignored }) => ({ ignored: !ignored }),
  },
  cost: {
    caption: "Choose a button to give it this cost, or to put it back to 1.",
    edit: ({ cost }) => ({ cost: toggled(cost, brush.number("cost"), 1) }),
  },
  tile: {
    caption: "Choose a button to give it this pattern, or to take it away.",
    edit: ({ tile }) => ({ tile: toggled(tile, brush.text("tile"), "") }),
  },
};

export const tool = () => find("#tools :checked", HTMLInputElement).value;

/** @param {boolean} shown */
function showDesigner(shown) {
  document.body.classList.toggle("designing", shown);
  byId("design").setAttribute("aria-expanded", String(shown));
}

/** @param {string} name */
export function chooseTool(name) {
  const radio = find(`#tools [value="${name}"]`, HTMLInputElement);
  radio.checked = true;
  if (radio.closest(".designer")) showDesigner(true);
}

/**
 * The level after the chosen tool is used on one cell, unless its brush needs mending.
 * @param {import("./puzzle.js").Puzzle} level
 * @param {number} index
 */
export function useTool(level, index) {
  if (tool() === "cost" && !brush.element.reportValidity()) return undefined;
  return level.edited(
    (cell, i) => i === index && EDITS[tool()].edit(cell, level.rules.states),
    tool() === "target" ? { target: "picture" } : {},
  );
}

byId("design").addEventListener("click", () => {
  showDesigner(!document.body.classList.contains("designing"));
  if (document.querySelector("body:not(.designing) #tools .designer :checked")) {
    find('#tools [value="play"]', HTMLInputElement).click();
  }
});
