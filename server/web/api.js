// Calls to the API, and their replies. Only this module uses the transport.

import { CURL, deliver, UNREACHABLE } from "./transport.js";

/**
 * @typedef {object} Call
 * @property {string} path with its query string, and no leading slash
 * @property {object | Payload} [body] JSON, text or a file's bytes; without one the request is a GET
 *
 * @typedef {string | Uint8Array<ArrayBuffer>} Payload
 *
 * @typedef {{ decimal: string | null, power: string }} Count
 * @typedef {{ rows: number, cols: number, bits: string }} PackedBoard
 * @typedef {number[] | number[][]} Board
 * @typedef {{ press_count: number | null, lower_bound: number | null }} Progress
 */

/**
 * Progress comes either as lines of the response, or through `report`.
 * @callback Transport
 * @param {{ path: string, type: string, body?: Payload }} message
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [report]
 * @returns {Promise<Response>}
 */

/**
 * @template Presses
 * @typedef {object} Solution
 * @property {boolean} solvable
 * @property {Presses | null} presses
 * @property {number | null} press_count
 * @property {{ verdict: string, proof: string | null, lower_bound: number } | null} minimality
 * @property {Count} solutions
 * @property {Count} reachable_states
 * @property {number | null} nullity
 * @property {Presses | null} certificate
 * @property {number | null} [cost]
 * @property {(number | number[])[] | null} [moves] in lit-only play
 * @property {string} [explanation]
 */

/**
 * @typedef {object} Problem as in RFC 9457
 * @property {string} detail
 * @property {number} [status]
 * @property {string} [code]
 * @property {string} [pointer]
 * @property {number} [line]
 * @property {number} [column]
 * @property {number} [row]
 * @property {number} [cell]
 * @property {number} [limit]
 * @property {number} [received]
 * @property {number} [hardest_found]
 * @property {number} [upper_bound]
 */

/** A refusal, or an outage: only that may pass if the same request is sent again. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
    this.outage = !problem.code || problem.status === 503 || problem.status === 429;
  }
}

const unreachable = () => new ApiError({ detail: UNREACHABLE });

/** @param {Call["body"]} body */
function encode(body) {
  if (body === undefined || typeof body === "string") return { type: "text/plain", body };
  if (!(body instanceof Uint8Array))
    return { type: "application/json", body: JSON.stringify(body) };
  return { type: "application/octet-stream", body: /** @type {Payload} */ (body) };
}

/** Sends "answer" whenever a call succeeds, which shows that any outage is over. */
export const solver = new EventTarget();

/**
 * Resolves to the response, whatever its status. Aborting also stops the search.
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [report]
 */
export async function send({ path, body }, signal, report) {
  try {
    const response = await deliver({ path, ...encode(body) }, signal, report);
    if (response.ok) solver.dispatchEvent(new Event("answer"));
    return response;
  } catch (error) {
    throw signal?.aborted ? error : unreachable();
  }
}

/**
 * Passes on each line of progress, and resolves to the body in the last line.
 * @param {ReadableStream<BufferSource>} stream
 * @param {(progress: Progress) => void} [report]
 */
async function follow(stream, report) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    rest += piece.value;
    if (!piece.value.includes("\n")) continue;
    const lines = rest.split("\n");
    rest = lines.pop() ?? "";
    for (const { progress, status, body } of lines.map((line) => JSON.parse(line))) {
      if (progress) report?.(progress);
      else if (status === 200) return body;
      else throw new ApiError(body);
    }
  }
  throw new ApiError({ detail: "The server's answer was cut short." });
}

/**
 * Resolves to the reply, parsed if it is JSON, or rejects with an ApiError.
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [report] for a call that asks for progress
 */
export async function request(call, signal, report) {
  const response = await send(call, signal, report);
  const type = response.headers.get("Content-Type");
  try {
    if (type === "application/x-ndjson" && response.body)
      return await follow(response.body, report);
    const reply = await (type?.includes("json") ? response.json() : response.text());
    if (response.ok) return reply;
    // A proxy's own error page may not be a problem document.
    const detail = `The server answered with status ${response.status}.`;
    throw new ApiError(reply?.detail ? reply : { detail });
  } catch (error) {
    throw signal?.aborted || error instanceof ApiError ? error : unreachable();
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Bytes cannot be quoted, so curl reads those from its standard input. Unless told not to, it
 * takes brackets in a URL for ranges, and a body that starts with @ for the name of a file.
 * @param {Call} call
 */
export function curlLine(call) {
  const url = new URL(call.path, CURL.base).href;
  const command = `${CURL.preface}curl ${/[[\]{}]/.test(url) ? "-g " : ""}${shellQuote(url)}`;
  const { type, body } = encode(call.body);
  if (body === undefined) return command;
  if (typeof body !== "string") return `${command} --data-binary @-`;
  const textOption = body.startsWith("@") ? "--data-raw" : "--data-binary";
  return `${command} ${type === "application/json" ? "-d" : textOption} ${shellQuote(body)}`;
}
