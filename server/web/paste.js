// The dialog for pasted boards and files of levels, which shows what was read before loading it.

import { ApiError } from "./api.js";
import { board } from "./controls.js";
import { byId, find, make, setText } from "./dom.js";
import { Form } from "./form.js";
import { MAX_SIDE, gridFromLink } from "./grid.js";
import { showLevels } from "./levels.js";
import { Fields } from "./link.js";
import { describeRules, preview } from "./paste-preview.js";
import { MAX_STATES } from "./puzzle.js";
import { readLevels } from "./reading.js";
import { awaitRecovery, stopWaiting } from "./retry.js";
import { currentPuzzle, playNew } from "./stage.js";

const PAUSE_MS = 200;
/** A line with more kinds of character than this is words, not a row of on and off. */
const MOST_KINDS = 3;
const MOST_SYMBOLS = 8;

/** @typedef {import("./reading.js").Reading} Reading */

const dialog = find("#paste", HTMLDialogElement);
const form = new Form("#paste form");
form.limit({ states: MAX_STATES, rows: MAX_SIDE, cols: MAX_SIDE });
const textarea = find("textarea", HTMLTextAreaElement, dialog);
const problem = byId("paste-problem");

/** @type {AbortController | undefined} */
let pending;
let pause = 0;
/** @type {Uint8Array<ArrayBuffer> | undefined} the chosen file, until its text is edited */
let bytes;

function offerSymbols() {
  const lines = textarea.value.split("\n").filter((line) => line.trim().length > 1);
  const kinds = lines.map((line) => {
    return [...new Set(line.replace(/[\s\d,;|/"'[\]{}()`]/g, ""))];
  });
  const found = new Set(kinds.filter((line) => line.length <= MOST_KINDS).flat());
  const symbols = [...found].slice(0, MOST_SYMBOLS);
  const choices = ["", ...symbols];
  const chosen = symbols.includes(form.text("on")) ? form.text("on") : "";
  byId("lit-symbol").hidden = symbols.length === 0 || form.number("states") > 2;
  const labels = choices.map((value) => {
    const radio = make("input", { type: "radio", name: "on", value });
    radio.checked = value === chosen;
    return make("label", {}, radio, value || "Work it out");
  });
  byId("symbols-found").replaceChildren(...labels);
}

/** The level on show, as far as a bare board can take its rules: a picture goes cell by cell. */
function lender() {
  const puzzle = currentPuzzle();
  return puzzle.picture ? puzzle.edited(() => false, { target: "off" }) : puzzle;
}

/** @param {number} states */
function lentRules(states) {
  const { shape, rules } = lender();
  const { pattern, wrap } = shape.settings;
  const play = rules.litOnly && states === 2 ? "lit_only" : "free";
  return { pattern, wrap, target: rules.target, play, reversible: rules.reversible };
}

function offerRules() {
  const rules = describeRules(lender());
  const plain = rules === describeRules(gridFromLink(new Fields()));
  setText(byId("lent-rules"), rules);
  form.input("lend").closest("label")?.toggleAttribute("hidden", plain);
  if (plain) form.input("lend").checked = false;
}

/** Bare boards have the plain rules, unless the player asks for those of the level on show. */
function settings() {
  const symbols = form.text("symbols");
  const states = Math.max(form.number("states"), [...symbols].length);
  const on = symbols || states > 2 ? "" : form.text("on");
  const given = ["rows", "cols", "blank", "masks"].map((name) => [name, form.text(name)]);
  given.push(...Object.entries({ states: String(states), symbols, on }));
  return {
    query: Object.fromEntries(given.filter(([, value]) => value)),
    rules: { states, ...(form.input("lend").checked && lentRules(states)) },
  };
}

function stopReading() {
  clearTimeout(pause);
  pending?.abort();
  stopWaiting(problem);
}

/** @returns {Promise<Reading[]>} none if the text changed meanwhile */
async function read() {
  stopReading();
  const { signal } = (pending = new AbortController());
  const { query, rules } = settings();
  const readings = textarea.value.trim()
    ? await readLevels({ text: textarea.value, bytes }, query, rules, signal).catch((error) => [
        { title: "", error },
      ])
    : [];
  if (signal.aborted) return [];
  preview(readings);
  const error = readings[0]?.error;
  if (error instanceof ApiError && error.outage) awaitRecovery(problem, read);
  return readings;
}

/** @param {unknown} error */
function pointAt(error) {
  problem.scrollIntoView({ block: "nearest" });
  if (!(error instanceof ApiError) || !error.problem.line) return;
  const { line, column = 1 } = error.problem;
  const lines = textarea.value.split("\n");
  const before = [
    ...lines.slice(0, line - 1),
    [...(lines[line - 1] ?? "")].slice(0, column - 1).join(""),
  ];
  const offset = before.join("\n").length;
  textarea.focus();
  textarea.setSelectionRange(offset, offset + 1);
}

form.onSubmit(async () => {
  const readings = await read();
  const levels = readings.flatMap(({ title, puzzle }, index) => {
    return puzzle ? { title: title || `Level ${index + 1}`, puzzle } : [];
  });
  if (levels.length === 0) return pointAt(readings[0]?.error);
  dialog.close();
  form.element.reset();
  bytes = undefined;
  if (readings.length > 1) showLevels(levels);
  else playNew(levels[0].puzzle);
  board.focus();
});

/**
 * A file's text, to show and edit. The encoding is found as the server finds it.
 * @param {Uint8Array} contents
 */
function decode(contents) {
  const mark = String(contents.subarray(0, 2));
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  if (wide) return new TextDecoder(wide).decode(contents);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(contents);
  } catch {
    return new TextDecoder("latin1").decode(contents);
  }
}

form.element.addEventListener("input", async ({ target }) => {
  const [chooser, lend] = [form.input("file"), form.input("lend")];
  if (target === chooser && chooser.files?.length) {
    bytes = new Uint8Array(await chooser.files[0].arrayBuffer());
    textarea.value = decode(bytes);
  } else if (target === textarea) {
    bytes = undefined;
    chooser.value = "";
  } else if (target === lend) {
    form.fill({ states: lend.checked ? lender().rules.states : 2 });
  }
  if (!(target instanceof HTMLInputElement && target.name === "on")) offerSymbols();
  stopReading();
  pause = setTimeout(read, PAUSE_MS);
});

// The form is cleared only by loading it, so that closing the dialog loses nothing.
byId("open-paste").addEventListener("click", () => {
  offerSymbols();
  offerRules();
  preview([]);
  dialog.showModal();
  read();
});
byId("close-paste").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || stopReading());
