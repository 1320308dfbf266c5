// The table that chasing needs, from the server: for each bottom row, the top row to press.

import { request } from "./api.js";
import { byId, make, setText } from "./dom.js";
import { attempt } from "./retry.js";
import { counted } from "./words.js";

/** A longer table is of no use to a reader, who gets only the line for the board on show. */
const MAX_LINES = 256;
/** Any top row will do, so there is no long search for the shortest. */
const SEARCH_MS = 200;

/**
 * @typedef {{ rows: number, cols: number, states: number }} Size
 * @typedef {{ left_over: number[], top_row: number[] | null }} Line
 * @typedef {{ lines: Line[], whole: boolean }} Table
 */

/**
 * A chase clears every row but the last, so each line stands for as many boards as those rows have.
 * @param {Size} size
 * @param {import("./api.js").Count} solvable boards
 */
function countLines({ rows, cols, states }, solvable) {
  const factors = solvable.power.split("*").map((factor) => factor.split("^").map(Number));
  const bits = factors.reduce((sum, [prime, power = 1]) => sum + power * Math.log2(prime), 0);
  return Math.round(2 ** (bits - (rows - 1) * cols * Math.log2(states)));
}

/**
 * @param {Size} size
 * @param {number[] | undefined} leftOver
 * @param {AbortSignal} signal
 * @returns {Promise<Table>}
 */
async function fetchTable(size, leftOver, signal) {
  const path = "v1/grid/analyze";
  const { reachable_states } = await request({ path, body: size }, signal);
  if (countLines(size, reachable_states) <= MAX_LINES) {
    const { chase_table } = await request({ path, body: { ...size, chase: true } }, signal);
    return { lines: chase_table.slice(1), whole: true };
  }
  if (!leftOver) return { lines: [], whole: false };
  const grid = [...Array(size.rows - 1).fill(leftOver.map(() => 0)), leftOver];
  const body = { grid, states: size.states, chase: true, time_limit_ms: SEARCH_MS };
  const { chase } = await request({ path: "v1/grid/solve", body }, signal);
  return { lines: [chase], whole: false };
}

/**
 * @param {number[]} values
 * @param {"lit" | "pressed"} look of those that are not 0
 * @param {number} states
 */
function strip(values, look, states) {
  const columns = values.flatMap((value, col) => (value ? [col + 1] : []));
  const label = states > 2 ? values.join(" ") : `${look}: ${columns.join(", ")}`;
  const cells = values.map((value) =>
    make("span", { class: value ? look : "" }, states > 2 && value ? String(value) : ""),
  );
  return make(
    "td",
    {},
    make("div", { class: "strip", role: "img", "aria-label": label }, ...cells),
  );
}

/** @type {(size: Size, table: Table) => string} */
function describe({ rows, cols, states }, { lines, whole }) {
  const boards = `${rows}×${cols} board${states > 2 ? ` of ${states} colours` : ""}`;
  const numbers = states > 2 ? " A circled number is how many times to press." : "";
  if (!whole) {
    return `The table for a ${boards} is too long to show. Your line of it comes after step 1.${numbers}`;
  }
  if (lines.length === 0) return `No table is needed: one chase clears any solvable ${boards}.`;
  return `This table of ${counted(lines.length, "line")} serves for every ${boards}.${numbers}`;
}

export class ChaseTable {
  /** @type {Table | undefined} */
  #table;
  /** @type {AbortController | undefined} */
  #pending;
  #asked = { size: "", leftOver: "" };
  #onLoad;

  /** @param {() => void} onLoad */
  constructor(onLoad) {
    this.#onLoad = onLoad;
  }

  /**
   * Shows the table for a size, with the line for a bottom row marked.
   * @param {Size} size
   * @param {number[]} [leftOver]
   * @returns {number[] | null | undefined} its top row; null if it has none, undefined until known
   */
  lookUp(size, leftOver) {
    const wanted = { size: JSON.stringify(size), leftOver: String(leftOver) };
    const serves = this.#table?.whole || wanted.leftOver === this.#asked.leftOver;
    if (wanted.size !== this.#asked.size || !serves) this.#load(size, leftOver);
    this.#asked = wanted;
    const lines = this.#table?.lines.filter(({ top_row }) => top_row);
    const mine = lines?.findIndex(({ left_over }) => String(left_over) === wanted.leftOver) ?? -1;
    [...byId("chase-lines").children].forEach((row, index) => {
      if (index === mine && row.ariaCurrent !== "true") this.#scrollTo(row);
      row.setAttribute("aria-current", String(index === mine));
    });
    return lines && (lines[mine]?.top_row ?? null);
  }

  /**
   * Scrolls the table alone, so that the board stays under the player's finger.
   * @param {Element} row
   */
  #scrollTo(row) {
    const box = byId("chase-table");
    const offset = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
    box.scrollBy(0, offset - box.clientHeight / 2);
  }

  /**
   * @param {Size} size
   * @param {number[]} [leftOver]
   */
  #load(size, leftOver) {
    this.#pending?.abort();
    const { signal } = (this.#pending = new AbortController());
    this.#show(size, undefined);
    attempt(byId("chase-problem"), async () => {
      const table = await fetchTable(size, leftOver, signal);
      signal.throwIfAborted();
      this.#show(size, table);
      this.#onLoad();
    });
  }

  /**
   * @param {Size} size
   * @param {Table | undefined} table
   */
  #show(size, table) {
    this.#table = table;
    const rows = (table?.lines ?? []).flatMap(({ left_over, top_row }) => {
      if (!top_row) return [];
      const cells = [strip(left_over, "lit", size.states), strip(top_row, "pressed", size.states)];
      return [make("tr", {}, ...cells)];
    });
    byId("chase-lines").replaceChildren(...rows);
    byId("chase-table").hidden = rows.length === 0;
    setText(byId("chase-note"), table ? describe(size, table) : "");
  }
}
