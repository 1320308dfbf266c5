// The presses made on the last few levels, kept in the browser. The page works without them.

const KEY = "lightsout";
const VERSION = 1;
const MOST_GAMES = 20;

/** @returns {[string, unknown][]} each level's link and its presses, the latest last */
function games() {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "");
    return kept.version === VERSION ? [...new Map(kept.games)] : [];
  } catch {
    return [];
  }
}

/**
 * @param {string} link
 * @param {number} buttons
 * @returns {number[]}
 */
export function recall(link, buttons) {
  const presses = new Map(games()).get(link);
  /** @param {number} press */
  const isButton = (press) => Number.isInteger(press) && press >= 0 && press < buttons;
  return Array.isArray(presses) && presses.every(isButton) ? presses : [];
}

/**
 * @param {string} link
 * @param {number[]} presses
 */
export function remember(link, presses) {
  const kept = games().filter(([other]) => other !== link);
  if (presses.length > 0) kept.push([link, presses]);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, games: kept.slice(-MOST_GAMES) }));
  } catch {
    // Storage is full or forbidden.
  }
}
