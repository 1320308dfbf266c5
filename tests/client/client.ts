// A typed client. schema.d.ts is generated from openapi.yaml by openapi-typescript.

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];

function unwrap<Reply>({ data, error }: { data?: Reply; error?: Schemas["Problem"] }) {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

function firstRow(board: Schemas["GridBoard"]): string {
  if ("bits" in board) return board.bits;
  if (board.every((row) => typeof row === "string")) return board[0];
  return board[0].join("");
}

/** Makes a level, solves it, checks the solution, and asks about a ring and a bad board. */
export async function tour(baseUrl: string) {
  const api = createClient<paths, "application/json" | "application/problem+json">({ baseUrl });

  const order = { rows: 5, cols: 5, press_count: 7, seed: "tour" };
  const level = unwrap(await api.POST("/v1/grid/generate", { body: order }));
  if (!("puzzle" in level)) throw new Error("That is a pack, or many levels.");
  const solution = unwrap(await api.POST("/v1/grid/solve", { body: level.puzzle }));
  if ("results" in solution || !solution.solvable) throw new Error("That is no solution.");

  const attempt = { rows: 5, cols: 5, grid: level.puzzle.grid, presses: solution.presses };
  const check = unwrap(await api.POST("/v1/grid/verify", { body: attempt }));
  const requests = [{ path: "/v1/ring/analyze?n=9&k=3" }, { path: "/v1/nothing" }];
  const [ring, lost] = unwrap(await api.POST("/v1/batch", { body: { requests } })).responses;

  // @ts-expect-error The types refuse what the server refuses.
  const { error } = await api.POST("/v1/grid/solve", { body: { grid: ["1"], wrap: "knot" } });

  return {
    presses: solution.press_count satisfies number,
    width: firstRow(solution.presses).length,
    verdicts: [solution.minimality.verdict, "solves" in check && check.minimality?.verdict],
    ringPresses: ring.status === 200 && "all_on" in ring.body && ring.body.all_on?.min_presses,
    problems: [error?.code, error?.pointer, lost.status !== 200 && lost.body.code],
  };
}
