// The grid's settings and editing tools.

import { Form } from "./form.js";
import {
  GridPuzzle,
  MAX_SIDE,
  MAX_STATES,
  TARGETS,
  gridFromLink,
  plainCell,
} from "./grid-puzzle.js";
import { onPaste } from "./paste.js";
import { PATTERNS, WRAPS } from "./patterns.js";
import { range } from "./puzzle.js";
import { chooseTool, currentPuzzle, onEdit, onLevel, play, playNew, resume } from "./stage.js";

/** @typedef {import("./grid-puzzle.js").Cell} Cell */

const form = new Form("#grid-settings");
form.limit({ rows: MAX_SIDE, cols: MAX_SIDE, states: MAX_STATES });
form.offer("pattern", PATTERNS);
form.offer("wrap", WRAPS);
form.offer("target", TARGETS);

const onStage = () => /** @type {GridPuzzle} */ (currentPuzzle());

onLevel("grid", () => form.fill(onStage().shape));

form.on("change", () => {
  const old = onStage();
  const cells = range(form.number("rows")).map((row) =>
    range(form.number("cols")).map((col) => old.cells[row]?.[col] ?? plainCell(0)),
  );
  const [pattern, wrap, target] = ["pattern", "wrap", "target"].map((name) => form.text(name));
  if (target !== old.settings.target) chooseTool(target === "picture" ? "target" : "play");
  play(new GridPuzzle(cells, { states: form.number("states"), pattern, wrap, target }));
});

/** @type {Record<string, (cell: Cell, states: number) => Partial<Cell>>} */
const EDITS = {
  hole: ({ kind }) => ({ kind: kind === "hole" ? "plain" : "hole" }),
  lock: ({ kind }) => ({ kind: kind === "locked" ? "plain" : "locked" }),
  target: ({ goal }, states) => ({ goal: (goal + 1) % states }),
};

onEdit((tool, index) => {
  const old = onStage();
  const { cells } = old.edited((cell, i) => (i === index ? EDITS[tool](cell, old.states) : {}));
  const target = tool === "target" ? "picture" : old.settings.target;
  play(new GridPuzzle(cells, { ...old.settings, target }));
});

onPaste(
  () => currentPuzzle().states,
  (board) => {
    const { settings } = onStage();
    const target = settings.target === "picture" ? "off" : settings.target;
    playNew(
      new GridPuzzle(
        board.map((row) => row.map(plainCell)),
        { ...settings, target },
      ),
    );
  },
);

/** @type {import("./main.js").View} */
export function gridView(fields) {
  const puzzle = gridFromLink(fields);
  return () => resume(puzzle);
}
