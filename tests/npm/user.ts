// Each result has the type that its request implies, with no cast.

import { load, Problem, type Schemas } from "lightsout";

const { grid, ring, graph } = await load();

const level: Schemas["GridLevel"] = await grid.generate({ rows: 5, cols: 5, press_count: 7 });
const solution = await grid.solve(level.puzzle, {
  signal: new AbortController().signal,
  onProgress: ({ elapsed_ms }) => elapsed_ms satisfies number,
});
if (!solution.solvable) throw new Error("That is no solution.");
const check = await grid.verify(level);
const pack = await ring.generate({ n: 8, k: 3, count: 3 });
const { results } = await ring.solve(pack);
const { rank } = await graph.analyze({ lights: 2, buttons: [[0], [0, 1]] });
const picture: string = await grid.solve({ rows: 3, cols: 3, output: "svg" });
const { nullity } = await grid.table({ max_side: 3 });

// @ts-expect-error The types refuse a value that the API refuses,
const knotted = grid.solve({ rows: 3, cols: 3, wrap: "knot" });
const refusal: unknown = await knotted.catch((error: unknown) => error);
// @ts-expect-error and a field that it does not know.
await ring.analyze({ n: 8, k: 3, colour: 2 }).catch(() => {});

console.log(
  solution.press_count satisfies number,
  check.solves,
  results.length,
  rank,
  picture.slice(0, 4),
  nullity.length,
  refusal instanceof Problem && refusal.code,
);
