// The answer card: a verdict, or the progress or failure of the one request that it waits for.

import { ApiError, messageOf, request } from "./api.js";
import { byId, find, make, setText } from "./dom.js";
import { awaitRecovery, stopWaiting } from "./retry.js";
import { describeCancelled, describeRefusal, grouped } from "./words.js";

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
const gap = byId("gap");
const retry = byId("retry");

/** @type {AbortController | undefined} */
let pending;
let ticker = 0;
/** @type {import("./api.js").Progress | undefined} the best so far, of the request in flight */
let latest;
/** @type {Map<string, typeof latest>} how far each got, by its call as JSON */
const cancelled = new Map();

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
function facts({ solutions, reachable_states }) {
  /** @type {(term: string, value: (Node | string)[]) => HTMLElement} */
  const fact = (term, value) => make("div", {}, make("dt", {}, term), make("dd", {}, ...value));
  return [
    fact("Solutions", countNodes(solutions)),
    fact("Solvable boards", countNodes(reachable_states)),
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
  stopWaiting(card);
  latest = undefined;
  progress.hidden = gap.hidden = retry.hidden = true;
  byId("repair").hidden = true;
  card.dataset.busy = "false";
  setText(byId("problem"), "");
}

/**
 * @typedef {{ label: string, action: () => void }} Offer
 * @typedef {import("./api.js").Problem} Problem
 */

/**
 * @param {import("./words.js").Verdict} verdict
 * @param {Offer} [offer]
 */
function giveUp(verdict, offer) {
  const hadFocus = card.contains(document.activeElement);
  stopAsking();
  showVerdict(verdict);
  if (!offer) return;
  setText(retry, offer.label);
  retry.onclick = offer.action;
  retry.hidden = false;
  if (hadFocus) retry.focus();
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
function showGap(news) {
  const { press_count, lower_bound } = news;
  if (!press_count || lower_bound === null) return;
  latest = news;
  gap.hidden = false;
  setText(byId("bound"), grouped(lower_bound));
  setText(byId("best"), grouped(press_count));
  find("meter", HTMLMeterElement, gap).value = lower_bound / press_count;
}

/**
 * @param {import("./api.js").Call} call
 * @param {AbortSignal} signal
 */
function watch({ path, body }, signal) {
  if (!path.endsWith("/solve") || typeof body !== "object") return request({ path, body }, signal);
  // With costs the bound is a cost, and cannot be set against a count.
  const counts = !("costs" in body && body.costs);
  const watched = { path, body: { ...body, explain: true, progress: true } };
  return request(watched, signal, (news) => counts && !signal.aborted && showGap(news));
}

/**
 * Sends a request in place of any earlier one, whose reply is then never delivered.
 * @param {import("./api.js").Call} call
 * @param {(reply: any) => void} deliver
 * @param {object} [options]
 * @param {number} [options.searchMs]
 * @param {boolean} [options.unbidden] so it is not sent if the player has cancelled it
 * @param {() => void} [options.again] what Try again does, if not to resend it
 * @param {(problem: Problem) => Offer | undefined} [options.instead] of a refused request
 */
export async function ask(call, deliver, options = {}) {
  const key = JSON.stringify(call);
  const resend = () => ask(call, deliver, { ...options, unbidden: false });
  const tryAgain = { label: "Try again", action: options.again ?? resend };
  /** @param {typeof latest} news */
  const cancel = (news) => {
    cancelled.set(key, news);
    giveUp(describeCancelled(news), tryAgain);
    if (news) showGap(news);
  };
  if (cancelled.has(key) && options.unbidden) return cancel(cancelled.get(key));
  cancelled.delete(key);
  stopAsking();
  const { signal } = (pending = new AbortController());
  byId("cancel").onclick = () => cancel(latest);
  startProgress(options.searchMs ?? DEFAULT_SEARCH_MS);
  try {
    const reply = await watch(call, signal);
    if (signal.aborted) return;
    pending = undefined;
    stopAsking();
    deliver(reply);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof ApiError && !error.outage) {
      giveUp(describeRefusal(error.problem), options.instead?.(error.problem));
    } else {
      giveUp({ tone: "none", headline: "No answer", explanation: "" }, tryAgain);
      setText(byId("problem"), messageOf(error));
      if (error instanceof ApiError) awaitRecovery(card, tryAgain.action);
    }
  }
}
