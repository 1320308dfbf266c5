// The one owner of the list of levels. Every change reads what is stored, alters levels by their
// ids and writes it back, so that tabs do not undo each other's work.

import { gridFromLink } from "./grid.js";
import { parseLink } from "./link.js";
import { Store, newId } from "./memory.js";

const KEY = "lightsout-levels";
const MOST_EARLIER = 10;
const MOST_REMOVED = 50;

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {Puzzle} puzzle
 * @property {number | null} [presses] the fewest found; null if it cannot be solved
 *
 * @typedef {Omit<Entry, "puzzle"> & { puzzle: string }} Saved with a link for its puzzle
 * @typedef {{ levels: Saved[], removed: { level: Saved, at: number }[] }} List
 * @typedef {List & { earlier: List[] }} Shelf with the lists that were replaced, the latest first
 */

/** @type {(() => void)[]} */
const watchers = [];
/** @type {Map<string, Puzzle | undefined>} by link */
let puzzles = new Map();

/**
 * Release 1.1.0 saved no ids. Until the list is next saved, every tab makes the same ones.
 * @param {Shelf} kept
 * @returns {Shelf}
 */
function migrate({ levels, removed = [], earlier = [] }) {
  return {
    levels: levels.map((level, index) => ({ ...level, id: level.id ?? `level-${index}` })),
    removed: [...removed],
    earlier: earlier.map((list) => ({ levels: [...list.levels], removed: [...list.removed] })),
  };
}

export const listStore = new Store(KEY, migrate, { levels: [], removed: [], earlier: [] });
const load = () => listStore.load();

/** @param {string} link */
function puzzleOf(link) {
  try {
    const { view, fields } = parseLink(link);
    const puzzle = gridFromLink(fields);
    fields.refuseUnread();
    return link && view === "grid" ? puzzle : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A level that cannot be read is left out here, and stays in storage.
 * @param {Shelf} shelf
 */
function survey({ levels, removed, earlier }) {
  puzzles = new Map(levels.map(({ puzzle: link }) => [link, puzzles.get(link) ?? puzzleOf(link)]));
  /** @type {Entry[]} */
  const entries = levels.flatMap((level) => {
    const puzzle = puzzles.get(level.puzzle);
    return puzzle ? { ...level, puzzle } : [];
  });
  const unreadable = levels.length - entries.length;
  return { entries, unreadable, removed: removed.length, earlier: earlier.length };
}

let latest = survey(load());

/** @param {Shelf} shelf */
function publish(shelf) {
  latest = survey(shelf);
  for (const watcher of watchers) watcher();
}

/** @param {(shelf: Shelf) => void} alter gives the same ids each time that it is called */
const change = (alter) => publish(listStore.change(alter));

/** @type {(levels: Saved[], id: string | undefined) => number} */
const placeOf = (levels, id) => levels.findIndex((level) => level.id === id);

/** @param {Entry} entry */
function toSaved(entry) {
  puzzles.set(entry.puzzle.link, entry.puzzle);
  return { ...entry, puzzle: entry.puzzle.link };
}

/** @type {(shelf: Shelf) => List[]} */
const worthKeeping = ({ levels, removed }) =>
  levels.length + removed.length > 0 ? [{ levels, removed }] : [];

/** The levels, and counts of what else is kept. */
export const savedList = () => latest;

/** @param {string | undefined} id */
export const listed = (id) => latest.entries.find((entry) => entry.id === id);

/** @param {() => void} watcher called after a change, in this tab or another */
export const onList = (watcher) => watchers.push(watcher);

/** @param {Omit<Entry, "id">[]} levels */
export function replaceList(levels) {
  const fresh = levels.map((level) => toSaved({ ...level, id: newId() }));
  change((shelf) => {
    shelf.earlier = [...worthKeeping(shelf), ...shelf.earlier].slice(0, MOST_EARLIER);
    shelf.levels = structuredClone(fresh);
    shelf.removed = [];
  });
}

/** The list on show goes to the back, so that each comes round in turn. */
export function bringBackList() {
  change((shelf) => {
    const [list, ...earlier] = [...shelf.earlier, ...worthKeeping(shelf)];
    Object.assign(shelf, list, { earlier });
  });
}

export const forgetEarlierLists = () => change((shelf) => (shelf.earlier = []));

/**
 * @param {Entry} entry
 * @param {string} [after] the id of the level that it follows, if not the last
 */
export function addLevel(entry, after) {
  change(({ levels }) => levels.splice(placeOf(levels, after) + 1 || Infinity, 0, toSaved(entry)));
}

/**
 * Before an edit is saved, another tab may have removed its level or replaced its list.
 * @param {string} id
 * @param {Partial<Saved>} fields
 */
function amend(id, fields) {
  change((shelf) => {
    const all = [shelf, ...shelf.earlier].flatMap(({ levels, removed }) => [
      ...levels,
      ...removed.map(({ level }) => level),
    ]);
    Object.assign(all[placeOf(all, id)] ?? {}, fields);
  });
}

/** @type {(id: string, title: string) => void} */
export const renameLevel = (id, title) => amend(id, { title });

/**
 * @param {string} id
 * @param {Puzzle} puzzle
 */
export function redrawLevel(id, { link }) {
  const entry = listed(id);
  if (entry && entry.puzzle.link !== link) amend(id, { puzzle: link, presses: undefined });
}

/** @param {Omit<Entry, "title">[]} verdicts each passed over if its level has been edited since */
export function noteVerdicts(verdicts) {
  change(({ levels }) => {
    for (const { id, puzzle, presses } of verdicts) {
      const level = levels[placeOf(levels, id)];
      if (level && puzzles.get(level.puzzle)?.link === puzzle.link) level.presses = presses;
    }
  });
}

/**
 * @param {string} id
 * @param {string} other the id of the level whose place it takes
 */
export function moveLevel(id, other) {
  change(({ levels }) => {
    const [from, to] = [placeOf(levels, id), placeOf(levels, other)];
    if (from >= 0 && to >= 0) levels.splice(to, 0, ...levels.splice(from, 1));
  });
}

/** @param {string} id */
export function removeLevel(id) {
  change((shelf) => {
    const at = placeOf(shelf.levels, id);
    if (at < 0) return;
    const [level] = shelf.levels.splice(at, 1);
    shelf.removed = [...shelf.removed, { level, at }].slice(-MOST_REMOVED);
  });
}

/** @returns {string | undefined} the id of the level last removed, which is back in its place */
export function restoreLevel() {
  const last = load().removed.at(-1)?.level;
  if (!last) return undefined;
  const id = listed(last.id) ? newId() : last.id;
  change(({ levels, removed }) => {
    const index = removed.map(({ level }) => level.id).lastIndexOf(last.id);
    if (index < 0) return;
    const [{ level, at }] = removed.splice(index, 1);
    levels.splice(at, 0, { ...level, id });
  });
  return id;
}

addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && publish(load()));
// A page that was asleep in the browser's history has heard nothing.
addEventListener("pageshow", ({ persisted }) => persisted && publish(load()));
