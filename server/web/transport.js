// How a call reaches the solver: over HTTP. URLs are relative, so any proxy prefix works.
// The static site has server/site/assets/transport.js in place of this module.

export const UNREACHABLE = "The server could not be reached.";

/** Where curl lines go, and what must be said before one. */
export const CURL = { base: document.baseURI, preface: "" };

/** @type {import("./api.js").Transport} */
export function deliver({ path, type, body }, signal) {
  const post = body !== undefined && { method: "POST", headers: { "Content-Type": type }, body };
  return fetch(path, { ...post, signal });
}
