// Makes a table of buttons one stop for the Tab key, with the arrow keys moving inside it.

import { modulo } from "./numbers.js";

/**
 * @param {HTMLElement} container
 * @param {HTMLElement} button
 */
export function setTabStop(container, button) {
  container.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  button.tabIndex = 0;
}

/**
 * @param {HTMLButtonElement[][]} rows
 * @param {HTMLButtonElement} from
 * @param {string} key
 */
function destination(rows, from, key) {
  const r = rows.findIndex((row) => row.includes(from));
  const row = rows[r];
  const c = row.indexOf(from);
  /** @param {HTMLButtonElement} to */
  const sideways = (to) => Math.abs(to.getBoundingClientRect().x - from.getBoundingClientRect().x);
  /** @param {HTMLButtonElement[]} [others] */
  const nearest = (others = []) => [...others].sort((a, b) => sideways(a) - sideways(b))[0] ?? from;
  /** @type {Record<string, HTMLButtonElement>} */
  const moves = {
    ArrowLeft: row[modulo(c - 1, row.length)],
    ArrowRight: row[modulo(c + 1, row.length)],
    ArrowUp: nearest(rows[r - 1]),
    ArrowDown: nearest(rows[r + 1]),
    Home: row[0],
    End: row[row.length - 1],
  };
  return moves[key];
}

/** @param {HTMLElement} container */
export function enableArrows(container) {
  container.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLButtonElement) setTabStop(container, target);
  });
  container.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLButtonElement) || event.altKey || event.metaKey) return;
    const rows = [...container.querySelectorAll('tr, [role="row"]')].map((row) => [
      ...row.querySelectorAll("button"),
    ]);
    const button = destination(rows, event.target, event.key);
    if (!button) return;
    event.preventDefault();
    button.focus();
  });
}
