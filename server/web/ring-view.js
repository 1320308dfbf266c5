// The ring's settings, and whether pressing everything is the shortest way.

import { request } from "./api.js";
import { byId, setText } from "./dom.js";
import { Form } from "./form.js";
import { ANCHORS, MAX_LIGHTS, RingPuzzle, ringFromLink } from "./ring-puzzle.js";
import { loadRingTable, markRing } from "./ring-table.js";
import { currentPuzzle, onLevel, play, resume } from "./stage.js";
import { describePressAll } from "./words.js";

const form = new Form("#ring-settings");
form.offer("anchor", ANCHORS);

/** @type {AbortController | undefined} */
let pending;

/** @param {RingPuzzle} puzzle */
async function analyze({ n, k, lights }) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const call = { path: `v1/ring/analyze?n=${n}&k=${k}` };
  const words = await request(call, signal).then(describePressAll, () => "");
  const start = words && lights.includes(1) ? "From all off: " : "";
  if (!signal.aborted) setText(byId("press-all"), start + words);
}

onLevel("ring", (level) => {
  const puzzle = /** @type {RingPuzzle} */ (level);
  const { n, k, anchor } = puzzle;
  form.limit({ n: MAX_LIGHTS, k: n });
  form.fill({ n, k, anchor });
  setText(byId("ring-n"), String(n));
  setText(byId("ring-k"), String(k));
  markRing(n, k);
  analyze(puzzle);
});

/** @type {import("./ring-table.js").Choose} */
const choose = (n, k) => play(new RingPuzzle(n, Math.min(k, n), form.text("anchor")));

form.on("input", () => {
  const [n, { lights }] = [form.number("n"), currentPuzzle()];
  const kept = lights.length === n ? lights : undefined;
  play(new RingPuzzle(n, Math.min(form.number("k"), n), form.text("anchor"), kept));
});

/** @type {import("./main.js").View} */
export function ringView(fields) {
  const puzzle = ringFromLink(fields);
  return async () => {
    resume(puzzle);
    await loadRingTable((n, k) => {
      choose(n, k);
      byId("stage").scrollIntoView({ block: "nearest" });
    });
    markRing(form.number("n"), form.number("k"));
  };
}
