// The forms that ask for a new level, or a pack of them, under the current rules.

import { ask } from "./answer.js";
import { board } from "./controls.js";
import { byId } from "./dom.js";
import { Form } from "./form.js";
import { MAX_LEVELS, showLevels } from "./levels.js";
import { settingsApplied } from "./settings.js";
import { currentGame, currentPuzzle, playNew } from "./stage.js";
import { counted, presses } from "./words.js";

/**
 * @typedef {{ puzzle: { grid?: number[][], state?: number[] }, press_count: number }} Level
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 */

/** @type {(rules: Puzzle, level: Level) => Puzzle} */
const puzzleOf = (rules, { puzzle }) => rules.withLights(puzzle.state ?? puzzle.grid?.flat() ?? []);

/**
 * What the form could ask for, where it asked for more than there is.
 * @param {Form} form
 * @param {string[]} names of its fields
 * @param {import("./api.js").Problem} problem
 */
function lesser(form, names, { code, pointer, limit, hardest_found }) {
  const tooMany = pointer === "/count";
  const most = tooMany ? limit : hardest_found;
  const fields = names.filter((name) => (name === "count") === tooMany);
  const over = fields.filter((name) => form.number(name) > (most ?? 0));
  if (code !== "not_reached" || !most || over.length === 0) return undefined;
  return {
    label: `Try ${tooMany ? counted(most, "level") : presses(most)}`,
    action() {
      form.fill(Object.fromEntries(over.map((name) => [name, most])));
      form.element.requestSubmit();
    },
  };
}

/**
 * @template {Pick<Puzzle, "call">} Rules
 * @param {Form} form
 * @param {string[]} names of its fields, which are the API's
 * @param {object} view
 * @param {() => Promise<Rules | undefined>} view.rules none while its settings need mending
 * @param {() => void} view.refresh brings back the verdict on its level
 * @param {(rules: Rules, reply: any) => void} view.deliver
 */
export function generateBy(form, names, view) {
  form.onSubmit(async () => {
    const rules = await view.rules();
    if (!rules) return;
    const fields = Object.fromEntries(names.map((name) => [name, form.number(name) || undefined]));
    let delivered = false;
    /** @param {unknown} reply */
    const done = (reply) => {
      delivered = true;
      view.deliver(rules, reply);
    };
    await ask(rules.call("generate", undefined, fields), done, {
      again: () => form.element.requestSubmit(),
      instead: (problem) => lesser(form, names, problem),
    });
    if (!delivered) byId("answer").scrollIntoView({ block: "nearest" });
  });
  // A refusal is about what the form held.
  form.element.addEventListener("input", () => {
    if (byId("answer").dataset.tone === "refused") view.refresh();
  });
}

/** @param {(rules: Puzzle, reply: any) => void} show */
const onStage = (show) => ({
  rules: async () => ((await settingsApplied()) ? currentPuzzle() : undefined),
  refresh: () => currentGame().refresh(true),
  /** @type {typeof show} */
  deliver(rules, reply) {
    show(rules, reply);
    board.focus();
  },
});

/** @type {(rules: Puzzle, level: Level) => void} */
const showLevel = (rules, level) => playNew(puzzleOf(rules, level));
generateBy(new Form("#generate"), ["press_count"], onStage(showLevel));

/** @type {(rules: Puzzle, reply: any) => void} */
function showPack(rules, reply) {
  /** @type {Level[]} */
  const levels = reply.levels.sort(
    (/** @type {Level} */ a, /** @type {Level} */ b) => a.press_count - b.press_count,
  );
  showLevels(
    levels.map((level) => ({
      title: "",
      puzzle: puzzleOf(rules, level),
      presses: level.press_count,
    })),
  );
}

const pack = new Form("#pack");
pack.limit({ count: MAX_LEVELS });
generateBy(pack, ["count", "min_presses", "max_presses"], onStage(showPack));
