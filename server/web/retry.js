// Recovery from an outage. Each part of the page that failed waits here, and all of them try again
// together: when the player asks any one to, or as soon as any call succeeds.

import { ApiError, messageOf, solver } from "./api.js";
import { make } from "./dom.js";

/** @type {Map<HTMLElement, () => void>} */
const waiting = new Map();

/**
 * @param {HTMLElement} part that shows an outage
 * @param {() => void} again
 */
export const awaitRecovery = (part, again) => waiting.set(part, again);

/** @param {HTMLElement} part that no longer needs what it failed to get */
export const stopWaiting = (part) => waiting.delete(part);

export function retryAll() {
  const actions = [...waiting.values()];
  waiting.clear();
  for (const again of actions) again();
}

solver.addEventListener("answer", retryAll);

/**
 * Loads a part of the page, and offers to try again after an outage.
 * @param {HTMLElement} problem where a failure is shown
 * @param {() => Promise<void>} load
 */
export async function attempt(problem, load) {
  stopWaiting(problem);
  problem.replaceChildren();
  try {
    await load();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    problem.replaceChildren(messageOf(error));
    if (!(error instanceof ApiError && error.outage)) return;
    const button = make("button", { type: "button" }, "Try again");
    button.onclick = retryAll;
    problem.append(button);
    awaitRecovery(problem, () => attempt(problem, load));
  }
}
