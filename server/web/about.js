// What the level's rules allow, in the server's words. It is asked only while the note is open.

import { request } from "./api.js";
import { byId, find, setText } from "./dom.js";
import { attempt } from "./retry.js";
import { currentPuzzle, onLevel } from "./stage.js";
import { describePressAll, grouped } from "./words.js";

const NULLITY = "the number of independent sets of presses that change nothing";

const note = find("#about", HTMLDetailsElement);
/** @type {AbortController | undefined} */
let pending;
let described = "";
let view = "";

function describe() {
  const puzzle = currentPuzzle();
  const call = puzzle.call("analyze", undefined, { explain: true });
  if (JSON.stringify(call) === described) return;
  pending?.abort();
  described = note.open ? JSON.stringify(call) : "";
  for (const id of ["about-text", "nullity", "press-all"]) setText(byId(id), "");
  if (!note.open) return;
  const { signal } = (pending = new AbortController());
  attempt(byId("about-problem"), async () => {
    const analysis = await request(call, signal);
    signal.throwIfAborted();
    /** @param {string} digits */
    const group = (digits) => grouped(BigInt(digits));
    setText(byId("about-text"), analysis.explanation.replace(/\d{5,}/g, group));
    const nullity = `The nullity is ${analysis.nullity}: ${NULLITY}.`;
    setText(byId("nullity"), analysis.nullity ? nullity : "");
    setText(byId("press-all"), analysis.press_all ? describePressAll(analysis) : "");
  });
}

note.addEventListener("toggle", describe);
onLevel(({ shape }) => {
  if (shape.view !== view) note.open = shape.view === "ring";
  view = shape.view;
  describe();
});
