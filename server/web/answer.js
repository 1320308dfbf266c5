// The answer card: a verdict, or the progress or failure of the one request that it waits for.

import { ApiError, messageOf, request } from "./api.js";
import { byId, find, make, setText } from "./dom.js";
import { showCall } from "./share.js";
import { grouped } from "./words.js";

/** How long the server looks for fewer presses, unless told otherwise. */
export const DEFAULT_SEARCH_MS = 2000;
/** Most answers come sooner than this, and then no progress bar flickers by. */
const TICK_MS = 200;
const MAX_DIGITS_SHOWN = 10;

/** @type {import("./words.js").Verdict} */
const SEARCHING = {
  tone: "none",
  headline: "Searching",
  explanation: "Looking for the fewest presses, and for proof.",
};

const card = byId("answer");
const progress = byId("progress");
const bar = find("progress", HTMLProgressElement, progress);
const retry = byId("retry");

/** @type {AbortController | undefined} */
let pending;
let ticker = 0;

/** @param {import("./api.js").Count} count */
function countNodes({ decimal, power }) {
  if (decimal && decimal.length <= MAX_DIGITS_SHOWN) return [grouped(BigInt(decimal))];
  return power.split("*").flatMap((factor, index) => {
    const [prime, exponent] = factor.split("^");
    const spoken = make("span", { class: "spoken" }, " to the power ");
    return [index ? ` × ${prime}` : prime, spoken, make("sup", {}, grouped(BigInt(exponent)))];
  });
}

/** @param {import("./api.js").Solution<unknown>} solution */
function facts({ solutions, reachable_states, nullity }) {
  /** @type {(term: string, value: (Node | string)[]) => HTMLElement} */
  const fact = (term, value) => make("div", {}, make("dt", {}, term), make("dd", {}, ...value));
  return [
    fact("Solutions", countNodes(solutions)),
    fact("Solvable boards", countNodes(reachable_states)),
    ...(nullity === null ? [] : [fact("Nullity", [grouped(nullity)])]),
  ];
}

/**
 * @param {import("./words.js").Verdict} verdict
 * @param {import("./api.js").Solution<unknown>} [solution] for its counts
 */
export function showVerdict({ tone, headline, explanation }, solution) {
  card.dataset.tone = tone;
  setText(byId("headline"), headline);
  setText(byId("explanation"), explanation);
  byId("facts").replaceChildren(...(solution ? facts(solution) : []));
}

/** Drops the request in flight, if any, with all trace of it. */
export function stopAsking() {
  pending?.abort();
  clearInterval(ticker);
  progress.hidden = retry.hidden = true;
  card.dataset.busy = "false";
  setText(byId("problem"), "");
}

/**
 * @param {string} headline
 * @param {string} [problem]
 */
function giveUp(headline, problem = "") {
  const hadFocus = progress.contains(document.activeElement);
  stopAsking();
  showVerdict({ tone: "none", headline, explanation: "" });
  setText(byId("problem"), problem);
  retry.hidden = false;
  if (hadFocus) retry.focus();
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function offerRetry(label, action) {
  setText(retry, label);
  retry.onclick = action;
}

/** @param {number} searchMs */
function startProgress(searchMs) {
  const start = performance.now();
  card.dataset.busy = "true";
  ticker = setInterval(() => {
    const elapsed = performance.now() - start;
    if (progress.hidden) showVerdict(SEARCHING);
    progress.hidden = false;
    if (elapsed < searchMs) bar.value = elapsed / searchMs;
    else bar.removeAttribute("value");
    setText(byId("elapsed"), `${(elapsed / 1000).toFixed(1)} s`);
  }, TICK_MS);
}

/** @param {import("./api.js").Progress} news */
function showProgress({ press_count, lower_bound }) {
  if (press_count === null || lower_bound === null) return;
  const explanation = `The best so far has ${grouped(press_count)} presses. None has under ${grouped(lower_bound)}.`;
  progress.hidden = false;
  showVerdict({ ...SEARCHING, explanation });
}

/**
 * Sends a request in place of any earlier one, whose reply is then never delivered.
 * @template Reply
 * @param {import("./api.js").Call} call
 * @param {(reply: Reply) => void} deliver
 * @param {number} [searchMs]
 * @returns {Promise<unknown>} the error, if the request failed
 */
export async function ask(call, deliver, searchMs = DEFAULT_SEARCH_MS) {
  stopAsking();
  const { signal } = (pending = new AbortController());
  offerRetry("Try again", () => ask(call, deliver, searchMs));
  showCall(call);
  startProgress(searchMs);
  try {
    const { path, body } = call;
    const watched = path.endsWith("/solve") && typeof body === "object";
    const sent = watched ? { path, body: { ...body, progress: true } } : call;
    const reply = await request(sent, signal, (news) => signal.aborted || showProgress(news));
    if (signal.aborted) return;
    pending = undefined;
    stopAsking();
    deliver(reply);
  } catch (error) {
    if (signal.aborted) return;
    const unreachable = error instanceof ApiError && error.code === "not_reached";
    giveUp(unreachable ? "No such puzzle" : "No answer", messageOf(error));
    return error;
  }
}

byId("cancel").addEventListener("click", () => giveUp("Cancelled"));
