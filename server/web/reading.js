// Pasted text as levels. The server reads the boards, so the page and the API never disagree.

import { ApiError, messageOf, request } from "./api.js";
import { MAX_SIDE, TILE_LETTERS, gridFromLink } from "./grid.js";
import { MAX_LEVELS } from "./levels.js";
import { Fields } from "./link.js";
import { patternText } from "./patterns.js";

/** The fields of a request that say how to read its board. */
const READING = "grid lit scramble rows cols states on symbols blank masks count_from".split(" ");
/** Those that list cells. */
const LISTS = ["holes", "locked", "ignored"];
/** Those that leave the puzzle as it is. */
const HARMLESS = ["id", "format", "moves", "time_limit_ms", "explain"];

/**
 * @typedef {Record<string, any>} Body a request, as JSON
 * @typedef {{ text: string, bytes?: Uint8Array<ArrayBuffer> }} Source with bytes if it is a file
 * @typedef {{ title: string | null, status: number, body: any }} Result
 * @typedef {{ title: string, puzzle?: import("./puzzle.js").Puzzle, error?: unknown }} Reading
 */

/** @param {string} text */
function parsed(text) {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return undefined;
  }
}

/**
 * The requests in JSON, in JSON Lines or in a reply of generate. Bare boards have none.
 * @param {string} text
 * @returns {Body[] | undefined}
 */
function requestsIn(text) {
  if (!/"\s*:/.test(text)) return undefined;
  const lines = text.split("\n").filter((line) => line.trim());
  const values = parsed(text) ?? lines.flatMap((line) => parsed(line) ?? [undefined]);
  if (!values.every((value) => value?.constructor === Object)) {
    throw new Error("These requests are not valid JSON. Paste one, a list of them, or one a line.");
  }
  return values
    .flatMap((value) => value.levels ?? value)
    .map((value) => Object(value?.bits ? { grid: value } : (value?.puzzle ?? value)));
}

/** @type {(value: unknown, inner: string, outer: string) => string} */
const joined = (value, inner, outer) =>
  Array.isArray(value) ? value.map((row) => [row].flat().join(inner)).join(outer) : String(value);

/**
 * @param {unknown} cells as [row, column] pairs
 * @param {number} first the number of the first row and column
 */
function listText(cells, first) {
  /** @param {unknown} number */
  const fromZero = (number) => (typeof number === "number" ? number - first : "?");
  const pairs = [cells].flat().map((cell) => [cell].flat().map(fromZero));
  return joined(pairs, "-", ",");
}

/**
 * Only the server knows how masks and symbols are read, and it does not give a target back.
 * @param {Body} body
 */
function targetText({ target, masks, on, symbols }) {
  if (!/^(off|on|uniform)$/.test(target) && (masks || on || symbols)) {
    throw new Error("it reads a picture as “target” only without “masks”, “on” or “symbols”");
  }
  return joined(target, "", "/");
}

/**
 * A request's rules as the fields of a link, whose reader refuses what the page cannot play.
 * @param {Body} body
 */
function linkFields({ tiles, legend = {}, ...body }) {
  if (body.play === "stops") throw new Error("its grids have no lights that stop");
  /** @type {Record<string, string>} */
  const fields = {};
  for (const [name, value] of Object.entries(body)) {
    if (READING.includes(name) || HARMLESS.includes(name)) continue;
    if (LISTS.includes(name) && value?.length === 0) continue;
    if (name === "pattern") fields[name] = patternText(value);
    else if (name === "target") fields[name] = targetText(body);
    else if (LISTS.includes(name)) fields[name] = listText(value, body.count_from ?? 0);
    else fields[name] = joined(value, ",", "/");
  }
  const keys = Object.keys(legend);
  if (tiles && keys.length) {
    /** @param {string} key */
    const letter = (key) => (keys.includes(key) ? (TILE_LETTERS[keys.indexOf(key)] ?? "?") : ".");
    fields.tiles = joined(tiles, "", "/").replace(/[^/]/gu, letter);
    fields.legend = Object.values(legend).map(patternText).join(";");
  }
  return { ...fields, states: String(body.states ?? [...(body.symbols ?? "01")].length) };
}

/**
 * @param {Result} result of verifying no moves, which gives the board back as it was read
 * @param {Body} rules
 * @returns {Reading}
 */
function levelOf({ title, status, body }, rules) {
  const named = { title: String(title ?? rules.id ?? "") };
  if (status !== 200) return { ...named, error: new ApiError(body) };
  if (Math.max(body.rows, body.cols) > MAX_SIDE) {
    const limit = `The page plays up to ${MAX_SIDE} a side; the API takes more.`;
    return { ...named, error: new Error(`This board is ${body.rows}×${body.cols}. ${limit}`) };
  }
  try {
    const fields = new Fields({ ...linkFields(rules), board: joined(body.result, "", "/") });
    const puzzle = gridFromLink(fields);
    fields.refuseUnread();
    return { ...named, puzzle };
  } catch (error) {
    return { ...named, error: new Error(`The page cannot play this: ${messageOf(error)}.`) };
  }
}

/**
 * @param {import("./api.js").Payload | Body[]} body
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 */
function verify(body, query, signal) {
  const fields = new URLSearchParams({ ...query, moves: "[]", time_limit_ms: "0" });
  return request({ path: `v1/grid/verify?${fields}`, body }, signal);
}

/**
 * As one board if it can be, and otherwise as many.
 * @param {Source} source
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<Result[]>}
 */
async function readBoards({ text, bytes }, query, signal) {
  // The server refuses one row with no line end, which may be a file that lost all of them.
  const ended = text.endsWith("\n") ? text : `${text}\n`;
  const body = bytes && text.includes("\n") ? bytes : ended;
  try {
    return [{ title: null, status: 200, body: await verify(body, query, signal) }];
  } catch (error) {
    const { results } = await verify(body, { ...query, many: "true" }, signal).catch((other) => {
      throw other.problem?.limit ? other : error;
    });
    if (results.length > 1 || results[0]?.status === 200) return results;
    throw error;
  }
}

/**
 * The fields that make a request's start. Where no board is drawn, that depends on the rules too.
 * @param {Body} body
 */
function startOf(body) {
  // A drawn board may have negative numbers if its buttons turn both ways.
  const drawn = "grid" in body && [...READING, "reversible"];
  /** @param {string} name */
  const counts = (name) =>
    drawn ? drawn.includes(name) : !HARMLESS.includes(name) && name !== "turns";
  return Object.fromEntries(Object.entries(body).filter(([name]) => counts(name)));
}

/**
 * @param {Source} source
 * @param {Record<string, string>} query how to read a bare board
 * @param {Body} rules for a bare board
 * @param {AbortSignal} signal
 */
export async function readLevels(source, query, rules, signal) {
  const { text } = source;
  if (/^\s*\S*#v\d+\/\S+\s*$/.test(text))
    throw new Error("This is a link: open it in the browser.");
  const requests = requestsIn(text);
  if (requests && !(requests.length && requests.every((body) => "grid" in body || body.rows))) {
    throw new Error("Each request needs a board, as “grid”.");
  }
  /** @type {Result[]} */
  const results = requests
    ? (await verify(requests.map(startOf), { many: "true" }, signal)).results
    : await readBoards(source, query, signal);
  if (results.length > MAX_LEVELS) {
    throw new Error(`There are ${results.length} levels. The page lists up to ${MAX_LEVELS}.`);
  }
  return results.map((result, index) => levelOf(result, requests?.[index] ?? rules));
}
