// A lock's link.

import { formatLink, unlessDefault } from "./link.js";
import { MAX_NAME, MAX_PARTS, MAX_POSITIONS, WAYS, noEntries } from "./locks.js";
import { range } from "./numbers.js";
import { cellwise, numbers, splitRows } from "./puzzle-link.js";

/** @typedef {import("./locks.js").Notes} Notes */

const ANYWHERE = "x";
const NAME = new RegExp(`^.{0,${MAX_NAME}}$`, "su");

/** @type {Record<string, string>} the defaults of a link that has no wiring */
const EXAMPLE = {
  states: "7",
  matrix: "1,-1,0/0,1,1/0,0,1",
  state: "0,0,6",
  target: "3,3,3",
  play: "stops",
  reversible: "true",
  first: "1",
  ...Object.fromEntries(
    [1, 2, 3].flatMap((n) => [`light${n}`, `button${n}`].map((name) => [name, `plate ${n}`])),
  ),
};

/**
 * @param {import("./link.js").Fields} fields
 * @returns {Notes}
 */
export function notesFromLink(fields) {
  const matrix = fields.text("matrix", /^-?\d\d?([,/]-?\d\d?)*$/);
  const observed = fields.text("observed", /^\d+(,\d+)*(\/\d+(,\d+)*)+$/);
  if (matrix && observed) throw new Error("it has both “matrix” and “observed”");
  const usual = matrix || observed ? {} : EXAMPLE;
  /** @type {(name: string, form: RegExp) => string | undefined} */
  const text = (name, form) => fields.text(name, form) ?? usual[name];

  const wiring = observed ? "observed" : "matrix";
  const rows = splitRows(wiring, observed ?? matrix ?? usual.matrix, ",");
  const [lights, buttons] = [rows[0].length, rows.length - (observed ? 1 : 0)];
  if (Math.max(lights, buttons) > MAX_PARTS) throw new Error(`“${wiring}” is too large`);
  const states = fields.integer("states", 2, MAX_POSITIONS, Number(usual.states ?? 2));
  /** @type {(name: string, list?: string) => number[]} */
  const positions = (name, list) =>
    list ? numbers(name, cellwise(name, [list.split(",")], [rows[0]]), states - 1) : [];
  /** @type {(part: string, count: number) => string[]} */
  const names = (part, count) => range(count).map((i) => text(`${part}${i + 1}`, NAME) ?? "");

  const entries = noEntries();
  rows.forEach((row, index) => {
    entries[wiring][index] = numbers(wiring, row, observed ? states - 1 : Infinity);
  });
  const state = text("state", /^\d+(,\d+)*$/);
  const target = text("target", /^(uniform|(\d+|x)(,(\d+|x))*)$/);
  const uniform = target === "uniform";
  return {
    ...entries,
    lights,
    buttons,
    states,
    first: fields.integer("first", 0, 1, Number(usual.first ?? 0)),
    stops: text("play", /^(free|stops)$/) === "stops",
    reversible: text("reversible", /^(true|false)$/) === "true",
    forwards: /** @type {keyof WAYS} */ (fields.choice("forwards", WAYS)),
    watched: Boolean(observed),
    moved: Boolean(observed && state),
    uniform,
    state: positions("state", state),
    target: uniform ? [] : positions("target", target).map((goal) => (isNaN(goal) ? null : goal)),
    lightNames: names("light", lights),
    buttonNames: names("button", buttons),
  };
}

/**
 * @param {string} part
 * @param {string[]} names
 * @param {number} count
 */
function nameFields(part, names, count) {
  // Unlike encodeURIComponent, this takes any string, and escapes what would end a link in prose.
  const escaped = (name = "") => String(new URLSearchParams({ "": name })).slice(1);
  return Object.fromEntries(range(count).map((i) => [`${part}${i + 1}`, escaped(names[i])]));
}

/** @param {import("./locks.js").Lock} lock */
export function linkOf({ notes, matrix, observed, state, target, startsAsLastSeen }) {
  return formatLink("locks", {
    states: unlessDefault(notes.states, 2),
    ...(notes.watched ? { observed: observed.join("/") } : { matrix: matrix.join("/") }),
    state: startsAsLastSeen ? undefined : state.join(),
    target: notes.uniform ? "uniform" : target.map((goal) => goal ?? ANYWHERE).join(),
    play: notes.stops ? "stops" : undefined,
    reversible: unlessDefault(notes.reversible, false),
    forwards: unlessDefault(notes.forwards, "right"),
    first: unlessDefault(notes.first, 0),
    ...nameFields("light", notes.lightNames, notes.lights),
    ...nameFields("button", notes.buttonNames, notes.buttons),
  });
}
