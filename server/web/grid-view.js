// The grid's settings.

import { MAX_SIDE, gridFromLink, gridShape } from "./grid.js";
import { range, toRows } from "./numbers.js";
import { PATTERNS, WRAPS } from "./patterns.js";
import { plainCell } from "./puzzle.js";
import { settingsForm } from "./settings.js";
import { resume } from "./stage.js";

const form = settingsForm("grid", (form, old, apply) => {
  const [rows, cols] = [form.number("rows"), form.number("cols")];
  const kept = toRows(old.cells, old.shape.cols ?? 1);
  const cells = range(rows).flatMap((r) => range(cols).map((c) => kept[r]?.[c] ?? plainCell()));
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
