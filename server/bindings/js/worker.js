// Answers one request at a time, for workers.js.

import { Instance } from "./instance.js";
import { parent } from "./platform.js";

/** @type {Instance | undefined} */
let instance;

parent.onmessage = async ({ data: { module, request } }) => {
  instance ??= new Instance(module);
  const onProgress = (/** @type {string} */ progress) => parent.postMessage({ progress });
  try {
    parent.postMessage({ reply: await instance.call(request, { onProgress }) });
  } catch (error) {
    parent.postMessage({ error });
  }
};
