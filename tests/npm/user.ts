// Each result has the type that its request implies, with no cast.

import { load, Problem, type Schemas } from "lightsout";

const { grid, ring, graph, merge } = await load();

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

// Boards have the format that was asked for.
const daily = await grid.generate({ rows: 3, cols: 3, seed: "2027-01-01" });
daily.puzzle.grid[0][0] satisfies number;
const hint = await grid.solve(daily.puzzle);
if (hint.solvable) hint.presses[0][0] satisfies number;
(await grid.verify({ ...daily.puzzle, presses: daily.presses })).result[0][0] satisfies number;
(await grid.solve({ ...daily, output: "text" })) satisfies string;
const packed = await grid.solve({ grid: ["01", "11"] as const, format: "packed" });
packed.presses?.bits satisfies string | undefined;
(await ring.solve({ state: Uint8Array.of(1, 1, 0), k: 2, format: "strings" })).presses?.trim();
pack.levels[0].puzzle.state[0] satisfies number;
await graph.analyze({ lights: 2, buttons: [new Set([0, 1])] });
await merge([await grid.solve({ rows: 5, cols: 5, part: "1/1" })]);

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
