// An example in the API reference, to edit, run and copy.

import { curlLine, send } from "./api.js";
import { make } from "./dom.js";
import { laidOut } from "./json.js";
import { attempt, stopWaiting } from "./retry.js";
import { copy } from "./share.js";

const MAX_REPLY_SHOWN = 20_000;
const MOST_ROWS = 14;

/** @typedef {import("./api.js").Call} Call */

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function replyText(call, signal) {
  const response = await send(call, signal);
  const whole = await response.text();
  signal.throwIfAborted();
  const start = whole.slice(0, MAX_REPLY_SHOWN);
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const more = whole.length > start.length ? "\n… The rest is left out." : "";
  return `HTTP ${response.status}\n${isJson ? laidOut(start) : start}${more}`;
}

/** Line ends mean nothing in JSON, and make a curl line hard to paste. */
const onOneLine = (text = "") =>
  /^(\[\s*)?\{\n\s*"\w+":/.test(text) ? text.replace(/\n\s*/g, " ") : text;

/**
 * The controls that run a call, show that it is running, and cancel it.
 * @param {() => Call} current
 */
function runner(current) {
  const run = make("button", { class: "primary" }, "Run");
  const cancel = make("button", { type: "button", class: "cancel", hidden: "" }, "Cancel");
  const bar = make("progress", { "aria-label": "Running", hidden: "" });
  const status = make("span", { role: "status" });
  const problem = make("p", { class: "problem", role: "alert" });
  const reply = make("pre", { class: "reply", role: "status", tabindex: "0" });
  /** @type {AbortController | undefined} */
  let pending;

  function stop(words = "") {
    pending?.abort();
    stopWaiting(problem);
    if (document.activeElement === cancel) run.focus();
    cancel.hidden = bar.hidden = true;
    problem.textContent = reply.textContent = "";
    status.textContent = words;
  }

  async function start() {
    stop("Running…");
    const { signal } = (pending = new AbortController());
    cancel.hidden = bar.hidden = false;
    addEventListener("hashchange", () => stop("Cancelled."), { signal });
    reply.textContent = await replyText(current(), signal).finally(() => signal.aborted || stop());
  }

  cancel.onclick = () => stop("Cancelled.");
  return { run, cancel, bar, status, problem, reply, stop, start: () => attempt(problem, start) };
}

/**
 * @param {Call} call whose path starts with ./
 * @param {string} [summary]
 */
export function example({ path, body }, summary = "") {
  const plain = { spellcheck: "false", autocapitalize: "off" };
  const url = make("input", { type: "text", value: path.slice(1), ...plain });
  const text = typeof body === "object" ? laidOut(JSON.stringify(body)) : body;
  const rows = String(Math.min(MOST_ROWS, (text ?? "").split("\n").length + 1));
  const editor = make("textarea", { rows, ...plain }, text ?? "");
  // Whatever is typed, the path stays on this server.
  const edited = (typed = editor.value) => ({
    path: `./${url.value.replace(/^\/+/, "")}`,
    body: text && typed,
  });
  const line = () => curlLine(edited(onOneLine(editor.value)));
  const curl = make("pre", { class: "curl", tabindex: "0" }, line());
  const copier = make("button", { type: "button" }, "Copy curl");
  const { run, cancel, bar, status, problem, reply, start, stop } = runner(edited);
  const form = make(
    "form",
    { class: "example" },
    make("p", {}, summary),
    make("label", {}, "Path", url),
    ...(text === undefined ? [] : [make("label", {}, "Body", editor)]),
    curl,
    make("div", {}, run, copier, cancel, bar, status),
    problem,
    reply,
  );
  form.oninput = () => {
    stop();
    curl.textContent = line();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  copier.onclick = () => copy(curl, status);
  return form;
}
