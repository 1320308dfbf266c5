// Ties a view's form to its level: the form shows the level's rules, or says what to mend.

import { byId, setText } from "./dom.js";
import { Form } from "./form.js";
import { MAX_STATES, Puzzle, TARGETS } from "./puzzle.js";
import { adjust, currentPuzzle, onLevel } from "./stage.js";
import { chooseTool } from "./tools.js";

/** @typedef {(shape: import("./puzzle.js").Shape, cells: import("./puzzle.js").Cell[]) => void} Apply */

const problem = byId("settings-problem");
addEventListener("hashchange", () => setText(problem, ""));
onLevel(() => setText(problem, ""));

/** @type {Promise<boolean> | undefined} a change that waits for the server */
let applying;

/** Waits for the level to take the settings that were typed, and says whether it has. */
export async function settingsApplied() {
  const refused = problem.textContent && document.querySelector("#settings input:invalid");
  if (refused instanceof HTMLInputElement) return refused.reportValidity();
  return applying ?? true;
}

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
    if (form.complaint()) return false;
    const rules = {
      ...old.rules,
      states: form.number("states"),
      target: form.text("target"),
      reversible: form.text("reversible") === "on",
    };
    if (rules.target !== old.rules.target)
      chooseTool(rules.target === "picture" ? "target" : "play");
    await reshape(form, old, (shape, cells) => adjust(new Puzzle(shape, cells, rules)));
    if (mine === latest && currentPuzzle() === old) show(old);
    return currentPuzzle() !== old;
  }
  // A slider acts as it moves; any other field when it is left.
  for (const type of ["input", "change"]) {
    form.element.addEventListener(type, ({ target }) => {
      const slides = target instanceof HTMLInputElement && target.type === "range";
      if (slides !== (type === "input")) return;
      const change = take().finally(() => change === applying && (applying = undefined));
      applying = change;
    });
  }
  return form;
}
