// The picture of every small ring: n down, k across, and the fewest presses in each cell.

import { request } from "./api.js";
import { enableArrows, setTabStop } from "./arrows.js";
import { byId, make } from "./dom.js";
import { range } from "./numbers.js";
import { attempt } from "./retry.js";
import { describePressAll } from "./words.js";

const MAX_N = 24;
const table = byId("ring-table");
enableArrows(table);

/** @typedef {(n: number, k: number) => void} Choose */

/**
 * @param {import("./words.js").RingAnalysis} entry
 * @param {Choose} choose
 */
function cell(entry, choose) {
  const { n, k, all_on, press_all } = entry;
  const outcome = press_all.minimal ? "all" : all_on.solvable ? "fewer" : "never";
  const title = `n = ${n}, k = ${k}. ${describePressAll(entry)}`;
  const button = make(
    "button",
    {
      id: `ring-${n}-${k}`,
      class: `outcome ${outcome}`,
      tabindex: "-1",
      title,
      "aria-label": title,
    },
    String(all_on.min_presses ?? "×"),
  );
  button.onclick = () => choose(n, k);
  return make("td", {}, button);
}

/**
 * Fills the table, unless that is done already.
 * @param {Choose} choose
 * @param {() => void} filled
 */
export function loadRingTable(choose, filled) {
  if (table.hasChildNodes()) return;
  attempt(byId("ring-table-problem"), async () => {
    /** @type {{ entries: import("./words.js").RingAnalysis[] }} */
    const { entries } = await request({ path: `v1/ring/table?max_n=${MAX_N}` });
    const sizes = range(MAX_N).map((index) => index + 1);
    /** @type {(scope: string, size: number) => HTMLElement} */
    const heading = (scope, size) => make("th", { scope }, String(size));
    const rows = sizes.map((n) => {
      const cells = entries.filter((entry) => entry.n === n).map((entry) => cell(entry, choose));
      return make("tr", {}, heading("row", n), ...cells);
    });
    const [head, foot] = ["head", "foot"].map((end) => {
      return make("tr", { class: end }, make("td"), ...sizes.map((k) => heading("col", k)));
    });
    // The first row shown fixes the widths of the columns, and it may be the shortest.
    table.replaceChildren(make("colgroup", { span: `${MAX_N + 1}` }), head, ...rows, foot);
    setTabStop(table, byId("ring-1-1"));
    filled();
  });
}

/**
 * @param {number} n
 * @param {number} k
 */
export function markRing(n, k) {
  table.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = document.getElementById(`ring-${n}-${k}`);
  if (!button) return;
  button.setAttribute("aria-current", "true");
  setTabStop(table, button);
}
