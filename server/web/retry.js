// Loads a part of the page. After an outage it offers to try again, and does so by itself as soon
// as the server is heard from.

import { ApiError, messageOf } from "./api.js";
import { make } from "./dom.js";

/** @type {Map<HTMLElement, () => void>} */
const waiting = new Map();

/**
 * @param {HTMLElement} problem where a failure is shown
 * @param {() => Promise<void>} load
 */
export async function attempt(problem, load) {
  waiting.delete(problem);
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
    waiting.set(problem, () => attempt(problem, load));
  }
}

export function retryAll() {
  for (const again of [...waiting.values()]) again();
}
