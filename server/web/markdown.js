// The Markdown of OpenAPI descriptions, as elements: paragraphs, headings, lists, tables and code.

import { make } from "./dom.js";

const SPAN = /(`[^`]+`|\*\*[^*]+\*\*|\[[^\]]+\]\(https:[^)\s]+\))/;
const BLOCK = /^```.*\n[^]*?\n```$|(?:^.+\n?)+/gm;

/** @param {string} span one that SPAN matched */
function marked(span) {
  if (span.startsWith("`")) return make("code", {}, span.slice(1, -1));
  if (span.startsWith("*")) return make("strong", {}, span.slice(2, -2));
  const [label, href] = span.slice(1, -1).split("](");
  return make("a", { href, rel: "noreferrer" }, label);
}

/** @param {string} text */
const spans = (text) => text.split(SPAN).map((part, index) => (index % 2 ? marked(part) : part));

/** @param {string[]} lines */
function table([head, , ...body]) {
  /** @type {(line: string, tag: "th" | "td") => HTMLElement} */
  const row = (line, tag) => {
    const cells = line.split(/(?<!\\)\|/).slice(1, -1);
    return make(
      "tr",
      {},
      ...cells.map((cell) => make(tag, {}, ...spans(cell.replaceAll("\\|", "|")))),
    );
  };
  const rows = [row(head, "th"), ...body.map((line) => row(line, "td"))];
  return make("div", { class: "scrolls", tabindex: "0" }, make("table", {}, ...rows));
}

/** @param {string} text */
function block(text) {
  const lines = text.split("\n");
  if (text.startsWith("```")) return make("pre", { tabindex: "0" }, lines.slice(1, -1).join("\n"));
  if (text.startsWith("|")) return table(lines);
  if (text.startsWith("#")) return make("h3", {}, ...spans(text.replace(/^#+ */, "")));
  if (!text.startsWith("- ")) return make("p", {}, ...spans(text));
  const items = text.split(/^- /m).slice(1);
  return make("ul", {}, ...items.map((item) => make("li", {}, ...spans(item))));
}

export function markdown(text = "") {
  const blocks = text.replace(/^#+ .*$/gm, "$&\n").match(BLOCK) ?? [];
  return make("div", { class: "prose" }, ...blocks.map((source) => block(source.trim())));
}
