// The Markdown that openapi.yaml uses, as elements: paragraphs, code and bold. Any other markup
// stays as it was typed.

import { make } from "./dom.js";

const SPAN = /(`[^`]+`|\*\*[^*]+\*\*)/;

/** @param {string} span one that SPAN matched */
function marked(span) {
  if (span.startsWith("`")) return make("code", {}, span.slice(1, -1));
  return make("strong", {}, span.slice(2, -2));
}

/** @param {string} text */
const spans = (text) => text.split(SPAN).map((run, index) => (index % 2 ? marked(run) : run));

export function markdown(text = "") {
  const paragraphs = text.split(/\n\n+/).filter(Boolean);
  return make("div", { class: "prose" }, ...paragraphs.map((one) => make("p", {}, ...spans(one))));
}
