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

type Format = Schemas["Format"];
type TypedArray = ArrayBufferView & Iterable<number | bigint>;

/** What may be given for T: any list may be read-only or a Set, and one of numbers a typed array. */
type Given<T> = T extends (infer Item)[]
  ? readonly Given<Item>[] | ReadonlySet<Given<Item>> | (Item extends number ? TypedArray : never)
  : T extends object
    ? { [Key in keyof T]: Given<T[Key]> }
    : T;

interface Boards {
  numbers: number[][] | number[];
  strings: string[] | string;
  packed: Schemas["PackedBoard"];
}

/** A reply whose boards are in one format, so that they can be indexed with no cast. */
type Formatted<Reply, N extends Name, F extends Format> = Reply extends unknown
  ? {
      [Key in keyof Reply]: Key extends "presses" | "certificate" | "result" | "shorter"
        ? Narrowed<Reply[Key], Board<N, F>>
        : Reply[Key];
    }
  : never;

type Narrowed<Value, To> = Value extends null | undefined ? Value : To;

type Board<N extends Name, F extends Format> = Extract<
  Schemas[N extends "Grid" ? "GridBoard" : "FlatBoard"],
  Boards[F]
>;

type Without<T, Key extends string> = T extends unknown ? Omit<T, Key> : never;
type Start<N extends Name> = N extends "Grid" ? "grid" : "state";

/** Its puzzle always has a board, and never says what form a reply should take. */
type Level<N extends Name, F extends Format> = Without<
  Formatted<Schemas[`${N}Level`], N, F>,
  "puzzle"
> & {
  puzzle: Without<Schemas[`${N}MadePuzzle`], Start<N> | "format" | "output" | "moves"> &
    Record<Start<N>, Board<N, F>>;
};

/** Solve, verify or analyze. A level or a pack from generate may stand in place of the fields. */
interface Question<N extends Name, Fields, Answer> {
  (fields: Given<Fields | Schemas[`${N}Level`]> & Drawn, options?: Options): Promise<string>;
  (
    many: Given<(Fields & { many: true }) | Schemas[`${N}Pack`]>,
    options?: Options,
  ): Promise<Schemas["Results"]>;
  <F extends Format = "numbers">(
    fields: Given<Fields | Schemas[`${N}Level`]> & { format?: F },
    options?: Options,
  ): Promise<Formatted<Answer, N, F>>;
}

interface Generate<N extends Name, Fields = Given<Schemas[`${N}GenerateRequest`]>> {
  (fields: Fields & Drawn, options?: Options): Promise<string>;
  <F extends Format = "numbers">(
    fields: Fields & { count: number; format?: F },
    options?: Options,
  ): Promise<Omit<Schemas[`${N}Pack`], "levels"> & { levels: Level<N, F>[] }>;
  <F extends Format = "numbers">(
    fields: Fields & { format?: F },
    options?: Options,
  ): Promise<Level<N, F>>;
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

type Solution = Schemas[`${Name}Solution`];

export interface Api {
  grid: Family<"Grid"> & { table: Table<"Grid"> };
  ring: Family<"Ring"> & { table: Table<"Ring"> };
  graph: Family<"Graph">;
  batch(fields: Schemas["BatchRequest"], options?: Options): Promise<Schemas["BatchReply"]>;
  merge(parts: readonly (Solution | Schemas["PartReply"])[], options?: Options): Promise<Solution>;
  info(fields?: Record<string, never>, options?: Options): Promise<Schemas["Info"]>;
  /** Any request: what follows /v1/ in its URL, and what would be posted. Throws no Problem. */
  call(
    route: string,
    body?: string | Uint8Array | ArrayBuffer,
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
