// What the JavaScript adds to the C function, and the limits of 32 bits. Run by test_package.py,
// which also fails if a worker keeps the process alive.

import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { load, Problem } from "lightsout";

const { grid, ring, graph, batch, merge, info, call } = await load();

const ENDLESS = { rows: 256, cols: 256, time_limit_ms: 600000 };
const BRIEF = { ...ENDLESS, time_limit_ms: 50 };

async function assertWorks() {
  assert.equal((await grid.solve({ rows: 5, cols: 5 })).press_count, 15);
  assert.equal((await grid.solve(BRIEF)).solvable, true);
}

/** Resolves once the search is under way in a worker. */
function startSearch(signal) {
  return new Promise((resolve) => {
    const onProgress = (progress) => resolve({ progress, ended });
    const ended = grid.solve(ENDLESS, { signal, onProgress }).catch((error) => error);
  });
}

test("the routes beside the four questions", async () => {
  assert.equal((await ring.table({ max_n: 4, unset: undefined })).constructor, Object);
  const { responses } = await batch({ requests: [{ path: "/v1/ring/analyze?n=8&k=3" }] });
  assert.deepEqual(responses[0].body, await ring.analyze({ n: 8, k: 3 }));
  const board = { rows: 19, cols: 19 };
  const parts = await Promise.all(["1/2", "2/2"].map((part) => grid.solve({ ...board, part })));
  assert.equal((await merge(parts)).press_count, 141);
  assert.match(await grid.solve({ rows: 3, cols: 3, output: "text" }), /5 presses/);
  assert.equal((await call("nothing")).status, 404);
  assert.equal((await call("grid/solve?rows=3&cols=3\0&wrap=torus")).status, 400);
});

test("values that JSON would change are not misread", async () => {
  const rules = { lights: 3, buttons: [new Set([0, 1]), [2]] };
  assert.deepEqual(
    (await graph.solve({ ...rules, state: Uint8Array.of(1, 1, 0) })).presses,
    [1, 0],
  );
  for (const state of [Buffer.of(1, 1, 0), BigInt64Array.of(1n, 1n, 0n)])
    assert.deepEqual((await graph.solve({ ...rules, state })).presses, [1, 0]);
  const named = { lights: ["a"], buttons: new Map([["x", ["a"]]]), state: new Map([["a", 1]]) };
  assert.deepEqual((await graph.solve(named)).presses, [1]);
  assert.deepEqual(await grid.table(new Map([["max_side", 3]])), await grid.table({ max_side: 3 }));
  const { seed } = await grid.generate({ rows: 3, cols: 3, seed: 2n ** 60n + 1n });
  assert.equal(seed, "1152921504606846977");
});

test("values that JSON cannot hold are refused", async () => {
  for (const seed of [NaN, Infinity, Math.random, Symbol(), new Date(NaN), Promise.resolve(1)])
    await assert.rejects(grid.generate({ rows: 3, cols: 3, seed }), /^TypeError: seed is/);
  for (const row of [[0, undefined], Array(2).fill(0, 0, 1)])
    await assert.rejects(grid.solve({ grid: [[1, 1]], target: [row] }), /item 1 of a list/);
  assert.equal((await grid.solve({ grid: [[1, 1]], target: [[0, null]] })).solvable, true);
  await assert.rejects(grid.solve(grid.generate({ rows: 3, cols: 3 })), /request is .* Promise/);
});

test("stray options are refused", async () => {
  const board = { rows: 3, cols: 3 };
  await assert.rejects(grid.solve(board, { wrap: "torus" }), /wrap is no option/);
  await assert.rejects(grid.solve(board, AbortSignal.abort()), /as \{ signal \}/);
  assert.equal((await Promise.all([board, board].map(grid.solve))).length, 2);
});

test("a body is text or bytes, as they were when the call was made", async () => {
  for (const body of [{ rows: 3 }, ["01", "11"], Uint16Array.of(304), null])
    await assert.rejects(call("grid/solve", body), /give a string or bytes/);
  const file = new TextEncoder().encode(`${"1".repeat(300)}\n`.repeat(300));
  const asked = [file, file.buffer].map((body) => call("grid/solve?time_limit_ms=0", body));
  file.fill(0);
  for (const { status } of await Promise.all(asked)) assert.equal(status, 200);
});

