// The C function of lightsout_call.h, run on the current thread.

/** @typedef {{status: number, body: string}} Reply */
/** @typedef {{route: string, body: Uint8Array}} Request */
/** @typedef {{onProgress?: (json: string) => void, giveUp?: () => boolean}} Listener */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(block: number) => void} free
 * @property {(route: number, body: number, size: number, reply: number) => number} host_call
 */

const [PROGRESS, CONTINUE, CANCEL] = [1, 0, 2];
const NO_SUCH_FILE = 8;
const REPLY_RECORD_SIZE = 8;
// An instance's memory never shrinks, so one that has grown past this is dropped.
const MOST_MEMORY_KEPT = 64 << 20;

export class Instance {
  #module;
  /** @type {Exports | undefined} */
  #spare;
  /** @type {Promise<void> | undefined} */
  #starting;
  /** @type {Listener} */
  #listener = {};

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {Request} request
   * @param {Listener} listener
   * @returns {Promise<Reply>}
   */
  async call(request, listener) {
    while (!this.#spare)
      await (this.#starting ??= this.#start().finally(() => (this.#starting = undefined)));
    const wasm = this.#spare;
    // After a trap, the instance is not used again.
    this.#spare = undefined;
    this.#listener = listener;
    const reply = exchange(wasm, request);
    if (wasm.memory.buffer.byteLength <= MOST_MEMORY_KEPT) this.#spare = wasm;
    return reply;
  }

  async #start() {
    /** @type {Record<string, (...numbers: number[]) => number>} */
    const system = {
      clock_time_get(_clock, _precision, result) {
        const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
        new DataView(wasm.memory.buffer).setBigUint64(result >>> 0, nanoseconds, true);
        return 0;
      },
      random_get(start, size) {
        crypto.getRandomValues(bytesAt(wasm, start, size));
        return 0;
      },
      // The C library's formatting brings these with it. Nothing calls them.
      fd_close: () => NO_SUCH_FILE,
      fd_seek: () => NO_SUCH_FILE,
      fd_write: () => NO_SUCH_FILE,
    };
    /** @type {(user: number, event: number, text: number, size: number) => number} */
    const host_listen = (_user, event, text, size) => {
      if (event === PROGRESS) this.#listener.onProgress?.(textAt(wasm, text, size));
      return this.#listener.giveUp?.() ? CANCEL : CONTINUE;
    };
    const imports = { wasi_snapshot_preview1: system, env: { host_listen } };
    const { exports } = await WebAssembly.instantiate(this.#module, imports);
    const wasm = /** @type {Exports} */ (exports);
    wasm._initialize();
    this.#spare = wasm;
  }
}

/**
 * Addresses come out of WebAssembly with a sign.
 * @type {(wasm: Exports, start: number, size: number) => Uint8Array<ArrayBuffer>}
 */
const bytesAt = (wasm, start, size) => new Uint8Array(wasm.memory.buffer, start >>> 0, size);

/** @type {(wasm: Exports, start: number, size: number) => string} */
const textAt = (wasm, start, size) => new TextDecoder().decode(bytesAt(wasm, start, size));

/**
 * One block holds the reply's address and size, the route, and the body.
 * @param {Exports} wasm
 * @param {Request} request
 * @returns {Reply}
 */
function exchange(wasm, { route, body }) {
  const target = new TextEncoder().encode(`${route.replaceAll("\0", "%00")}\0`);
  const size = REPLY_RECORD_SIZE + target.length + body.length;
  const block = size < 2 ** 31 ? wasm.malloc(size) >>> 0 : 0;
  if (!block) throw new RangeError("WebAssembly has no memory for the request");
  const routeAt = block + REPLY_RECORD_SIZE;
  const bodyAt = routeAt + target.length;
  bytesAt(wasm, routeAt, target.length).set(target);
  bytesAt(wasm, bodyAt, body.length).set(body);
  const status = wasm.host_call(routeAt, bodyAt, body.length, block);
  const [replyAt, replySize] = new Uint32Array(wasm.memory.buffer, block, 2);
  if (!replyAt) throw new RangeError("WebAssembly has no memory for the reply");
  const reply = { status, body: textAt(wasm, replyAt, replySize) };
  wasm.free(replyAt);
  wasm.free(block);
  return reply;
}
