// The API reference, made from the server's own openapi.json.

import { messageOf, request } from "./api.js";
import { byId, make } from "./dom.js";
import { markdown } from "./markdown.js";
import { renderOperation } from "./operation.js";
import { resolve } from "./schema.js";

/** @typedef {import("./schema.js").Spec} Spec */

const SOURCE = "openapi.json";
const root = byId("reference");

/**
 * An operation's own parameters replace those of its path that have the same name.
 * @param {Spec} api
 * @param {Spec} item
 * @param {string} method
 */
function parametersOf(api, item, method) {
  const all = [...(item.parameters ?? []), ...(item[method].parameters ?? [])];
  return [...new Map(all.map((one) => [resolve(api, one).name, one])).values()];
}

/**
 * @param {Spec} api
 * @returns {Spec[]}
 */
function operationsOf(api) {
  return Object.entries(api.paths).flatMap(([path, item]) =>
    ["post", "get"]
      .filter((method) => method in item)
      .map((method) => ({
        ...item[method],
        parameters: parametersOf(api, item, method),
        path,
        method,
      })),
  );
}

/** @param {Spec} api */
function render(api) {
  const operations = operationsOf(api);
  const groups = api.tags.map((/** @type {Spec} */ { name, description }) => {
    const tagged = operations.filter((operation) => operation.tags[0] === name);
    const list = tagged.map((operation) => renderOperation(api, operation));
    return make("section", { class: "card" }, make("h2", {}, name), markdown(description), ...list);
  });
  const source = make("a", { href: SOURCE }, SOURCE);
  const introduction = make(
    "section",
    { class: "card" },
    make("h2", {}, "API reference"),
    make("p", { class: "traits" }, `Version ${api.info.version}, made from `, source),
    markdown(api.info.description),
  );
  return [introduction, make("div", { class: "column" }, ...groups)];
}

async function load() {
  if (root.querySelector("section")) return;
  try {
    const api = /** @type {Spec} */ (await request({ path: SOURCE }));
    root.replaceChildren(...render(api));
  } catch (error) {
    root.replaceChildren(make("p", { class: "problem", role: "alert" }, messageOf(error)));
  }
}

/** @type {import("./main.js").View} */
export const referenceView = () => load;
