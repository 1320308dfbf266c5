// What the browser keeps. The page works on if storage is full or forbidden, and never writes over
// what it cannot read. A value may gain fields and still be version 1.

const VERSION = 1;

/** @type {Map<string, string>} what made no sense when it was last read */
const unread = new Map();
/** @type {(() => void)[]} */
const watchers = [];

/** A name for a level that no other tab will choose. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {() => void} watcher called after each attempt to save a Store */
export const onSave = (watcher) => watchers.push(watcher);

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {string} key
 * @param {(kept: any) => T} read throws if what was kept has the wrong form
 * @returns {T | undefined}
 */
export function recall(key, read) {
  const text = stored(key);
  if (text === null) return undefined;
  try {
    const kept = JSON.parse(text);
    if (kept.version !== VERSION) throw new Error("unknown version");
    return read(kept);
  } catch {
    unread.set(key, text);
    return undefined;
  }
}

/**
 * @param {string} key that has been recalled
 * @param {object} fields
 * @returns {boolean} whether the browser took it
 */
export function remember(key, fields) {
  const text = JSON.stringify({ version: VERSION, ...fields });
  try {
    const old = unread.get(key);
    if (old) localStorage.setItem(`${key}-unread-${newId()}`, old);
    unread.delete(key);
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A value that tabs share. Changes that storage refused are made again on whatever it holds now,
 * so a late save keeps what other tabs have saved meanwhile.
 * @template {object} T
 */
export class Store {
  /** @type {Map<unknown, (value: T) => void>} by subject, the latest last */
  #unsaved = new Map();
  #recall;

  /**
   * @param {string} key
   * @param {(kept: any) => T} read as for `recall`
   * @param {T} empty
   */
  constructor(key, read, empty) {
    this.key = key;
    this.#recall = () => recall(key, read) ?? structuredClone(empty);
  }

  get isUnsaved() {
    return this.#unsaved.size > 0;
  }

  load() {
    const value = this.#recall();
    for (const alter of this.#unsaved.values()) alter(value);
    return value;
  }

  /**
   * @param {(value: T) => void} alter may be called again, on a later value
   * @param {unknown} [subject] a change makes an earlier one with its subject needless
   */
  change(alter, subject = Symbol()) {
    this.#unsaved.delete(subject);
    this.#unsaved.set(subject, alter);
    const value = this.load();
    if (remember(this.key, value)) this.#unsaved.clear();
    for (const watcher of watchers) watcher();
    return value;
  }
}
