// The ring: its presses, its request and its link.

import { unlessDefault } from "./link.js";
import { modulo, range } from "./numbers.js";
import { readCells } from "./puzzle-link.js";
import { Puzzle } from "./puzzle.js";

export const MAX_LIGHTS = 40;
export const ANCHORS = { start: "First in its run", center: "In the middle of its run" };
export const OVERHANGS = {
  wrap: "Joined in a ring",
  lock: "Open, and a run must fit",
  clip: "Open, and runs are cut short",
};

/**
 * Clockwise from the top. Open ends have an empty place between them.
 * @param {number} n
 * @param {boolean} open
 */
function onCircle(n, open) {
  const places = n + Number(open);
  const radius = Math.max(2, places / 6);
  const positions = range(n).map((light) => {
    const angle = (2 * Math.PI * (light + Number(open))) / places;
    return [radius * (1 + Math.sin(angle)), radius * (1 - Math.cos(angle))];
  });
  return { positions, extent: [2 * radius, 2 * radius] };
}

/**
 * @param {{ n: number, k: number, anchor: string, overhang: string }} settings
 * @returns {import("./puzzle.js").Shape}
 */
export function ringShape(settings) {
  const { n, k, anchor, overhang } = settings;
  const open = overhang !== "wrap";
  const fields = (state = "") => ({
    n,
    k,
    anchor: unlessDefault(anchor, "start"),
    overhang: unlessDefault(overhang, "wrap"),
    state: /[1-9]/.test(state) ? state : undefined,
  });
  return {
    view: "ring",
    family: "ring",
    size: n,
    ...onCircle(n, open),
    usualTarget: "on",
    settings,
    spread(button) {
      const first = anchor === "center" ? button - Math.floor((k - 1) / 2) : button;
      const run = range(k).map((offset) => first + offset);
      const kept = run.filter((light) => !open || (light >= 0 && light < n));
      if (overhang === "lock" && kept.length < k) return [];
      return kept.map((light) => [modulo(light, n), 1]);
    },
    request: (board) => ({ ...fields(board?.[0]), wrap: open ? false : undefined }),
    link: fields,
  };
}

/** @param {import("./link.js").Fields} fields */
export function ringFromLink(fields) {
  const n = fields.integer("n", 1, MAX_LIGHTS, 8);
  const k = fields.integer("k", 1, n, Math.min(3, n));
  const [anchor, overhang] = [
    fields.choice("anchor", ANCHORS),
    fields.choice("overhang", OVERHANGS),
  ];
  const state = fields.text("state", new RegExp(`^\\d{${n}}$`)) ?? "0".repeat(n);
  const { cells, rules } = readCells(fields, "state", [[...state]], "on");
  return new Puzzle(ringShape({ n, k, anchor, overhang }), cells, rules);
}
