// What the pages of both games share: the stakes, the introduction, and a sound for each change.

import { onPatch } from "./patch.js";
import { cue } from "./sound.js";
import "./stakes.js";

/** When the reveal's animations show a round's points, and the verdict. */
const [POINTS_MS, VERDICT_MS] = [1200, 1700];

/** @param {Document} page */
function look(page) {
  const match = page.querySelector("article[data-version]");
  return {
    match,
    id: match?.getAttribute("data-id"),
    wasInPlay: match?.getAttribute("data-status") === "PLAYING",
    rounds: match?.querySelectorAll(".rounds .done").length ?? 0,
    isMyTurn: Boolean(match?.querySelector("[name=card]")),
    verdict: match?.querySelector(":is(.verdict, .outcome):is(.win, .loss, .draw)"),
  };
}

onPatch((page) => {
  const [shown, fresh] = [look(document), look(page)];
  if (!fresh.match) return;
  const isSameMatch = shown.id === fresh.id;
  if (isSameMatch && shown.wasInPlay) fresh.match.querySelector(".introduction")?.remove();

  const hasNewRound = isSameMatch && fresh.rounds > shown.rounds;
  if (fresh.verdict) {
    const name = /** @type {const} */ (["win", "loss", "draw"]).find((each) => fresh.verdict?.classList.contains(each));
    if (name && isSameMatch && !shown.verdict) cue(name, VERDICT_MS);
  } else if (hasNewRound) {
    cue(fresh.match.querySelector(".latest .win") ? "gain" : "drop", POINTS_MS);
  } else if (!isSameMatch || (fresh.isMyTurn && !shown.isMyTurn)) {
    cue("turn");
  }
});
