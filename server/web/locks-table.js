// The table in which a lock is described: a column for each light, and a row for each button.

import { byId, make } from "./dom.js";
import { MAX_NAME } from "./locks.js";
import { range } from "./numbers.js";

/**
 * @typedef {import("./locks.js").Lock} Lock
 * @typedef {(lock: Lock) => string} Label
 */

/** @type {((lock: Lock) => void)[]} each shows one entry */
let fillers = [];
let layout = "";
/** @type {import("./locks.js").Notes | undefined} */
let written;

/**
 * @template {HTMLInputElement | HTMLSelectElement} Field
 * @param {Field} element
 * @param {Label} label
 * @param {(lock: Lock) => void} fill
 * @param {() => void} write its entry into the notes, before the form hears of the change
 */
function field(element, label, fill, write) {
  element.addEventListener("change", write);
  fillers.push(fill, (lock) => element.setAttribute("aria-label", label(lock)));
  return element;
}

/**
 * @param {string} part
 * @param {string[]} names
 * @param {number} index
 */
function nameField(part, names, index) {
  const placeholder = `${part} ${index + 1}`;
  const input = make("input", { type: "text", maxlength: String(MAX_NAME), placeholder });
  input.value = names[index] ?? "";
  input.ariaLabel = `Name of ${placeholder}`;
  input.onchange = () => (names[index] = input.value);
  return input;
}

/**
 * @param {Lock} lock
 * @param {Label} heading
 * @param {(lock: Lock) => (number | null)[]} shown
 * @param {(number | null)[]} entries
 * @param {boolean} [optional] so that a light may be anywhere
 */
function positionFields({ notes }, heading, shown, entries, optional) {
  return range(notes.lights).map((light) => {
    const options = range(notes.states).map((at) => new Option(`${at + notes.first}`, `${at}`));
    const menu = make("select", {}, ...options, optional ? new Option("any", "") : "");
    return field(
      menu,
      (lock) => `${heading(lock)}: ${lock.lightNames[light]}`,
      (lock) => (menu.value = String(shown(lock)[light] ?? "")),
      () => (entries[light] = menu.value ? Number(menu.value) : null),
    );
  });
}

/**
 * A tick, and beside it how far, unless a step can only be 1.
 * @param {Lock} lock
 * @param {number} button
 * @param {number} light
 */
function stepField({ notes, matrix }, button, light) {
  const entries = notes.matrix[button];
  const usual = range(notes.states - 1).flatMap((step) => [step + 1, -step - 1]);
  const steps = [...new Set([...usual, matrix[button][light] || 1])].sort((a, b) => b - a);
  const options = steps.map((step) => new Option(step > 0 ? `+${step}` : `−${-step}`, `${step}`));
  const [tick, menu] = [make("input", { type: "checkbox" }), make("select", {}, ...options)];
  const toggles = steps.length === 2 && !notes.stops;
  menu.value = "1";
  const write = () => (entries[light] = tick.checked ? Number(menu.value) : 0);
  /** @type {Label} */
  const label = (lock) => `${lock.buttonNames[button]} moves ${lock.lightNames[light]}`;
  const showStep = () => {
    if (entries[light]) menu.value = String(entries[light]);
    menu.hidden = toggles || !entries[light];
  };
  field(tick, label, () => (tick.checked = Boolean(entries[light])), write);
  field(menu, (lock) => `${label(lock)} by`, showStep, write);
  return make("div", {}, make("label", {}, tick), menu);
}

/** @type {(heading: (Node | string)[], fields: Node[]) => HTMLElement} */
const row = (heading, fields) =>
  make(
    "tr",
    {},
    make("th", { scope: "row" }, ...heading),
    ...fields.map((content) => make("td", {}, content)),
  );

/** @param {Lock} lock */
function wiringRows(lock) {
  const { notes } = lock;
  /** @type {(index: number, heading: Label) => Node[]} */
  const seen = (index, heading) =>
    positionFields(lock, heading, ({ observed }) => observed[index], notes.observed[index]);
  const rows = range(notes.buttons).map((button) => {
    const name = nameField("button", notes.buttonNames, button);
    if (notes.watched) {
      const after = seen(button + 1, ({ buttonNames }) => `After ${buttonNames[button]}`);
      return row(["After", name], after);
    }
    const steps = range(notes.lights).map((light) => stepField(lock, button, light));
    return row([name], steps);
  });
  if (!notes.watched) return rows;
  const found = seen(0, () => "At first");
  return [row(["At first"], found), ...rows];
}

/** @param {Lock} lock */
function build(lock) {
  const { notes } = lock;
  fillers = [];
  /** @type {(heading: string, name: "state" | "target") => HTMLElement} */
  const positions = (heading, name) => {
    /** @param {Lock} current */
    const shown = (current) => current[name];
    const fields = positionFields(lock, () => heading, shown, notes[name], name === "target");
    return row([heading], fields);
  };
  const names = range(notes.lights).map((light) => {
    return make("th", { scope: "col" }, nameField("light", notes.lightNames, light));
  });
  const corner = make("td", {}, make("div", {}, "Lights →"), make("div", {}, "Buttons ↓"));
  byId("lock-table").replaceChildren(
    make("thead", {}, make("tr", {}, corner, ...names)),
    make("tbody", {}, ...wiringRows(lock)),
    make(
      "tbody",
      {},
      lock.startsAsLastSeen ? "" : positions("Now at", "state"),
      notes.uniform ? "" : positions("Must end at", "target"),
    ),
  );
}

/**
 * The fields are made anew only if they must be, since that drops the keyboard's focus.
 * @param {Lock} lock
 */
export function showTable(lock) {
  const { lights, buttons, states, first, stops, watched, moved, uniform } = lock.notes;
  const wanted = [lights, buttons, states, first, stops, watched, moved, uniform].join();
  if (wanted !== layout || lock.notes !== written) build(lock);
  [layout, written] = [wanted, lock.notes];
  for (const fill of fillers) fill(lock);
}
