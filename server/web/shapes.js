// The named shapes. The server lays them out, so the page knows only how many lights they have.

import { unlessDefault } from "./link.js";
import { readCells } from "./puzzle-link.js";

export const MAX_SIDE = 12;
export const BOX_SIDES = "[1-6](x[1-6]){0,3}";
export const KINDS = {
  hexagon: "Hexagon",
  triangle: "Triangle",
  cube_surface: "Cube, unfolded",
  icosahedron: "Icosahedron, unfolded",
  box: "Box, in layers",
};

/**
 * @typedef {{ kind: string, side: number, sides: string, wrap: boolean, self: boolean }} Settings
 * @typedef {{ buttons: number[][], positions: number[][] }} Layout
 */

/** @param {string} kind */
export const hasSide = (kind) => kind !== "box" && kind !== "icosahedron";

/** @param {Settings} settings */
export function countLights({ kind, side, sides }) {
  if (kind === "box") return sides.split("x").reduce((product, one) => product * Number(one), 1);
  if (kind === "hexagon") return 3 * side * (side - 1) + 1;
  if (kind === "triangle") return (side * (side + 1)) / 2;
  return kind === "cube_surface" ? 6 * side * side : 12;
}

/** @param {Settings} settings */
export function shapeFields({ kind, side, sides, wrap, self }) {
  const box = kind === "box" && { sides: sides.split("x").map(Number), wrap: wrap || undefined };
  return {
    shape: { kind, ...(hasSide(kind) && { side }), ...box },
    self: unlessDefault(self, true),
  };
}

/**
 * @param {Settings} settings
 * @param {Layout} layout
 * @returns {import("./puzzle.js").Shape}
 */
export function namedShape(settings, { buttons, positions }) {
  const { shape, self } = shapeFields(settings);
  return {
    view: "shapes",
    family: "graph",
    size: positions.length,
    positions,
    usualTarget: "off",
    settings,
    spread: (button) => buttons[button].map((light) => [light, 1]),
    request: (board) => ({ shape, self, state: board?.[0] }),
    link: (state) => ({ ...shape, sides: shape.sides?.join("x"), self, state }),
  };
}

/** @param {import("./link.js").Fields} fields */
export function shapeFromLink(fields) {
  const kind = fields.choice("kind", KINDS);
  const box = kind === "box";
  const settings = {
    kind,
    side: hasSide(kind) ? fields.integer("side", 1, MAX_SIDE, 3) : 3,
    sides: (box && fields.text("sides", new RegExp(`^${BOX_SIDES}$`))) || "3x3x3",
    wrap: box && fields.text("wrap", /^(true|false)$/) === "true",
    self: fields.text("self", /^(true|false)$/) !== "false",
  };
  const size = countLights(settings);
  const state = fields.text("state", new RegExp(`^\\d{${size}}$`)) ?? "1".repeat(size);
  return { settings, ...readCells(fields, "state", [[...state]], "off") };
}
