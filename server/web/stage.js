// The one model that the playable views share: each view's desk, and which game is on show.

import { addressedLevel } from "./address.js";
import { Desk } from "./desk.js";
import { byId } from "./dom.js";
import { showLink } from "./share.js";
import { chooseTool } from "./tools.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 */

/** @type {((level: Puzzle) => void)[]} */
const levelWatchers = [];
/** @type {((game: Game) => void)[]} */
const gameWatchers = [];
const changed = () => gameWatchers.forEach((watcher) => watcher(desk.game));
const desks = { grid: new Desk(changed), ring: new Desk(changed), shapes: new Desk(changed) };
let desk = desks.grid;

export const currentLevel = () => desk.level;
export const currentGame = () => desk.game;
export const currentPuzzle = () => desk.game.puzzle;
export const canUndoEdit = () => desk.canUndo;

/** @param {(level: Puzzle) => void} watcher */
export const onLevel = (watcher) => levelWatchers.push(watcher);

/** @param {(game: Game) => void} watcher called after each new level, press and answer */
export const onGame = (watcher) => gameWatchers.push(watcher);

/** While a view waits for its level, another's must not be played in its place. */
export function emptyStage(empty = true) {
  for (const id of ["stage", "settings", "share"]) byId(id).classList.toggle("waiting", empty);
}

function show({ unbidden = false, push = false } = {}) {
  const { puzzle } = desk.game;
  emptyStage(false);
  showLink(puzzle.link, desk.level.id, push);
  for (const watcher of levelWatchers) watcher(puzzle);
  desk.game.refresh(unbidden);
}

/**
 * Shows what the address names: a level that is returned to, with its game, or else a link.
 * @param {Puzzle} level
 */
export function resume(level) {
  desk = desks[level.shape.view];
  const id = addressedLevel();
  if (id) desk.resume(id, level);
  else desk.visit(level);
  show({ unbidden: true });
}

/** Shows the level as the list now has it. */
export function reopen() {
  desk.resume(desk.level.id, desk.game.puzzle);
  show({ unbidden: true });
}

/**
 * Shows an edit of the level.
 * @param {Puzzle} level
 */
export function play(level) {
  desk.level.edit(level);
  show();
}

/**
 * Shows the level with other settings.
 * @param {Puzzle} level
 */
export function adjust(level) {
  desk.level.adjust(level);
  show();
}

/** Back returns to the level before. */
function showAnother() {
  chooseTool("play");
  show({ push: true });
  byId("board").scrollIntoView({ block: "nearest" });
}

/**
 * Goes to a new level altogether.
 * @param {Puzzle} level
 */
export function playNew(level) {
  desk.replace(level);
  showAnother();
}

/** @param {import("./saved-levels.js").Entry} entry */
export function playListed({ id, puzzle }) {
  desk.resume(id, puzzle);
  showAnother();
}

export function undoEdit() {
  desk.undo();
  show();
}
