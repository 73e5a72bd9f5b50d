// A duel's page: the score's count, and the receipt's check.

import { checkDuel } from "./duel-receipt.js";
import { latestScore, showScore } from "./news.js";
import { onPatch } from "./patch.js";
import { offerCheck } from "./receipt.js";
import "./share.js";

const COUNT_STEP_MS = 70;

showResult();
onPatch(() => showResult);

function showResult() {
  const duel = document.getElementById("game");
  if (!duel) return;
  offerCheck(checkDuel);
  const reveal = duel.querySelector(".reveal[data-points]");
  if (reveal instanceof HTMLElement) countScore(reveal);
}

/**
 * Holds the header at the old score until the verdict lands, so that it spoils nothing.
 * @param {HTMLElement} reveal
 */
async function countScore(reveal) {
  const [landing] = reveal.querySelector(".verdict")?.getAnimations() ?? [];
  if (!landing) return;
  let shown = latestScore() - Number(reveal.dataset.points);
  showScore(shown);
  await landing.finished.catch(() => {});
  while (shown !== latestScore()) {
    shown += Math.sign(latestScore() - shown);
    showScore(shown);
    await new Promise((done) => setTimeout(done, COUNT_STEP_MS));
  }
}
