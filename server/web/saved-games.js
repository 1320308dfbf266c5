// The games on the last few levels played. Each belongs to one level, as it was then drawn.

import { Store } from "./memory.js";
import { buttonOf } from "./moves.js";

const MOST_GAMES = 100;

/**
 * @typedef {{ link: string, cells: unknown[] }} Puzzle what says which it is, and its buttons
 * @typedef {{ presses: number[], restarted: number[] }} Progress now, and before the last restart
 * @typedef {[link: string, presses: number[], level?: string, restarted?: number[]]} Saved
 */

/** @type {Progress} */
export const UNPLAYED = { presses: [], restarted: [] };

/** @type {(kept: { games: Saved[] }) => { games: Saved[] }} the latest last */
const read = ({ games }) => ({ games: games.map((game) => [...game]) });
export const gameStore = new Store("lightsout", read, { games: [] });
const games = () => gameStore.load().games;

/**
 * @param {Puzzle} puzzle
 * @param {unknown} presses
 * @returns {number[]}
 */
function playable({ cells }, presses) {
  /** @param {number} press */
  const isButton = (press) => Number.isInteger(press) && buttonOf(press) in cells;
  return Array.isArray(presses) && presses.every(isButton) ? presses : [];
}

/**
 * Release 1.1.0 saved a game with no level. It goes to the first level opened with its link.
 * @param {string} id
 * @param {Puzzle} puzzle
 * @returns {Progress | undefined}
 */
function claim(id, puzzle) {
  /** @param {Saved[]} all */
  const unclaimed = (all) => all.find(([link, , level]) => link === puzzle.link && !level);
  const game = unclaimed(games());
  if (!game) return undefined;
  gameStore.change(({ games }) => unclaimed(games)?.splice(2, 1, id));
  return { ...UNPLAYED, presses: playable(puzzle, game[1]) };
}

/**
 * The game that was left on a level.
 * @param {string} id
 * @param {Puzzle} puzzle
 * @returns {Progress}
 */
export function recallGame(id, puzzle) {
  const game = games().find(([link, , level]) => link === puzzle.link && level === id);
  if (!game) return claim(id, puzzle) ?? UNPLAYED;
  return { presses: playable(puzzle, game[1]), restarted: playable(puzzle, game[3]) };
}

/**
 * A link opens at the start, as if the last game on the same puzzle had been restarted.
 * @param {string} id
 * @param {Puzzle} puzzle
 * @returns {Progress}
 */
export function gameFromLink(id, puzzle) {
  const [, presses, , restarted] =
    games()
      .reverse()
      .find(([link]) => link === puzzle.link) ?? [];
  const last = playable(puzzle, presses?.length ? presses : restarted);
  return claim(id, puzzle) ?? { presses: [], restarted: last };
}

/**
 * @param {string} id
 * @param {Puzzle} puzzle
 * @param {Progress} progress
 */
export function rememberGame(id, { link }, { presses, restarted }) {
  /** @param {Saved[]} all */
  const updated = (all) => {
    const kept = all.filter(([, , level]) => level !== id);
    if (presses.length + restarted.length > 0) kept.push([link, presses, id, restarted]);
    return kept.slice(-MOST_GAMES);
  };
  const all = games();
  if (JSON.stringify(updated(all)) === JSON.stringify(all)) return;
  gameStore.change((kept) => (kept.games = updated(kept.games)), id);
}
