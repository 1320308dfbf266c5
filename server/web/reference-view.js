// The API reference, made from the server's own openapi.json.

import { request } from "./api.js";
import { byId, make } from "./dom.js";
import { markdown } from "./markdown.js";
import { renderOperation } from "./operation.js";
import { attempt } from "./retry.js";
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
function errors(api) {
  const { description, properties } = api.components.schemas.Problem;
  const rows = Object.entries(properties.code["x-enumDescriptions"]).map(([code, meaning]) => {
    return make("div", {}, make("dt", {}, code), make("dd", {}, markdown(meaning)));
  });
  const parts = [markdown(description), make("dl", { class: "field-list" }, ...rows)];
  return make("section", { id: "errors", class: "card" }, make("h2", {}, "Errors"), ...parts);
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
  return [introduction, make("div", { class: "column" }, ...groups, errors(api))];
}

function load() {
  if (root.hasChildNodes()) return;
  attempt(byId("reference-problem"), async () => {
    root.replaceChildren(...render(await request({ path: SOURCE })));
  });
}

/** @type {import("./main.js").View} */
export const referenceView = () => load;
