// The curl line and the link, and the buttons that copy them.

import { curlLine } from "./api.js";
import { byId } from "./dom.js";
import { formatLink } from "./link.js";

const copied = byId("copied");

/** @param {import("./api.js").Call} call */
export function showCall(call) {
  byId("curl").textContent = curlLine(call);
  copied.textContent = "";
}

/**
 * Puts the puzzle in the address bar, and in its tab so that it is still there on coming back.
 * @param {string} view
 * @param {import("./link.js").LinkValues} values
 */
export function showLink(view, values) {
  const hash = formatLink(view, values);
  history.replaceState(null, "", hash);
  byId(`to-${view}`).setAttribute("href", hash);
  byId("link").textContent = location.href;
}

/** @param {HTMLElement} source */
async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    copied.textContent = "Copied.";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    getSelection()?.selectAllChildren(source);
    copied.textContent = "The text is selected, ready for you to copy.";
  }
}

for (const name of ["curl", "link"]) {
  byId(`copy-${name}`).addEventListener("click", () => copy(byId(name)));
}