test("a quick call that is aborted before it ends fails", async () => {
  const stop = new AbortController();
  const asked = grid.solve({ rows: 3, cols: 3 }, { signal: stop.signal });
  stop.abort();
  await assert.rejects(asked, { name: "AbortError" });
});

test("levels without a seed differ", async () => {
  const make = () => grid.generate({ rows: 5, cols: 5 });
  assert.notEqual((await make()).seed, (await make()).seed);
});

test("a search reports, lets other calls pass, and stops", async () => {
  const stop = new AbortController();
  const { progress, ended } = await startSearch(stop.signal);
  assert.ok(progress.elapsed_ms >= 250);
  await assertWorks();
  stop.abort("enough");
  assert.equal(await ended, "enough");
  await assert.rejects(info({}, { signal: stop.signal }), (reason) => reason === "enough");
  await assertWorks();
});

test("a listener that throws ends its call", async () => {
  const onProgress = () => assert.fail("thrown by the listener");
  await assert.rejects(grid.solve(ENDLESS, { onProgress }), /thrown by the listener/);
});

test("calls beyond the workers wait, and can leave the queue", async () => {
  const [running, waiting, lasting] = [1, 2, 3].map(() => new AbortController());
  const searches = await Promise.all(Array.from({ length: 8 }, () => startSearch(running.signal)));
  const leaving = grid.solve(ENDLESS, { signal: waiting.signal });
  const staying = grid.solve(BRIEF, { signal: lasting.signal });
  assert.equal((await grid.solve({ rows: 3, cols: 3 })).press_count, 5);
  waiting.abort();
  await assert.rejects(leaving, { name: "AbortError" });
  running.abort();
  for (const { ended } of searches) assert.equal((await ended).name, "AbortError");
  assert.equal((await staying).solvable, true);
  assert.deepEqual(getEventListeners(lasting.signal, "abort"), []);
});

test("calls at once get their own answers", async () => {
  const sides = Array.from({ length: 20 }, (_, i) => (i % 2 ? 5 + i : 1000 + i));
  const asked = sides.map((rows) => grid.solve({ rows, cols: rows, time_limit_ms: 0 }));
  assert.deepEqual(
    (await Promise.all(asked)).map(({ presses }) => presses.length),
    sides,
  );
});

test("a size past what fits is refused, and the module carries on", async () => {
  const tooLarge = [
    [grid.solve, { rows: 2 ** 16, cols: 2 ** 16 }],
    [grid.solve, { rows: 2 ** 32 + 3, cols: 3 }],
    [grid.solve, { rows: 2 ** 16, cols: 2 ** 16, wrap: "torus" }],
    [grid.solve, { rows: 16384, cols: 16384, time_limit_ms: 0 }], // its reply, as a matrix
    [grid.solve, { rows: 3, cols: 3, lit: [[2 ** 32, 0]] }],
    [grid.generate, { rows: 3, cols: 3, count: 2 ** 32 + 1 }],
    [ring.solve, { n: 2 ** 32 + 8, k: 3 }],
    [graph.solve, { lights: 2 ** 32 + 1, buttons: [[0]] }],
  ];
  for (const [ask, fields] of tooLarge) {
    const isRefusal = (error) => error instanceof Problem && error.document.status < 500;
    await assert.rejects(ask(fields), isRefusal, JSON.stringify(fields));
  }
  const { limits } = await info();
  assert.equal((await call("grid/solve", new Uint8Array(limits.max_body + 1))).status, 413);
  await assertWorks();
});

test("what is within the limits is answered past 32 bits", async () => {
  const { n, nullity } = await ring.analyze({ n: 3 * 2 ** 40, k: 3 });
  assert.deepEqual([n, nullity], [3 * 2 ** 40, 2]);
  const largest = { rows: 16384, cols: 16384, format: "packed", time_limit_ms: 0 };
  assert.equal((await grid.solve(largest)).solvable, true);
});
