// Shows how an unfolded solid closes up.

import { byId, make, setText, setVariables } from "./dom.js";
import { onGame } from "./stage.js";

/** @type {Record<string, string>} */
const NOTES = {
  cube_surface: "Edges with the same letter join, with their arrows pointing the same way.",
  icosahedron:
    "The top and bottom lights each touch the whole row beside them, and the rows wrap round.",
};

/**
 * The pairs of edges that meet when the cube's net is folded. Each is given by the face that it
 * borders, as [x, y] in faces, by its side of that face, and by the way that it runs.
 * @type {Record<string, [x: number, y: number, side: string, arrow: string][]>}
 */
// prettier-ignore
const CUBE_SEAMS = {
  A: [[1, 0, "left", "↑"], [0, 1, "top", "←"]],
  B: [[1, 0, "right", "↑"], [2, 1, "top", "→"]],
  C: [[1, 0, "top", "←"], [3, 1, "top", "→"]],
  D: [[0, 1, "left", "↓"], [3, 1, "right", "↓"]],
  E: [[1, 2, "left", "↓"], [0, 1, "bottom", "←"]],
  F: [[1, 2, "right", "↓"], [2, 1, "bottom", "→"]],
  G: [[1, 2, "bottom", "←"], [3, 1, "bottom", "→"]],
};

function cubeSeams() {
  return Object.entries(CUBE_SEAMS).flatMap(([letter, edges], index) =>
    edges.map(([x, y, side, arrow]) => {
      const seam = make("span", { class: "seam", "data-side": side, "aria-hidden": "true" });
      seam.append(make("b", {}, letter + arrow));
      setVariables(seam, { x, y, hue: 100 + (index * 3 * 360) / 7 });
      return seam;
    }),
  );
}

// The board drops the seams whenever it is built for another shape.
onGame(({ puzzle: { shape } }) => {
  const [board, kind] = [byId("board"), String(shape.settings.kind)];
  setText(byId("net-note"), NOTES[kind] ?? "");
  if (kind === "cube_surface" && !board.querySelector(".seam")) board.append(...cubeSeams());
});
