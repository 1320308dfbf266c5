// An example in the API reference, to edit, run and copy.

import { curlLine, messageOf, send } from "./api.js";
import { make } from "./dom.js";
import { laidOut } from "./json.js";
import { copy } from "./share.js";

const MAX_REPLY_SHOWN = 20_000;
const MOST_ROWS = 14;

/** @typedef {import("./api.js").Call} Call */

/** @param {Call} call */
async function replyText(call) {
  const response = await send(call);
  const whole = await response.text();
  const start = whole.slice(0, MAX_REPLY_SHOWN);
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const more = whole.length > start.length ? "\n… The rest is left out." : "";
  return `HTTP ${response.status}\n${isJson ? laidOut(start) : start}${more}`;
}

/** Line ends mean nothing in a request object, and make a curl line hard to paste. */
const onOneLine = (text = "") => (text.startsWith("{\n") ? text.replace(/\n\s*/g, " ") : text);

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
  const curl = make("pre", { class: "curl", tabindex: "0" });
  const reply = make("pre", { class: "reply", role: "status", tabindex: "0" });
  const status = make("span", { role: "status" });
  const [run, copier] = [
    make("button", { class: "primary" }, "Run"),
    make("button", { type: "button" }, "Copy curl"),
  ];
  const form = make(
    "form",
    { class: "example" },
    make("p", {}, summary),
    make("label", {}, "Path", url),
    ...(text === undefined ? [] : [make("label", {}, "Body", editor)]),
    curl,
    make("div", {}, run, copier, status),
    reply,
  );
  // Whatever is typed, the path stays on this server.
  const edited = () => ({
    path: `./${url.value.replace(/^\/+/, "")}`,
    body: text && onOneLine(editor.value),
  });
  let latest = 0;
  form.oninput = () => {
    latest++;
    curl.textContent = curlLine(edited());
    reply.textContent = status.textContent = "";
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const mine = ++latest;
    const shown = await replyText({ ...edited(), body: text && editor.value }).catch(messageOf);
    if (mine === latest) reply.textContent = shown;
  };
  copier.onclick = () => copy(curl, status);
  curl.textContent = curlLine(edited());
  return form;
}
