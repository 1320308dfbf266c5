// Runs each long request in a worker of its own. A busy worker reads no messages, and memory can be
// shared with it only under special headers, so a search is stopped by ending its worker.

import { startWorker } from "./platform.js";

/** @import { Reply, Request } from "./instance.js" */
/** @import { Options } from "./types.js" */
/** @typedef {{progress?: string, reply?: Reply, error?: unknown}} Message */
/** @typedef {{thread: import("./platform.js").Thread, hear: (message: Message) => void}} Hand */

const MOST_AT_ONCE = 8;

export class Workers {
  #module;
  /** @type {Hand[]} */
  #idle = [];
  #busy = 0;
  /** @type {Set<() => void>} in order of arrival */
  #waiting = new Set();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {Request} request
   * @param {Options} options
   * @returns {Promise<Reply>}
   */
  async call(request, options) {
    await this.#takeTurn(options.signal);
    try {
      options.signal?.throwIfAborted();
      return await this.#run(this.#idle.pop() ?? this.#hire(), request, options);
    } finally {
      this.#passTurn();
    }
  }

  /** @param {AbortSignal} [signal] */
  async #takeTurn(signal) {
    signal?.throwIfAborted();
    if (this.#busy < MOST_AT_ONCE) return void this.#busy++;
    await new Promise((resolve, reject) => {
      const begin = () => {
        signal?.removeEventListener("abort", leave);
        resolve(undefined);
      };
      const leave = () => {
        this.#waiting.delete(begin);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", leave);
      this.#waiting.add(begin);
    });
  }

  #passTurn() {
    const [next] = this.#waiting;
    if (this.#waiting.delete(next)) next();
    else this.#busy--;
  }

  #hire() {
    /** @type {Hand} */
    const hand = {
      thread: startWorker(
        (/** @type {Message} */ message) => hand.hear(message),
        (error) => hand.hear({ error }),
      ),
      hear() {},
    };
    return hand;
  }

  /**
   * @param {Hand} hand
   * @param {Request} request
   * @param {Options} options
   */
  async #run(hand, request, { signal, onProgress }) {
    const abort = () => hand.hear({ error: signal?.reason });
    signal?.addEventListener("abort", abort);
    try {
      /** @type {Reply} */
      const reply = await new Promise((resolve, reject) => {
        hand.hear = ({ progress, reply, error }) => {
          if (reply) return resolve(reply);
          if (!progress) return reject(error);
          try {
            onProgress?.(JSON.parse(progress));
          } catch (thrown) {
            reject(thrown);
          }
        };
        hand.thread.keepAlive(true);
        hand.thread.post({ module: this.#module, request });
      });
      hand.thread.keepAlive(false);
      this.#idle.push(hand);
      return reply;
    } catch (error) {
      hand.thread.stop();
      throw error;
    } finally {
      hand.hear = () => {};
      signal?.removeEventListener("abort", abort);
    }
  }
}
