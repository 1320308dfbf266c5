// The Locks view: its form, and the controls around its board.

import { addressedLevel } from "./address.js";
import { byId, setText } from "./dom.js";
import { Form } from "./form.js";
import { generateBy } from "./generate.js";
import { bindShortcut } from "./keys.js";
import { drawLock } from "./locks-board.js";
import { LockGame } from "./locks-game.js";
import { linkOf, notesFromLink } from "./locks-link.js";
import { showSteps } from "./locks-steps.js";
import { showTable } from "./locks-table.js";
import { Lock, MAX_PARTS, MAX_POSITIONS, WAYS, noEntries } from "./locks.js";
import { showLink } from "./share.js";
import { emptyStage } from "./stage.js";
import { presses } from "./words.js";

/** @typedef {import("./locks.js").Notes} Notes */

/** The fields of the form, by how they are read. */
const NUMBERS = /** @type {const} */ (["lights", "buttons", "states", "first"]);
const CHOICES = /** @type {const} */ (["stops", "reversible", "watched", "uniform"]);

const form = new Form("#lock-settings");
form.limit({ lights: MAX_PARTS, buttons: MAX_PARTS, states: MAX_POSITIONS });
const pairs = Object.entries(WAYS).map(([forth, back]) => [forth, `${forth}, ${back}`]);
form.offer("forwards", Object.fromEntries(pairs));

/** @type {LockGame} */
let game;
/** @type {{ made: number[], hint?: boolean, refusal?: string } | undefined} until the next move */
let remark;

/** @param {number} move */
function play(move) {
  const { lock, lights, made } = game;
  const objection = lock.objection(lights, move);
  if (!objection) return game.goTo([...made, move]);
  remark = { made, refusal: `Not ${lock.nameOf(move)}: ${objection}.` };
  draw();
}

/** @param {number | undefined} hint */
function caption(hint) {
  const { lock, next, route } = game;
  if (hint !== undefined) return `Hint: ${lock.nameOf(hint)}.`;
  if (route?.solution.solvable && next === undefined) return "Solved.";
  return lock.notes.uniform
    ? "Bring all the lights to one position."
    : "Bring each light to its ★.";
}

function draw() {
  const { lock, made, next, route } = game;
  if (remark?.made !== made) remark = undefined;
  const hint = remark?.hint ? next : undefined;
  drawLock(lock, game.lights, hint, play);
  showSteps(game);
  setText(byId("lock-caption"), remark?.refusal ?? caption(hint));
  setText(byId("lock-tally"), presses(made.length));
  const stuck = Boolean(route) && next === undefined;
  const disabled = { hint: stuck, step: stuck, undo: !game.canUndo, restart: !made.length };
  for (const [name, value] of Object.entries(disabled)) {
    byId(`lock-${name}`).setAttribute("aria-disabled", String(value));
  }
}

/** @param {boolean} [push] so that Back returns to the lock before */
function show(push) {
  const { lock, id } = game;
  const { notes } = lock;
  remark = undefined;
  showLink(linkOf(lock), id, push);
  showTable(lock);
  form.element.dataset.wiring = notes.watched ? "observed" : "matrix";
  form.input("moved").checked = notes.moved;
  byId("lock-forwards").hidden = !notes.reversible;
  setText(byId("lock-problem"), form.complaint());
  game.refresh(true);
}

/**
 * @param {Notes} notes
 * @param {{ id?: string, push?: boolean }} how with the id of a game to go on with
 */
function open(notes, { id, push }) {
  for (const name of [...NUMBERS, ...CHOICES]) form.fill({ [name]: String(notes[name]) });
  form.fill({ forwards: notes.forwards });
  game = new LockGame(new Lock(notes), draw, id);
  show(push);
}

/** @param {Partial<Notes>} changes */
function openAnother(changes) {
  open(structuredClone({ ...game.lock.notes, ...changes }), { push: true });
}

/** A change of wording leaves the game as it is. */
function readForm() {
  const { notes } = game.lock;
  const valid = NUMBERS.filter((name) => !form.element.querySelector(`[name=${name}]:invalid`));
  for (const name of valid) notes[name] = form.number(name);
  for (const name of CHOICES) notes[name] = form.text(name) === "true";
  notes.forwards = /** @type {keyof WAYS} */ (form.text("forwards"));
  notes.moved = form.input("moved").checked;
  const lock = new Lock(notes);
  if (lock.puzzle === game.lock.puzzle) game.lock = lock;
  else game = new LockGame(lock, draw);
  show();
}

// A count acts as it is typed: on leaving it, the table would be rebuilt under the pointer.
for (const type of ["input", "change"]) {
  form.element.addEventListener(type, ({ target }) => {
    const isCount = target instanceof HTMLInputElement && target.type === "number";
    if (isCount === (type === "input")) readForm();
  });
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  hint() {
    remark = { made: game.made, hint: true };
    game.refresh();
  },
  step: () => (game.next === undefined ? game.refresh() : play(game.next)),
  undo: () => game.undo(),
  restart: () => game.restart(),
  own() {
    byId("lock-setup").scrollIntoView();
    form.input("lights").focus({ preventScroll: true });
  },
  "to-steps": () => byId("answer").scrollIntoView(),
  clear: () => openAnother({ ...noEntries(), moved: false }),
};
for (const [name, action] of Object.entries(ACTIONS)) {
  byId(`lock-${name}`).onclick = action;
  bindShortcut(byId(`lock-${name}`));
}

generateBy(new Form("#lock-generate"), ["press_count"], {
  rules: async () => (form.element.reportValidity() ? game.lock : undefined),
  refresh: () => game.refresh(true),
  deliver(_, { puzzle }) {
    const { state } = game.lock.notes;
    openAnother({ state: Object.assign([...state], puzzle.state), moved: true });
    byId("locks").scrollIntoView({ block: "nearest" });
  },
});

/** @type {import("./main.js").View} */
export function locksView(fields) {
  const notes = notesFromLink(fields);
  return () => {
    emptyStage(false);
    // The notes in hand may hold more than their link does.
    const inHand = game && linkOf(game.lock) === linkOf(new Lock(notes));
    open(inHand ? game.lock.notes : notes, { id: addressedLevel() });
  };
}
