// On an upright phone the answer card is below the fold, so the board carries a copy of its gist.

import { byId, setText } from "./dom.js";

const [card, brief] = [byId("answer"), byId("brief")];

function copyGist() {
  const { tone = "none" } = card.dataset;
  const trouble = byId(tone === "refused" ? "explanation" : "problem").textContent;
  brief.dataset.tone = tone;
  setText(byId("brief-headline"), byId("headline").textContent ?? "");
  setText(byId("brief-trouble"), trouble ?? "");
}

new MutationObserver(copyGist).observe(card, { subtree: true, childList: true });
