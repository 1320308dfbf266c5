// The letters that stand for buttons.

import { byId } from "./dom.js";

/** @param {KeyboardEvent} event */
function isShortcut({ ctrlKey, metaKey, altKey, target }) {
  const fields = "dialog *, select, input:is([type=number], [type=text])";
  const typing = target instanceof Element && target.matches(fields);
  return !(ctrlKey || metaKey || altKey || typing) && byId("stage").matches(":not(.waiting)");
}

/** @param {HTMLElement} button that its aria-keyshortcuts is to press, while it is shown */
export function bindShortcut(button) {
  addEventListener("keydown", (event) => {
    const mine = event.key?.toUpperCase() === button.getAttribute("aria-keyshortcuts");
    if (mine && button.offsetParent && isShortcut(event)) button.click();
  });
}
