// The API of openapi.yaml, with no server. The C handlers read every field and write every message.

import { Instance } from "./instance.js";
import { compile } from "./platform.js";
import { bytesOf, checkOptions, jsonOf, queryOf } from "./request.js";
import { Workers } from "./workers.js";

/** @import { Api, Options, ProblemDocument } from "./types.js" */

// A short request is first tried on the caller's thread, for less than a frame. Most end there.
const TRIAL_MS = 5;
const LONGEST_TRIED_BODY = 64 << 10;

export class Problem extends Error {
  /** @param {ProblemDocument} document */
  constructor(document) {
    super(document.detail);
    this.name = "Problem";
    this.code = document.code;
    this.document = document;
  }
}

/** @returns {Promise<Api>} */
export async function load() {
  const module = await compile();
  const here = new Instance(module);
  const workers = new Workers(module);

  /** @type {Api["call"]} */
  async function call(route, body = "", options = {}) {
    checkOptions(options);
    options.signal?.throwIfAborted();
    const bytes = bytesOf(body);
    const request = { route, body: bytes };
    if (bytes.length <= LONGEST_TRIED_BODY) {
      let deadline = 0;
      let late = false;
      const giveUp = () => (late = performance.now() > (deadline ||= performance.now() + TRIAL_MS));
      const reply = await here.call(request, { giveUp });
      options.signal?.throwIfAborted();
      if (!late) return reply;
    }
    return workers.call(request, options);
  }

  /** @param {string} route */
  function post(route) {
    return async (/** @type {object} */ fields, /** @type {Options=} */ options) =>
      resultOf(await call(route, jsonOf(fields), options));
  }

  /** @param {string} route */
  function get(route) {
    return async (/** @type {object} */ fields = {}, /** @type {Options=} */ options) =>
      resultOf(await call(`${route}?${queryOf(fields)}`, undefined, options));
  }

  /** @param {string} name */
  function family(name) {
    return {
      solve: post(`${name}/solve`),
      verify: post(`${name}/verify`),
      analyze: post(`${name}/analyze`),
      generate: post(`${name}/generate`),
    };
  }

  return {
    grid: { ...family("grid"), table: get("grid/table") },
    ring: { ...family("ring"), table: get("ring/table") },
    graph: family("graph"),
    batch: post("batch"),
    merge: post("merge"),
    info: get("info"),
    call,
  };
}

/** @param {import("./instance.js").Reply} reply */
function resultOf({ status, body }) {
  if (status !== 200) throw new Problem(JSON.parse(body));
  try {
    return JSON.parse(body);
  } catch {
    return body; // text or a picture
  }
}
