// The form that asks for a new puzzle under the current rules.

import { ask } from "./answer.js";
import { Form } from "./form.js";
import { chooseTool, currentPuzzle, play } from "./stage.js";

/** @typedef {{ puzzle: { grid?: number[][], state?: number[] } }} Level */

const form = new Form("#generate");

form.on("submit", () => {
  const puzzle = currentPuzzle();
  const body = { ...puzzle.rules(), press_count: form.number("press_count") || undefined };
  ask({ path: `v1/${puzzle.family}/generate`, body }, (/** @type {Level} */ level) => {
    chooseTool("play");
    play(puzzle.withLights(level.puzzle.state ?? level.puzzle.grid?.flat() ?? []));
  });
});
