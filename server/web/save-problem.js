// Says when the browser has refused to save a player's work.

import { byId, setText } from "./dom.js";
import { onSave } from "./memory.js";
import { gameStore } from "./saved-games.js";
import { forgetEarlierLists, listStore, onList, savedList } from "./saved-levels.js";

const CAUSE = "is not saved, because this browser’s storage is full or turned off.";

function words() {
  if (listStore.isUnsaved) return `The list ${CAUSE} Download it before you leave.`;
  return gameStore.isUnsaved ? `This game ${CAUSE} It lasts until you leave the page.` : "";
}

function draw() {
  setText(byId("save-problem"), words());
  byId("forget-levels").hidden = !words() || savedList().earlier === 0;
}

onSave(draw);
onList(draw);
byId("forget-levels").onclick = forgetEarlierLists;
