// The curl line and the link, and the buttons that copy them.

import { curlLine } from "./api.js";
import { byId } from "./dom.js";
import { parseLink } from "./link.js";
import { recall, remember } from "./memory.js";

const copied = byId("copied");
const KEY = "lightsout-views";

/** The last link of each view. */
const lastLinks = () =>
  new Map(
    recall(KEY, ({ links }) =>
      links.map((/** @type {string} */ link) => [parseLink(link).view, link]),
    ),
  );

for (const [view, link] of lastLinks())
  document.getElementById(`to-${view}`)?.setAttribute("href", link);

/** @param {import("./api.js").Call} call */
export function showCall(call) {
  byId("curl").textContent = curlLine(call);
  copied.textContent = "";
}

/**
 * Puts a link in the address bar, and in its tab so that it is still there on coming back.
 * @param {string} link
 */
export function showLink(link) {
  history.replaceState(null, "", link);
  const { view } = parseLink(link);
  byId(`to-${view}`).setAttribute("href", link);
  remember(KEY, { links: [...lastLinks().set(view, link).values()] });
  byId("link").textContent = location.href;
  byId("link-problem").textContent = "";
}

/**
 * @param {HTMLElement} source
 * @param {HTMLElement} status
 */
export async function copy(source, status) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    status.textContent = "Copied.";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    getSelection()?.selectAllChildren(source);
    status.textContent = "The text is selected, ready for you to copy.";
  }
}

for (const name of ["curl", "link"]) {
  byId(`copy-${name}`).addEventListener("click", () => copy(byId(name), copied));
}
