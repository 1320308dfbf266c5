// The named shapes' settings. A shape can be played once the server has laid it out.

import { ask } from "./answer.js";
import "./net.js";
import { range } from "./numbers.js";
import { Puzzle, plainCell } from "./puzzle.js";
import { settingsForm } from "./settings.js";
import { BOX_SIDES, KINDS, MAX_SIDE, hasSide } from "./shapes.js";
import { namedShape, shapeFields, shapeFromLink } from "./shapes.js";
import { emptyStage, onLevel, resume } from "./stage.js";

/** @type {Map<string, import("./shapes.js").Layout>} */
const layouts = new Map();

/**
 * @param {import("./shapes.js").Settings} settings
 * @param {(shape: import("./puzzle.js").Shape) => void} deliver
 */
function layOut(settings, deliver) {
  const body = { ...shapeFields(settings), layout: true };
  const known = layouts.get(JSON.stringify(body));
  if (known) return deliver(namedShape(settings, known));
  return ask({ path: "v1/graph/analyze", body }, ({ layout }) => {
    layouts.set(JSON.stringify(body), layout);
    deliver(namedShape(settings, layout));
  });
}

const form = settingsForm("shapes", (form, old, apply) => {
  const [kind, side, sides] = [form.text("kind"), form.number("side"), form.text("sides")];
  const [wrap, self] = ["wrap", "self"].map((name) => form.input(name).checked);
  return layOut({ kind, side, sides, wrap, self }, (shape) => {
    const same = shape.size === old.shape.size;
    apply(shape, same ? old.cells : range(shape.size).map(() => plainCell(1)));
  });
});
form.limit({ side: MAX_SIDE });
form.offer("kind", KINDS);
form.input("sides").pattern = BOX_SIDES;

onLevel(({ shape: { view, settings } }) => {
  if (view !== "shapes") return;
  const box = settings.kind === "box";
  const shown = { side: hasSide(String(settings.kind)), sides: box, wrap: box };
  for (const [name, visible] of Object.entries(shown)) {
    form.input(name).closest("label")?.toggleAttribute("hidden", !visible);
  }
});

/** @type {import("./main.js").View} */
export function shapesView(fields) {
  const { settings, cells, rules } = shapeFromLink(fields);
  return () => {
    emptyStage();
    layOut(settings, (shape) => resume(new Puzzle(shape, cells, rules)));
  };
}
