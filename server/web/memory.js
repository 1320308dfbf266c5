// What the browser keeps. The page works on if storage is full or forbidden, and never writes over
// what it cannot read. A value may gain fields and still be version 1.

const VERSION = 1;

/** @type {Map<string, string>} what storage refused, for as long as the page is open */
const unsaved = new Map();
/** @type {Map<string, string>} what made no sense when it was last read */
const unread = new Map();
/** @type {(() => void)[]} */
const watchers = [];

/** A name for a level that no other tab will choose. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {string} key */
export const isUnsaved = (key) => unsaved.has(key);

/** @param {() => void} watcher called after each attempt to save */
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
  const text = unsaved.get(key) ?? stored(key);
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
 */
export function remember(key, fields) {
  const text = JSON.stringify({ version: VERSION, ...fields });
  try {
    const old = unread.get(key);
    if (old) localStorage.setItem(`${key}-unread-${newId()}`, old);
    unread.delete(key);
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  for (const watcher of watchers) watcher();
}
