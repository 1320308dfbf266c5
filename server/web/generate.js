// The form that asks for a new puzzle under the current rules.

import { ask, offerRetry } from "./answer.js";
import { ApiError } from "./api.js";
import { find } from "./dom.js";
import { Form } from "./form.js";
import { currentPuzzle, playNew } from "./stage.js";
import { presses } from "./words.js";

/** @typedef {{ puzzle: { grid?: number[][], state?: number[] } }} Level */

const form = new Form("#generate");

async function generate() {
  const puzzle = currentPuzzle();
  // Rules that the form shows but has not taken would be missing from the new puzzle.
  if (!find(`#${puzzle.family}-settings`, HTMLFormElement).reportValidity()) return;
  const body = { ...puzzle.rules(), press_count: form.number("press_count") || undefined };
  const error = await ask(
    { path: `v1/${puzzle.family}/generate`, body },
    (/** @type {Level} */ level) =>
      playNew(puzzle.withLights(level.puzzle.state ?? level.puzzle.grid?.flat() ?? [])),
  );
  if (!error) return;
  const hardest = error instanceof ApiError && error.hardest;
  offerRetry(hardest ? `Try ${presses(hardest)}` : "Try again", () => {
    if (hardest) form.fill({ press_count: hardest });
    form.element.requestSubmit();
  });
}

form.on("submit", generate);
