// What the browser keeps: the presses on the last few levels, and the list of levels. The page
// works without either.

const VERSION = 1;
const MOST_GAMES = 100;

/**
 * @template T
 * @param {string} key
 * @param {(kept: any) => T[]} read throws if what was kept has the wrong form
 */
export function recall(key, read) {
  try {
    const kept = JSON.parse(localStorage.getItem(key) ?? "");
    return kept.version === VERSION ? read(kept) : [];
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {object} fields
 */
export function remember(key, fields) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...fields }));
  } catch {
    // Storage is full or forbidden.
  }
}

/** @type {Map<string, number[]>} for as long as the page is open, whatever storage does */
const played = new Map();

/** @returns {[string, unknown][]} each level's link and its presses, the latest last */
const games = () => recall("lightsout", (kept) => [...new Map(kept.games)]);

/**
 * @param {import("./puzzle.js").Puzzle} level
 * @returns {number[]}
 */
export function recallGame({ link, cells }) {
  const presses = played.get(link) ?? new Map(games()).get(link);
  /** @param {number} press */
  const isButton = (press) => Number.isInteger(press) && press in cells;
  return Array.isArray(presses) && presses.every(isButton) ? presses : [];
}

/**
 * @param {string} link
 * @param {number[]} presses
 */
export function rememberGame(link, presses) {
  played.set(link, presses);
  const kept = games().filter(([other]) => other !== link);
  if (presses.length > 0) kept.push([link, presses]);
  remember("lightsout", { games: kept.slice(-MOST_GAMES) });
}
