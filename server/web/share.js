// The curl line and the link, and the buttons that copy them.

import { fullAddress, keepPlace, setAddress } from "./address.js";
import { curlLine } from "./api.js";
import { byId } from "./dom.js";

const copied = byId("copied");

/** @param {import("./api.js").Call} call */
export function showCall(call) {
  byId("curl").textContent = curlLine(call);
  copied.textContent = "";
}

/**
 * Puts a link in the address bar, and in its tab so that it is still there on coming back.
 * @param {string} link
 * @param {string} [level] the id of the level that has it
 * @param {boolean} [push] so that Back returns to the link before
 */
export function showLink(link, level, push) {
  setAddress({ link, level }, push);
  keepPlace({ link, level });
  byId("link").textContent = fullAddress(link);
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
