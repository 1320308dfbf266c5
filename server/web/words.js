// The server's answers in plain words.

/**
 * @typedef {object} Verdict
 * @property {"proved" | "unproved" | "impossible" | "none"} tone
 * @property {string} headline
 * @property {string} explanation
 */

/** @param {number | bigint} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} count */
export const presses = (count) => `${grouped(count)} ${count === 1 ? "press" : "presses"}`;

/** @type {Record<string, string>} */
const PROOFS = {
  unique: "Proved shortest: there is no other solution.",
  closed_form: "Proved shortest, by a formula for this kind of puzzle.",
  search: "Proved shortest: a search ruled out every solution with fewer presses.",
};

/**
 * @param {import("./api.js").Solution<unknown>} solution of a solvable puzzle
 * @returns {Verdict}
 */
export function describeSolution({ press_count, minimality }) {
  const headline = `Solvable in ${presses(press_count ?? 0)}`;
  if (minimality?.proof) return { tone: "proved", headline, explanation: PROOFS[minimality.proof] };
  const bound = presses(minimality?.lower_bound ?? 0);
  const explanation = `Not proved shortest: this is the best found in the time allowed. No solution has fewer than ${bound}.`;
  return { tone: "unproved", headline, explanation };
}

/**
 * @param {number} made presses by the player
 * @param {number | undefined} fewest for the starting board, if proved
 * @returns {Verdict}
 */
export function describeWin(made, fewest) {
  if (made === 0) {
    const explanation = "The board matches its target. Draw on it, or ask for a new puzzle.";
    return { tone: "proved", headline: "Nothing to press", explanation };
  }
  let explanation = "The board matches its target.";
  if (fewest === made) explanation = "Perfect: it cannot be done in fewer.";
  else if (fewest !== undefined) explanation = `It can be done in ${fewest}. Restart to try again.`;
  return { tone: "proved", headline: `Solved in ${presses(made)}`, explanation };
}

/**
 * @param {number[] | undefined} weights the certificate
 * @param {number[]} lights
 * @param {number[] | undefined} goal
 * @param {number} states
 * @returns {Verdict}
 */
export function describeImpossible(weights, lights, goal, states) {
  let explanation = "Whichever value you aim for, no presses bring every light to it.";
  if (weights && goal) {
    /** @param {number[]} board */
    const sum = (board) => board.reduce((total, value, i) => total + value * weights[i], 0);
    const wrong = lights.filter((value, i) => weights[i] && value !== goal[i]).length;
    explanation =
      states === 2
        ? `Every press flips an even number of the lights marked ◇, but an odd number of them (${wrong}) must change.`
        : `Add up the lights marked ◇, each times its weight. No press changes that sum modulo ${states}. It is ${sum(lights) % states}, and the target needs ${sum(goal) % states}.`;
  }
  return { tone: "impossible", headline: "No solution", explanation };
}

/**
 * @typedef {object} RingAnalysis
 * @property {number} n
 * @property {number} k
 * @property {{ solvable: boolean, min_presses: number | null }} all_on
 * @property {{ solves: boolean, minimal: boolean }} press_all
 */

/** @param {RingAnalysis} analysis */
export function describePressAll({ all_on, press_all }) {
  if (press_all.minimal)
    return "Pressing every button once lights the ring, and is the shortest way.";
  if (all_on.min_presses === null) return "No presses at all can light this ring from all off.";
  const best = `the shortest way takes ${presses(all_on.min_presses)}`;
  return press_all.solves
    ? `Pressing every button once lights the ring, but ${best}.`
    : `Pressing every button once does not light the ring; ${best}.`;
}
