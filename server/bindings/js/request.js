// From JavaScript's values to a request. What they mean is left to the C handlers, but a value that
// JSON would drop or change never reaches them: they would answer another question.

/** @import { Options } from "./types.js" */

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** @param {unknown} fields */
export function jsonOf(fields) {
  return JSON.stringify(fields, faithfully);
}

/**
 * @this {Record<string, unknown>} the object or array that holds the value
 * @param {string} name
 * @param {unknown} value what `toJSON` made of it, if it has one
 */
function faithfully(name, value) {
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
    return value;
  const original = this[name];
  if (original === null || Array.isArray(value)) return value;
  // In a list it would become null, which in a target is a light to ignore.
  if (original === undefined && !Array.isArray(this)) return undefined;
  if (typeof value === "bigint")
    return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
  if (original instanceof Map) return Object.fromEntries(original);
  if (original instanceof Set || isTypedArray(original)) return [...original];
  if (kindOf(value) === "Object") return value;
  const place = Array.isArray(this) ? `item ${name} of a list` : name || "the request";
  const what = original instanceof Object ? `of type ${kindOf(original)}` : String(original);
  throw new TypeError(`${place} is ${what}, which JSON cannot hold`);
}

/** @type {(value: unknown) => value is Iterable<number | bigint>} */
const isTypedArray = (value) => ArrayBuffer.isView(value) && Symbol.iterator in value;

/** @param {object} fields */
export function queryOf(fields) {
  return new URLSearchParams(JSON.parse(jsonOf(fields)));
}

/**
 * Always a copy, since the caller may fill its buffer again while the call waits.
 * @param {unknown} body
 */
export function bytesOf(body) {
  if (typeof body === "string") return new TextEncoder().encode(body);
  if (kindOf(body) === "ArrayBuffer") body = new Uint8Array(/** @type {ArrayBuffer} */ (body));
  if (kindOf(body) === "Uint8Array") return new Uint8Array(/** @type {Uint8Array} */ (body));
  throw new TypeError(`the body is of type ${kindOf(body)}; give a string or bytes`);
}

/**
 * A field of the request that strays among the options must not pass unnoticed.
 * @param {Options} options
 */
export function checkOptions(options) {
  if (kindOf(options) === "AbortSignal") throw new TypeError("give the signal as { signal }");
  const stray = Object.keys(options).find((name) => name !== "signal" && name !== "onProgress");
  if (stray) throw new TypeError(`${stray} is no option; the options are signal and onProgress`);
}
