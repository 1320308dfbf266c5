// A lock's verdict, and the numbered steps that its player ticks off.

import { showVerdict } from "./answer.js";
import { byId, find, make, setText } from "./dom.js";
import { describeSolution, describeWin } from "./words.js";

/**
 * @typedef {import("./locks-game.js").LockGame} LockGame
 * @typedef {import("./locks-game.js").Route} Route
 * @typedef {{ move: number, start: number, end: number }} Run of one move, within a route
 */

const list = byId("lock-step-list");
const BLAME = {
  counts:
    "The counts are to blame: no numbers of presses reach the target, in any order. " +
    "Look for a light that you did not see move, a step with the wrong sign, " +
    "or a button that turns both ways.",
  stops:
    "The stops are to blame: it could be solved if the lights went round, but every order " +
    "runs one into its end. Check the number of positions, and where you began to count.",
};

/**
 * @param {LockGame} game
 * @param {Route} route
 * @returns {import("./words.js").Verdict}
 */
function verdictOf({ made, atStart }, { solution, moves, from }) {
  const { minimality, blame } = solution;
  if (!minimality) {
    const explanation = atStart?.solvable
      ? "There is no way on from here, though there was from the start. Undo, or restart."
      : BLAME[blame === "stops" ? blame : "counts"];
    return { tone: "impossible", headline: "No solution", explanation };
  }
  const left = moves.length - made.length;
  if (left > 0) {
    const lower_bound = Math.max(1, minimality.lower_bound - (made.length - from));
    const rest = { ...solution, press_count: left, minimality: { ...minimality, lower_bound } };
    return describeSolution(rest);
  }
  const least = atStart?.minimality?.proof ? atStart.minimality.lower_bound : undefined;
  const win = describeWin(made.length, undefined, least);
  return made.length ? win : { ...win, explanation: "Every light is where it must end." };
}

/** @type {(button: string) => import("./words.js").Verdict} */
const unfinished = (button) => ({
  tone: "none",
  headline: "Not finished yet",
  explanation:
    `Note what moved after ${button}. If a stop blocked it, begin again from a position ` +
    "where it is free, or describe the lock by ticking.",
});

/** @param {Route} route */
function runsOf({ moves, from }) {
  /** @type {Run[]} */
  const runs = [];
  for (let at = from; at < moves.length; at++) {
    const last = runs.at(-1);
    if (last?.move === moves[at]) last.end++;
    else runs.push({ move: moves[at], start: at, end: at + 1 });
  }
  return runs;
}

function emptyStep() {
  const tick = make("input", { type: "checkbox" });
  return make("li", {}, make("label", {}, tick, make("span"), make("small")));
}

/** @param {LockGame} game */
export function showSteps(game) {
  const { route, lock, made } = game;
  list.inert = !route; // The old steps stay meanwhile, so that the page keeps still.
  if (lock.unseenButton) showVerdict(unfinished(lock.unseenButton));
  if (!route) return;
  showVerdict(verdictOf(game, route));
  const runs = runsOf(route);
  const order = lock.notes.stops ? "in this order" : "in any order";
  const advice = `Make these ${order}${route.from ? ", from here" : ""}, and tick each off.`;
  setText(byId("lock-order"), runs.length ? advice : "None.");

  // Items are reused, so that a ticked one keeps the keyboard's focus.
  while (list.children.length > runs.length) list.lastElementChild?.remove();
  runs.forEach(({ move, start, end }, index) => {
    const item = list.children[index] ?? list.appendChild(emptyStep());
    const [times, done] = [end - start, made.length - start];
    const tick = find("input", HTMLInputElement, item);
    tick.checked = done >= times;
    tick.onchange = () => game.goTo(route.moves.slice(0, tick.checked ? end : start));
    item.ariaCurrent = done >= 0 && done < times ? "step" : null;
    setText(find("span", HTMLElement, item), lock.nameOf(move) + (times > 1 ? ` ×${times}` : ""));
    setText(find("small", HTMLElement, item), done > 0 && done < times ? `${done} done` : "");
  });
}
