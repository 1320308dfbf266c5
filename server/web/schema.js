// JSON Schemas as lists of fields.

import { make } from "./dom.js";
import { markdown } from "./markdown.js";

/**
 * Any object of the OpenAPI document, whose form is checked by the linter rather than here.
 * @typedef {Record<string, any>} Spec
 */

/**
 * Follows a $ref. What stands beside the reference wins over what it points to.
 * @param {Spec} api the whole document
 * @param {Spec} spec
 * @returns {Spec}
 */
export function resolve(api, { $ref, ...own }) {
  if (!$ref) return own;
  let target = api;
  for (const key of $ref.split("/").slice(1)) target = target[key];
  return { ...resolve(api, target), ...own };
}

/**
 * One schema with its references followed and its allOf merged.
 * @param {Spec} api
 * @param {Spec} schema
 * @returns {Spec}
 */
function flatten(api, schema) {
  const { allOf = [], ...own } = resolve(api, schema);
  const specs = [...allOf.map((/** @type {Spec} */ spec) => flatten(api, spec)), own];
  return Object.assign({}, ...specs, {
    properties: Object.assign({}, ...specs.map((spec) => spec.properties)),
    required: specs.flatMap((spec) => spec.required ?? []),
  });
}

/**
 * @param {Spec} schema
 * @returns {Spec[]}
 */
const alternatives = (schema) => schema.oneOf ?? schema.anyOf ?? [];

/**
 * @param {Spec} api
 * @param {Spec} reference
 * @returns {string[]} the forms that a value may take
 */
function forms(api, reference) {
  const schema = flatten(api, reference);
  if (schema.enum || "const" in schema) {
    return (schema.enum ?? [schema.const]).map((/** @type {unknown} */ v) => JSON.stringify(v));
  }
  if (!schema.type) return [...new Set(alternatives(schema).flatMap((spec) => forms(api, spec)))];
  const items = schema.items ? forms(api, schema.items) : [];
  const array = items.length > 1 ? `(${items.join(" | ")})[]` : `${items[0] ?? "any"}[]`;
  return [schema.type].flat().map((type) => (type === "array" ? array : type));
}

/** @param {Spec} schema */
function constraints({ minimum, maximum, default: fallback }) {
  return [
    minimum !== undefined && `from ${minimum}`,
    maximum !== undefined && `up to ${maximum}`,
    fallback !== undefined && `default ${JSON.stringify(fallback)}`,
  ];
}

/**
 * The object that a value is, or may be, or holds a list of.
 * @param {Spec} api
 * @param {Spec} reference
 * @returns {Spec | undefined}
 */
function objectWithin(api, reference) {
  const schema = flatten(api, reference);
  if (Object.keys(schema.properties).length) return schema;
  const inner = schema.items ? [schema.items] : alternatives(schema);
  return inner.map((spec) => objectWithin(api, spec)).find(Boolean);
}

/**
 * The named schemas that a value may follow, as fields.
 * @param {Spec} api
 * @param {Spec} schema
 * @returns {Spec[]}
 */
function namedAlternatives(api, schema) {
  return alternatives(schema).flatMap((spec) => {
    const inner = namedAlternatives(api, flatten(api, spec));
    return inner.length || !spec.$ref
      ? inner
      : [{ name: spec.$ref.split("/").pop(), schema: spec }];
  });
}

/**
 * @param {Spec} api
 * @param {Spec} field as an OpenAPI parameter: name, schema, and perhaps required and description
 */
function fieldRow(api, { name, schema: reference = {}, required, description }) {
  const schema = flatten(api, reference);
  const traits = [
    forms(api, reference).join(" | "),
    required && "required",
    ...constraints(schema),
  ];
  const named = namedAlternatives(api, schema);
  const body = make(
    "dd",
    {},
    make("p", { class: "traits" }, traits.filter(Boolean).join(" · ")),
    markdown(
      description ??
        schema.description ??
        (named.length === 1 ? flatten(api, named[0].schema).description : ""),
    ),
  );
  const object = objectWithin(api, reference);
  if (named.length > 1) body.append(disclosure(["Its forms"], () => [fieldList(api, named)]));
  else if (object) body.append(disclosure(["Its fields"], () => [schemaFields(api, object)]));
  return make("div", {}, make("dt", {}, name), body);
}

/**
 * A section that is built when it is first opened.
 * @param {(Node | string)[]} summary
 * @param {() => Node[]} build
 */
export function disclosure(summary, build) {
  const details = make("details", {}, make("summary", {}, ...summary));
  details.addEventListener("toggle", () => details.append(...build()), { once: true });
  return details;
}

/**
 * @param {Spec} api
 * @param {Spec[]} fields
 */
export function fieldList(api, fields) {
  return make("dl", { class: "field-list" }, ...fields.map((field) => fieldRow(api, field)));
}

/**
 * @param {Spec} api
 * @param {Spec} reference
 * @returns {HTMLElement}
 */
export function schemaFields(api, reference) {
  const object = objectWithin(api, reference);
  if (!object) return markdown(flatten(api, reference).description);
  const fields = Object.entries(object.properties).map(([name, schema]) => {
    return { name, schema, required: object.required.includes(name) };
  });
  return fieldList(api, fields);
}
