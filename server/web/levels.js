// A pack or a file of levels: stepping through it, and saving it. An edit changes the listed level.

import { request } from "./api.js";
import { byId, download, make, setText } from "./dom.js";
import { gridFromLink } from "./grid.js";
import { parseLink } from "./link.js";
import { recall, remember } from "./memory.js";
import { attempt } from "./retry.js";
import { onGame, playNew } from "./stage.js";
import { counted, presses } from "./words.js";

export const MAX_LEVELS = 1000;
const KEY = "lightsout-levels";
/** Whether a level can be solved is known at once. This is for finding fewer presses. */
const SEARCH_MS = 10;

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {import("./puzzle.js").Puzzle} puzzle
 * @property {number | null} [presses] the fewest found; null if it cannot be solved
 */

/** @returns {Entry[]} */
const kept = () =>
  recall(KEY, ({ levels }) =>
    levels.map((/** @type {Omit<Entry, "puzzle"> & { puzzle: string }} */ entry) => ({
      ...entry,
      puzzle: gridFromLink(parseLink(entry.puzzle).fields),
    })),
  );
let entries = kept();
/** @type {Entry[]} the list that this one replaced */
let earlier = [];
const list = byId("level-list");
/** @type {Entry | undefined} */
let current;
/** @type {WeakMap<object, Entry>} by the lineage of a game */
let owners = new WeakMap();

/** @type {(entry: Entry, index: number) => string} */
const titleOf = ({ title }, index) => title || `Level ${index + 1}`;

/** @param {Entry | undefined} entry */
function open(entry) {
  if (!entry) return;
  current = entry;
  playNew(entry.puzzle, "resume");
}

/**
 * @param {Entry} entry
 * @param {number} index
 */
function chip(entry, index) {
  const radio = make("input", { type: "radio", name: "level" });
  radio.onchange = () => open(entry);
  const impossible = entry.presses === null;
  const verdict = typeof entry.presses === "number" ? presses(entry.presses) : "not checked";
  return make(
    "label",
    { class: impossible ? "impossible" : "" },
    radio,
    make("b", {}, titleOf(entry, index)),
    make("span", {}, impossible ? "✕ no solution" : verdict),
  );
}

function markCurrent() {
  const at = current ? entries.indexOf(current) : -1;
  const radios = list.querySelectorAll("input");
  radios.forEach((radio, index) => (radio.checked = index === at));
  const impossible = entries.filter((entry) => entry.presses === null).length;
  const place = at < 0 ? counted(entries.length, "level") : `${at + 1} of ${entries.length}`;
  setText(byId("levels-place"), impossible ? `${place}; ${impossible} with no solution` : place);
  byId("previous-level").setAttribute("aria-disabled", String(at < 1));
  byId("next-level").setAttribute("aria-disabled", String(at === entries.length - 1));
}

function draw() {
  byId("earlier-levels").hidden = earlier.length === 0;
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...entries.map(chip));
  markCurrent();
  if (hadFocus) [...list.querySelectorAll("input")].find((radio) => radio.checked)?.focus();
}

function save() {
  const levels = entries.map((entry) => ({ ...entry, puzzle: entry.puzzle.link }));
  remember(KEY, { levels });
}

async function check() {
  const unchecked = entries.filter((entry) => entry.presses === undefined);
  if (unchecked.length === 0) return;
  const puzzles = unchecked.map(({ puzzle }) => puzzle);
  const more = { time_limit_ms: SEARCH_MS, format: "strings" };
  const body = puzzles.map((puzzle) => puzzle.call("solve", puzzle.lights, more).body);
  const { results } = await request({ path: "v1/grid/solve?many=true", body });
  unchecked.forEach((entry, index) => {
    const same = entry.puzzle === puzzles[index];
    if (same && entry.presses === undefined) entry.presses = results[index].body.press_count;
  });
  draw();
  save();
}

/** @param {Entry[]} levels */
export function showLevels(levels) {
  earlier = entries.length ? entries : levels === earlier ? [] : earlier;
  entries = levels;
  owners = new WeakMap();
  draw();
  save();
  open(entries[0]);
  attempt(byId("levels-problem"), check);
}

/**
 * @param {Entry} entry
 * @param {import("./game.js").Game} game on its level, or on an edit of it
 */
function follow(entry, { puzzle, start }) {
  const same = entry.puzzle.link === puzzle.link;
  const presses = start.solution?.press_count;
  if (same && (presses === undefined || presses === entry.presses)) return;
  Object.assign(entry, { puzzle, presses });
  draw();
  save();
}

onGame((game) => {
  if (game.puzzle.shape.view !== "grid") return;
  /** @param {Entry | undefined} entry */
  const listed = (entry) => entry?.puzzle.link === game.puzzle.link;
  current = owners.get(game.lineage) ?? (listed(current) ? current : entries.find(listed));
  if (current) {
    owners.set(game.lineage, current);
    follow(current, game);
  }
  markCurrent();
});

byId("previous-level").onclick = () => open(current && entries[entries.indexOf(current) - 1]);
byId("next-level").onclick = () => open(entries[current ? entries.indexOf(current) + 1 : 0]);
byId("earlier-levels").onclick = () => showLevels(earlier);
addEventListener("storage", ({ key }) => {
  if (key !== KEY) return;
  entries = kept(); // another tab has changed them
  current = undefined;
  owners = new WeakMap();
  draw();
});
byId("close-levels").onclick = () => showLevels([]);
byId("download-levels").onclick = () => {
  const lines = entries.map((entry, index) => {
    const { body } = entry.puzzle.call("solve", entry.puzzle.lights);
    return `${JSON.stringify({ id: titleOf(entry, index), ...body })}\n`;
  });
  download("lightsout-levels.jsonl", new Blob(lines));
};
draw();
attempt(byId("levels-problem"), check);
