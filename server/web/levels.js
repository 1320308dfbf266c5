// The card that shows the list of levels: stepping through it, arranging it and downloading it.

import { request } from "./api.js";
import { byId, download, find, make, setText } from "./dom.js";
import { newId } from "./memory.js";
import { attempt } from "./retry.js";
import "./save-problem.js";
import * as saved from "./saved-levels.js";
import { currentLevel, onGame, playListed, reopen } from "./stage.js";
import { counted, presses } from "./words.js";

export const MAX_LEVELS = 1000;
/** Whether a level can be solved is known at once. This is for finding fewer presses. */
const SEARCH_MS = 10;

/** @typedef {import("./saved-levels.js").Entry} Entry */

const list = byId("level-list");
const name = find("#level-name", HTMLInputElement);
/** @type {string | undefined} of the level on show, which may not be in the list */
let shownId;

const entries = () => saved.savedList().entries;
const place = () => entries().findIndex(({ id }) => id === shownId);

/**
 * A level that is not in the list stands before its first.
 * @param {number} step
 * @returns {Entry | undefined}
 */
const neighbour = (step) => entries()[place() + step];

/** @type {(entry: Entry, index: number) => string} */
const titleOf = ({ title }, index) => title || `Level ${index + 1}`;

/** @param {Entry | undefined} entry */
const open = (entry) => entry && playListed(entry);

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
    { class: impossible ? "impossible" : "", title: titleOf(entry, index) },
    radio,
    make("b", {}, titleOf(entry, index)),
    make("span", {}, impossible ? "✕ no solution" : verdict),
  );
}

function summary() {
  const { entries, unreadable } = saved.savedList();
  const impossible = entries.filter((entry) => entry.presses === null).length;
  const parts = [
    place() < 0 ? counted(entries.length, "level") : `${place() + 1} of ${entries.length}`,
    impossible && `${impossible} with no solution`,
    unreadable && `${unreadable} more kept that this page cannot read`,
  ];
  return parts.filter(Boolean).join("; ");
}

function markCurrent() {
  const [at, entry] = [place(), saved.listed(shownId)];
  list.querySelectorAll("input").forEach((radio, index) => (radio.checked = index === at));
  setText(byId("levels-place"), summary());
  setText(byId("level-title"), entry?.title ?? "");
  setText(byId("add-level"), entry ? "Add a copy" : "Add this level");
  // What is being typed keeps its spaces.
  if (name.value.trim() !== entry?.title) name.value = entry?.title ?? "";
  name.placeholder = entry ? titleOf(entry, at) : "";
  name.disabled = !entry;
  const able = {
    "previous-level": neighbour(-1),
    "next-level": neighbour(1),
    "add-level": entries().length < MAX_LEVELS,
    "level-up": neighbour(-1),
    "level-down": entry && neighbour(1),
    "remove-level": entry,
  };
  for (const [id, can] of Object.entries(able)) byId(id).setAttribute("aria-disabled", `${!can}`);
}

function draw() {
  const { earlier, removed, unreadable } = saved.savedList();
  byId("earlier-levels").hidden = earlier === 0;
  byId("restore-level").hidden = removed === 0;
  byId("levels").classList.toggle(
    "unused",
    entries().length + earlier + removed + unreadable === 0,
  );
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...entries().map(chip));
  markCurrent();
  if (hadFocus) [...list.querySelectorAll("input")].find((radio) => radio.checked)?.focus();
}

async function check() {
  const unchecked = entries().filter(({ presses }) => presses === undefined);
  if (unchecked.length === 0) return;
  const more = { time_limit_ms: SEARCH_MS, format: "strings" };
  const body = unchecked.map(({ puzzle }) => puzzle.call("solve", puzzle.lights, more).body);
  const { results } = await request({ path: "v1/grid/solve?many=true", body });
  const found = unchecked.map((entry, i) => ({ ...entry, presses: results[i].body.press_count }));
  // A full search that has ended meanwhile is the better one.
  saved.noteVerdicts(found.filter(({ id }) => saved.listed(id)?.presses === undefined));
}

function openList() {
  open(entries()[0]);
  attempt(byId("levels-problem"), check);
}

/** @param {Omit<Entry, "id">[]} levels */
export function showLevels(levels) {
  saved.replaceList(levels);
  openList();
}

function add() {
  const { id, game } = currentLevel();
  const original = saved.listed(id);
  const entry = {
    id: original ? newId() : id,
    title: original?.title ? `${original.title} (copy)` : "",
    puzzle: game.puzzle,
    presses: game.start.solution?.press_count,
  };
  saved.addLevel(entry, id);
  open(entry);
}

/** @param {number} step */
function move(step) {
  const other = neighbour(step);
  if (other) saved.moveLevel(currentLevel().id, other.id);
}

function remove() {
  const next = neighbour(1) ?? neighbour(-1);
  saved.removeLevel(currentLevel().id);
  open(next);
}

function downloadList() {
  const lines = entries().map((entry, index) => {
    const { body } = entry.puzzle.call("solve", entry.puzzle.lights);
    return `${JSON.stringify({ id: titleOf(entry, index), ...body })}\n`;
  });
  download("lightsout-levels.jsonl", new Blob(lines));
}

const ACTIONS = {
  "previous-level": () => open(neighbour(-1)),
  "next-level": () => open(neighbour(1)),
  "download-levels": downloadList,
  "close-levels": () => showLevels([]),
  "earlier-levels"() {
    saved.bringBackList();
    openList();
  },
  "add-level": add,
  "level-up": () => move(-1),
  "level-down": () => move(1),
  "remove-level": remove,
  "restore-level": () => open(saved.listed(saved.restoreLevel())),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).onclick = () => byId(id).getAttribute("aria-disabled") === "true" || action();
}
name.oninput = () => saved.renameLevel(currentLevel().id, name.value.trim());

onGame(({ levelId, puzzle, start }) => {
  shownId = levelId;
  const [entry, presses] = [saved.listed(levelId), start.solution?.press_count];
  if (entry && presses !== undefined && presses !== entry.presses) {
    saved.noteVerdicts([{ id: levelId, puzzle, presses }]);
  }
  markCurrent();
});

saved.onList(() => {
  draw();
  const entry = saved.listed(shownId);
  // Another tab has edited the level on show.
  const stale = entry && entry.puzzle.link !== currentLevel().game.puzzle.link;
  if (stale && list.offsetParent) reopen();
});

draw();
attempt(byId("levels-problem"), check);
