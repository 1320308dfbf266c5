// Opens the view that the link names.

import "./about.js";
import { setAddress } from "./address.js";
import { stopAsking } from "./answer.js";
import { messageOf } from "./api.js";
import { byId } from "./dom.js";
import "./generate.js";
import { gridView } from "./grid-view.js";
import { largeView } from "./large-view.js";
import { parseLink } from "./link.js";
import { locksView } from "./locks-view.js";
import "./paste.js";
import { referenceView } from "./reference-view.js";
import { ringView } from "./ring-view.js";
import { shapesView } from "./shapes-view.js";
import { chooseTool } from "./tools.js";

/**
 * Reads a link's fields, throwing if they are wrong, and returns the function that shows them.
 * @typedef {(fields: import("./link.js").Fields) => () => void} View
 */

/** @type {Map<string, View>} */
const VIEWS = new Map([
  ["grid", gridView],
  ["ring", ringView],
  ["shapes", shapesView],
  ["locks", locksView],
  ["large", largeView],
  ["api", referenceView],
]);

/** @param {string} view */
function switchTo(view) {
  for (const element of document.querySelectorAll("[data-views]")) {
    const views = element.getAttribute("data-views")?.split(" ");
    element.toggleAttribute("hidden", !views?.includes(view));
  }
  const tab = byId(`to-${view}`);
  document.querySelector(".masthead [aria-current]")?.removeAttribute("aria-current");
  tab.setAttribute("aria-current", "page");
  document.title = `${tab.textContent} · lightsout`;
}

/** @param {string} hash */
function readLink(hash) {
  const { view, fields } = parseLink(hash);
  const show = VIEWS.get(view)?.(fields);
  if (!show) throw new Error(`there is no view called “${view}”`);
  fields.refuseUnread();
  return { view, show, problem: "" };
}

/** @param {string} hash */
function readLinkOrDefault(hash) {
  try {
    return readLink(hash);
  } catch (error) {
    const problem = `That link could not be opened: ${messageOf(error)}. Here is another puzzle.`;
    return { ...readLink(""), problem };
  }
}

function followLink() {
  const hash = location.hash || (byId("to-grid").getAttribute("href") ?? "");
  const { view, show, problem } = readLinkOrDefault(hash);
  stopAsking();
  chooseTool("play");
  switchTo(view);
  show();
  byId("link-problem").textContent = problem;
  // A broken link stays in the address bar, where it can be mended.
  if (problem) setAddress({ link: hash });
}

// Unlike hashchange, this is heard between two levels with the same link.
addEventListener("popstate", followLink);
followLink();
