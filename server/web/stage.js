// The one model that the playable views share: each view's desk, and which game is on show.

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

function show(unbidden = false) {
  const { puzzle } = desk.game;
  emptyStage(false);
  showLink(puzzle.link);
  for (const watcher of levelWatchers) watcher(puzzle);
  desk.game.refresh(unbidden);
}

/**
 * Shows a level, with any game that was left on it.
 * @param {Puzzle} level
 */
export function resume(level) {
  desk = desks[level.shape.view];
  desk.resume(level);
  show(true);
}

/**
 * Shows an edit of the level.
 * @param {Puzzle} level
 */
export function play(level) {
  desk.edit(level);
  show();
}

/**
 * Goes to another level altogether. Back returns to the old one.
 * @param {Puzzle} level
 * @param {"replace" | "resume"} [how]
 */
export function playNew(level, how = "replace") {
  history.pushState(null, "");
  chooseTool("play");
  desk[how](level);
  show();
  byId("board").scrollIntoView({ block: "nearest" });
}

export function undoEdit() {
  desk.undo();
  show();
}
