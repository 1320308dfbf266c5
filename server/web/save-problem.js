// Says when the browser has refused to save a player's work.

import { byId, setText } from "./dom.js";
import { isUnsaved, onSave } from "./memory.js";
import { GAMES_KEY } from "./saved-games.js";
import { LEVELS_KEY, forgetEarlierLists, onList, savedList } from "./saved-levels.js";

const CAUSE = "is not saved, because this browser’s storage is full or turned off.";

function words() {
  if (isUnsaved(LEVELS_KEY)) return `The list ${CAUSE} Download it before you leave.`;
  return isUnsaved(GAMES_KEY) ? `This game ${CAUSE} It lasts until you leave the page.` : "";
}

function draw() {
  setText(byId("save-problem"), words());
  byId("forget-levels").hidden = !words() || savedList().earlier === 0;
}

onSave(draw);
onList(draw);
byId("forget-levels").onclick = forgetEarlierLists;
