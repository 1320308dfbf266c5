// How a call reaches the solver in the static site: it runs in this browser, as WebAssembly.
// This module takes the place of server/web/transport.js.

import { load } from "../lightsout/index.js";
import "./offline.js";

export const UNREACHABLE = "The solver could not be loaded.";

export const CURL = { base: "http://localhost:8080/", preface: "# Needs a server: make run\n" };

const SERVER_ROUTES = ["/healthz", "/readyz", "/metrics"];

/** @type {ReturnType<typeof load> | undefined} */
let loading;

/** A failure is not kept, so that trying again can mend it. */
async function solver() {
  try {
    return await (loading ??= load());
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** @param {string} route */
function noServer(route) {
  const detail = `Only a server has ${route}. This page has none: it solves in your browser.`;
  return Response.json({ status: 404, code: "not_found", detail }, { status: 404 });
}

/** @type {import("../../web/api.js").Transport} */
export async function deliver({ path, body }, signal, onProgress) {
  const { pathname, search } = new URL(path, CURL.base);
  if (SERVER_ROUTES.includes(pathname)) return noServer(pathname);
  if (!pathname.startsWith("/v1/")) return fetch(path, { signal });
  const route = pathname.slice("/v1/".length) + search;
  const reply = await (await solver()).call(route, body, { signal, onProgress });
  // A reply comes with no media type, but only JSON starts in this way.
  const type = reply.body.startsWith('{"') ? "application/json" : "text/plain";
  return new Response(reply.body, { status: reply.status, headers: { "Content-Type": type } });
}
