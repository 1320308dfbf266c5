// All that differs between Node and a browser. Node's modules are fetched by a call, not imported,
// so that neither a browser nor a bundler looks for them.

const builtin = Reflect.get(globalThis, "process")?.getBuiltinModule;
const threads = builtin?.("node:worker_threads");

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(busy: boolean) => void} keepAlive whether the process must wait for this thread
 * @property {() => void} stop
 */

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const url = new URL("./lightsout.wasm", import.meta.url);
  if (builtin) return WebAssembly.compile(await builtin("node:fs/promises").readFile(url));
  // Not compileStreaming, which needs the host to know the type of a .wasm file.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @template Message
 * @param {(message: Message) => void} onMessage
 * @param {(error: unknown) => void} onError
 * @returns {Thread}
 */
export function startWorker(onMessage, onError) {
  if (threads) {
    // The program's own options, such as --input-type, may not suit a worker.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onError);
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => onError(new Error(message ?? "the worker could not start"));
  return {
    post: (message) => worker.postMessage(message),
    keepAlive() {},
    stop: () => worker.terminate(),
  };
}

/**
 * Inside a worker: its line to the thread that started it.
 * @type {Pick<MessagePort, "onmessage" | "postMessage">}
 */
export const parent = threads?.parentPort ?? globalThis;
