// The grid's settings.

import { MAX_SIDE, gridFromLink, gridShape } from "./grid.js";
import { PATTERNS, WRAPS } from "./patterns.js";
import { settingsForm } from "./settings.js";
import { currentLevel, resume } from "./stage.js";

const form = settingsForm("grid", (form, _old, apply) => {
  const [rows, cols] = [form.number("rows"), form.number("cols")];
  const cells = currentLevel().resized(rows, cols);
  apply(gridShape({ rows, cols, pattern: form.text("pattern"), wrap: form.text("wrap") }), cells);
});
form.limit({ rows: MAX_SIDE, cols: MAX_SIDE });
form.offer("pattern", PATTERNS);
form.offer("wrap", WRAPS);

/** @type {import("./main.js").View} */
export function gridView(fields) {
  const puzzle = gridFromLink(fields);
  return () => resume(puzzle);
}
