// The package's types. schema.d.ts is made from openapi.yaml by openapi-typescript.

import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type ProblemDocument = Schemas["Problem"];
export type Progress = Schemas["ProgressLine"]["progress"];

export interface Options {
  /** Stops the call, which then fails with the signal's reason. */
  signal?: AbortSignal;
  /** Told four times a second how a long call stands. */
  onProgress?: (progress: Progress) => void;
}

type Name = "Grid" | "Ring" | "Graph";
type Drawn = { output: Exclude<Schemas["Output"], "json"> };

/** Solve, verify or analyze. A level or a pack from generate may stand in place of the fields. */
interface Question<N extends Name, Fields, Answer> {
  (fields: Fields & Drawn, options?: Options): Promise<string>;
  (
    many: (Fields & { many: true }) | Schemas[`${N}Pack`],
    options?: Options,
  ): Promise<Schemas["Results"]>;
  (fields: Fields | Schemas[`${N}Level`], options?: Options): Promise<Answer>;
}

interface Generate<N extends Name, Fields = Schemas[`${N}GenerateRequest`]> {
  (fields: Fields & Drawn, options?: Options): Promise<string>;
  (fields: Fields & { count: number }, options?: Options): Promise<Schemas[`${N}Pack`]>;
  (fields: Fields, options?: Options): Promise<Schemas[`${N}Level`]>;
}

interface Family<N extends Name> {
  solve: Question<N, Schemas[`${N}SolveRequest`], Schemas[`${N}Solution`]>;
  verify: Question<N, Schemas[`${N}VerifyRequest`], Schemas[`${N}Verification`]>;
  analyze: Question<N, Schemas[`${N}AnalyzeRequest`], Schemas[`${N}Analysis`]>;
  generate: Generate<N>;
}

type Table<N extends "Grid" | "Ring"> = (
  fields?: paths[`/v1/${Lowercase<N>}/table`]["get"]["parameters"]["query"],
  options?: Options,
) => Promise<Schemas[`${N}Table`]>;

export interface Api {
  grid: Family<"Grid"> & { table: Table<"Grid"> };
  ring: Family<"Ring"> & { table: Table<"Ring"> };
  graph: Family<"Graph">;
  batch(fields: Schemas["BatchRequest"], options?: Options): Promise<Schemas["BatchReply"]>;
  merge(parts: Schemas["PartReply"][], options?: Options): Promise<Schemas[`${Name}Solution`]>;
  info(fields?: Record<string, never>, options?: Options): Promise<Schemas["Info"]>;
  /** Any request: what follows /v1/ in its URL, and what would be posted. Throws no Problem. */
  call(
    route: string,
    body?: string | Uint8Array,
    options?: Options,
  ): Promise<{ status: number; body: string }>;
}

/** A request that was refused. The message is the document's `detail`. */
export class Problem extends Error {
  constructor(document: ProblemDocument);
  code: ProblemDocument["code"];
  document: ProblemDocument;
}

/** Compiles the solver. Call it once, and keep the result. */
export function load(): Promise<Api>;

export {};
