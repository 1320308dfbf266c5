// The ring's settings, and its table.

import { byId, setText } from "./dom.js";
import { range } from "./numbers.js";
import { Puzzle, plainCell } from "./puzzle.js";
import { loadRingTable, markRing } from "./ring-table.js";
import { ANCHORS, MAX_LIGHTS, OVERHANGS, ringFromLink, ringShape } from "./ring.js";
import { settingsForm } from "./settings.js";
import { currentLevel, onLevel, playNew, resume } from "./stage.js";

const form = settingsForm("ring", (form, _old, apply) => {
  const [n, anchor, overhang] = [form.number("n"), form.text("anchor"), form.text("overhang")];
  const cells = currentLevel().resized(1, n);
  apply(ringShape({ n, k: Math.min(form.number("k"), n), anchor, overhang }), cells);
});
form.limit({ n: MAX_LIGHTS });
form.offer("anchor", ANCHORS);
form.offer("overhang", OVERHANGS);

onLevel(({ shape }) => {
  if (shape.view !== "ring") return;
  const [n, k] = [shape.size, Number(shape.settings.k)];
  form.limit({ k: n });
  form.fill({ k });
  setText(byId("ring-n"), String(n));
  setText(byId("ring-k"), String(k));
  markRing(n, k);
});

/** @type {import("./ring-table.js").Choose} */
function choose(n, k) {
  const shape = ringShape({ n, k, anchor: form.text("anchor"), overhang: "wrap" });
  const cells = range(n).map(() => plainCell());
  playNew(new Puzzle(shape, cells, { states: 2, target: "on", litOnly: false }));
}

/** @type {import("./main.js").View} */
export function ringView(fields) {
  const puzzle = ringFromLink(fields);
  return () => {
    resume(puzzle);
    loadRingTable(choose, () => markRing(form.number("n"), form.number("k")));
  };
}
