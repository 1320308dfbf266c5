// Ties a view's form to its level: the form shows only rules that the level has.

import { byId, setText } from "./dom.js";
import { Form } from "./form.js";
import { MAX_STATES, Puzzle, TARGETS } from "./puzzle.js";
import { adjust, currentPuzzle, onLevel } from "./stage.js";
import { chooseTool } from "./tools.js";

/** @typedef {(shape: import("./puzzle.js").Shape, cells: import("./puzzle.js").Cell[]) => void} Apply */

const problem = byId("settings-problem");
addEventListener("hashchange", () => setText(problem, ""));
onLevel(() => setText(problem, ""));

/**
 * @param {string} view
 * @param {(form: Form, old: Puzzle, apply: Apply) => unknown} reshape
 */
export function settingsForm(view, reshape) {
  const form = new Form(`#${view}-settings`);
  form.limit({ states: MAX_STATES });
  form.offer("target", TARGETS);
  /** @param {Puzzle} level */
  const show = ({ shape, rules }) => form.fill({ ...shape.settings, ...rules });
  onLevel((level) => level.shape.view === view && show(level));

  let latest = 0;
  async function take() {
    const mine = ++latest;
    const old = currentPuzzle();
    setText(problem, form.complaint());
    if (form.complaint()) return show(old);
    const rules = { ...old.rules, states: form.number("states"), target: form.text("target") };
    if (rules.target !== old.rules.target)
      chooseTool(rules.target === "picture" ? "target" : "play");
    await reshape(form, old, (shape, cells) => adjust(new Puzzle(shape, cells, rules)));
    if (mine === latest && currentPuzzle() === old) show(old);
  }
  // A slider acts as it moves; any other field when it is left.
  for (const type of ["input", "change"]) {
    form.element.addEventListener(type, ({ target }) => {
      const slides = target instanceof HTMLInputElement && target.type === "range";
      if (slides === (type === "input")) take();
    });
  }
  return form;
}
