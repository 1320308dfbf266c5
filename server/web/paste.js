// The dialog for pasted boards. The server reads them, so the page and the API never disagree.

import { ApiError, messageOf, request } from "./api.js";
import { byId, find } from "./dom.js";
import { Form } from "./form.js";
import { MAX_SIDE } from "./grid-puzzle.js";

const dialog = find("#paste", HTMLDialogElement);
const form = new Form("#paste form");
const textarea = find("textarea", HTMLTextAreaElement, dialog);
const problem = byId("paste-problem");

/**
 * A whole request could hold rules, and only its lights would reach the page.
 * @param {string} text
 */
function refuseRules(text) {
  const names = [...text.matchAll(/"(\w+)"\s*:/g)].map((match) => match[1]);
  const rule = names.find((name) => !["grid", "rows", "cols", "bits"].includes(name));
  if (rule) throw new Error(`Paste the board alone, without “${rule}”.`);
}

/**
 * Verifying no moves at all gives the board back as it was read.
 * @param {number} states
 * @returns {Promise<number[][]>}
 */
async function readBoard(states) {
  refuseRules(textarea.value);
  const query = new URLSearchParams({ states: String(states), moves: "[]", time_limit_ms: "0" });
  if (form.text("on")) query.set("on", form.text("on"));
  const { result } = await request({ path: `v1/grid/verify?${query}`, body: textarea.value });
  const [rows, cols] = [result.length, result[0].length];
  if (Math.max(rows, cols) <= MAX_SIDE) return result;
  throw new Error(
    `This board is ${rows}×${cols}. The page plays up to ${MAX_SIDE} a side; the API takes more.`,
  );
}

/** @param {unknown} error */
function showProblem(error) {
  problem.textContent = messageOf(error);
  if (!(error instanceof ApiError) || !error.line) return;
  const { line, column = 1 } = error;
  problem.prepend(`Line ${line}, column ${column}: `);
  const lines = textarea.value.split("\n").slice(0, line - 1);
  const offset = lines.reduce((sum, text) => sum + text.length + 1, column - 1);
  textarea.focus();
  textarea.setSelectionRange(offset, offset + 1);
}

/**
 * @param {() => number} states
 * @param {(board: number[][]) => void} load
 */
export function onPaste(states, load) {
  form.on("submit", async () => {
    problem.textContent = "";
    try {
      const board = await readBoard(states());
      if (dialog.open) load(board);
      dialog.close();
    } catch (error) {
      showProblem(error);
    }
  });
}

byId("open-paste").addEventListener("click", () => {
  problem.textContent = "";
  form.fill({ on: "" });
  dialog.showModal();
});
byId("close-paste").addEventListener("click", () => dialog.close());
