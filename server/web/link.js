// Links such as #v1/grid?board=010/111/010. People keep them, so version 1 must always open the
// same puzzle, defaults included. docs/playground.md describes the format.

/** @typedef {Record<string, string | number | boolean | undefined>} LinkValues */

/** The fields of a link. Each reader takes its field out, and throws if it is malformed. */
export class Fields {
  #unread;

  /** @param {string | Record<string, string>} [query] */
  constructor(query = "") {
    this.#unread = new URLSearchParams(query);
  }

  /**
   * @param {string} name
   * @param {RegExp} form
   */
  text(name, form) {
    const [value, repeat] = this.#unread.getAll(name);
    this.#unread.delete(name);
    if (value === undefined) return undefined;
    if (repeat !== undefined) throw new Error(`“${name}” is given twice`);
    if (!form.test(value)) throw new Error(`“${name}” is not valid`);
    return value;
  }

  /**
   * @param {string} name
   * @param {number} min
   * @param {number} max
   * @param {number} fallback
   */
  integer(name, min, max, fallback) {
    const value = Number(this.text(name, /^\d+$/) ?? fallback);
    if (value < min || value > max) throw new Error(`“${name}” must be from ${min} to ${max}`);
    return value;
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} choices keyed by value; the first is the default
   */
  choice(name, choices) {
    const values = Object.keys(choices);
    return this.text(name, new RegExp(`^(${values.join("|")})$`)) ?? values[0];
  }

  /** To skip a field would be to show some other puzzle than the one that was meant. */
  refuseUnread() {
    for (const name of this.#unread.keys()) throw new Error(`“${name}” is not a known field`);
  }
}

/** @param {string} hash */
export function parseLink(hash) {
  const match = /^#v(\d+)\/(\w+)(?:\?(.*))?$/.exec(hash || "#v1/grid");
  if (!match) throw new Error("it is not a playground link");
  const [, version, view, query] = match;
  if (version !== "1") throw new Error(`this page does not know version ${version} links`);
  return { view, fields: new Fields(query) };
}

/**
 * @param {string} view
 * @param {LinkValues} values of characters that need no escape; empty ones are left out
 */
export function formatLink(view, values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  return `#v1/${view}?${given.map((pair) => pair.join("=")).join("&")}`;
}

/**
 * @template T
 * @param {T} value
 * @param {T} fallback
 */
export const unlessDefault = (value, fallback) => (value === fallback ? undefined : value);
