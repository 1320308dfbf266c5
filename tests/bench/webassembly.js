// The npm package's size, and its proofs beside the native portable kernels.
// Usage: node webassembly.js PACKAGE_FOLDER TARBALL PORTABLE_CALLS

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [WARM_UP, TURNS] = [10, 31];
const [MOST_KILOBYTES, MOST_RATIO] = [300, 3];

const [folder, tarball, program] = process.argv.slice(2);
const { load } = await import(pathToFileURL(`${folder}/index.js`));
const { grid } = await load();
const native = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
const nativeLines = createInterface(native.stdout)[Symbol.asyncIterator]();

const verdict = (met) => (met ? "met" : "MISSED");
const quartile = (times, which) => times.toSorted((a, b) => a - b)[((TURNS - 1) * which) >> 2];
const shown = (times) => {
  const [low, median, high] = [1, 2, 3].map((which) => quartile(times, which).toFixed(2));
  return `${median} ms (${low}-${high})`;
};

/** The processor time of both. Ours includes the trial on this thread, and the worker. */
async function takeTurns(fields) {
  const start = process.cpuUsage();
  const answer = await grid.solve(fields);
  const { user, system } = process.cpuUsage(start);
  native.stdin.write(`${JSON.stringify(fields)}\n`);
  const [, nativeMs, reply] = (await nativeLines.next()).value.match(/^(\S+) (.*)/);
  assert.equal(answer.minimality.verdict, "minimal");
  assert.deepEqual(answer, JSON.parse(reply));
  return [(user + system) / 1000, Number(nativeMs)];
}

const kilobytes = statSync(tarball).size / 1000;
console.log(
  `npm package: ${kilobytes.toFixed(0)} KB compressed,`,
  `target ${MOST_KILOBYTES}: ${verdict(kilobytes <= MOST_KILOBYTES)}`,
);
for (const side of [39, 61]) {
  const order = { rows: side, cols: side, seed: "bench", format: "strings", time_limit_ms: 60000 };
  const { puzzle } = await grid.generate(order);
  const turns = [];
  while (turns.length < WARM_UP + TURNS)
    turns.push(await takeTurns({ ...order, ...puzzle, seed: undefined }));
  const [ours, theirs] = [0, 1].map((who) => turns.slice(WARM_UP).map((turn) => turn[who]));
  const ratio = quartile(ours, 2) / quartile(theirs, 2);
  console.log(
    `WebAssembly, proved minimum, random ${side}x${side}: ${shown(ours)}`,
    ` vs portable kernels ${shown(theirs)}`,
    ` ${ratio.toFixed(2)}x the time, target ${MOST_RATIO}x: ${verdict(ratio <= MOST_RATIO)}`,
  );
}
native.stdin.end();
