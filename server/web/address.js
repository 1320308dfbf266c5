// The address bar, the browser's history and the tabs of the views. Each holds a link, which says
// what a puzzle is, and beside it the id of the level that was on show.

import { byId } from "./dom.js";
import { parseLink } from "./link.js";
import { recall, remember } from "./memory.js";

const KEY = "lightsout-views";
const RETRY_MS = 500;

/** @typedef {{ link: string, level?: string }} Place */

/** @type {Place & { push: boolean } | undefined} what the browser has not taken yet */
let pending;
let timer = 0;
/** @type {HTMLAnchorElement | undefined} the tab that is being followed */
let followed;

/** @returns {Map<string, Place>} the last of each view */
function lastPlaces() {
  /** @param {{ links: string[], levels?: string[] }} kept */
  const read = ({ links, levels }) =>
    new Map(links.map((link, index) => [parseLink(link).view, { link, level: levels?.[index] }]));
  return recall(KEY, read) ?? new Map();
}

/** @param {Place} place */
function pointTab({ link, level }) {
  const tab = document.getElementById(`to-${parseLink(link).view}`);
  tab?.setAttribute("href", link);
  tab?.setAttribute("data-level", level ?? "");
}

/** @param {string} link */
export const fullAddress = (link) => new URL(link, location.href).href;

/** @param {Place} place */
const isShown = ({ link, level }) =>
  location.href === fullAddress(link) && history.state?.level === level;

/** Browsers limit these calls: Safari throws after 100 in 10 seconds, and Chromium ignores them. */
function flush() {
  clearTimeout(timer);
  if (!pending) return;
  const { link, level, push } = pending;
  try {
    if (!isShown(pending)) history[push ? "pushState" : "replaceState"]({ level }, "", link);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  if (isShown(pending)) pending = undefined;
  else timer = setTimeout(flush, RETRY_MS);
}

/**
 * @param {Place} place
 * @param {boolean} [push] so that Back returns to the place before
 */
export function setAddress(place, push = false) {
  followed = undefined;
  pending = { ...place, push: push || Boolean(pending?.push) };
  flush();
}

/**
 * Makes a place the one that its view's tab returns to.
 * @param {Place} place
 */
export function keepPlace(place) {
  pointTab(place);
  const places = [...lastPlaces().set(parseLink(place.link).view, place).values()];
  remember(KEY, {
    links: places.map(({ link }) => link),
    levels: places.map(({ level }) => level),
  });
}

/** @returns {string | undefined} the level that the visitor is returning to; none for a mere link */
export function addressedLevel() {
  const tab = location.hash ? followed?.hash === location.hash && followed : byId("to-grid");
  return history.state?.level || (tab && tab.dataset.level) || undefined;
}

lastPlaces().forEach(pointTab);
addEventListener("popstate", () => (pending = undefined));
addEventListener("click", ({ target }) => {
  followed = target instanceof HTMLAnchorElement ? target : followed;
});
