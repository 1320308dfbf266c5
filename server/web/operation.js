// One operation of the API reference: its examples, which can be run, its fields and its replies.

import { make } from "./dom.js";
import { example } from "./example.js";
import { markdown } from "./markdown.js";
import { disclosure, fieldList, resolve, schemaFields } from "./schema.js";

/** @typedef {import("./schema.js").Spec} Spec */

/**
 * @param {Spec} api
 * @param {Spec} holder a media type or a parameter
 * @returns {Spec[]} each with a value, and perhaps a summary
 */
function examplesOf(api, holder) {
  if ("example" in holder) return [{ value: holder.example }];
  return Object.values(holder.examples ?? {}).map((entry) => resolve(api, entry));
}

/**
 * @param {Spec} api
 * @param {string} template
 * @param {Spec[]} parameters
 */
function exampleUrl(api, template, parameters) {
  let path = template;
  const query = [];
  for (const parameter of parameters) {
    const [first] = examplesOf(api, parameter);
    if (first && parameter.in === "path") path = path.replace(`{${parameter.name}}`, first.value);
    if (first && parameter.in === "query") query.push(`${parameter.name}=${first.value}`);
  }
  return query.length ? `${path}?${query.join("&")}` : path;
}

/**
 * @param {Spec} api
 * @param {string} path
 * @param {Spec[]} parameters
 * @param {Spec[]} media
 */
function examples(api, path, parameters, media) {
  if (media.length) {
    const bodies = media.flatMap((medium) => examplesOf(api, medium));
    return bodies.map(({ value, summary }) => example({ path, body: value }, summary));
  }
  return [example({ path: exampleUrl(api, path, parameters) })];
}

/**
 * @param {Spec} api
 * @param {Spec[]} media
 */
function mediaFields(api, media) {
  return media.slice(0, 1).flatMap(({ schema = {} }) => {
    const { type, items } = resolve(api, schema);
    const lead =
      type === "array" && items ? [make("p", {}, "A list, in which each item has:")] : [];
    return [...lead, schemaFields(api, schema)];
  });
}

/**
 * @param {Spec} api
 * @param {[string, Spec]} entry
 */
function response(api, [status, reference]) {
  const { description, content = {} } = resolve(api, reference);
  const summary = [make("code", {}, status), markdown(description)];
  const details = disclosure(summary, () => mediaFields(api, Object.values(content)));
  details.className = "response";
  details.open = status === "200";
  return details;
}

/** @type {(title: string, nodes: Node[]) => Node[]} */
const titled = (title, nodes) => (nodes.length ? [make("h3", {}, title), ...nodes] : []);

/**
 * @param {Spec} api
 * @param {Spec} operation with its path and its method
 */
function contents(api, { path, description, parameters = [], requestBody = {}, responses }) {
  const query = parameters.map((/** @type {Spec} */ parameter) => resolve(api, parameter));
  const body = resolve(api, requestBody);
  const media = Object.values(body.content ?? {});
  return [
    markdown(description),
    ...titled("Try it", examples(api, `.${path}`, query, media)),
    ...titled("Body", media.length ? [markdown(body.description), ...mediaFields(api, media)] : []),
    // Beside a body, the parameters only repeat its fields.
    ...titled("Parameters", query.length && !media.length ? [fieldList(api, query)] : []),
    ...titled(
      "Replies",
      Object.entries(responses).map((entry) => response(api, entry)),
    ),
  ];
}

/**
 * @param {Spec} api
 * @param {Spec} operation with its path and its method
 */
export function renderOperation(api, operation) {
  const { method, path, summary } = operation;
  const heading = [
    make("span", { class: `method ${method}` }, method.toUpperCase()),
    make("code", {}, path),
    make("span", { class: "summary" }, summary),
  ];
  const details = disclosure(heading, () => [make("div", {}, ...contents(api, operation))]);
  details.className = "operation";
  return details;
}
