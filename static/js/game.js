// The game page: the score's count, the receipt's check and the link's buttons.

import { checkDuel } from "./duel-receipt.js";
import { showScore } from "./page.js";
import { offerCheck } from "./receipt.js";
import "./share.js";

const COUNT_STEP_MS = 70;

const reveal = document.querySelector(".reveal[data-points]");
if (reveal instanceof HTMLElement) countScore(reveal);

offerCheck(checkDuel);

/**
 * Holds the header at the old score until the verdict lands, so that it spoils nothing.
 * @param {HTMLElement} reveal
 */
async function countScore(reveal) {
  const [landing] = reveal.querySelector(".verdict")?.getAnimations() ?? [];
  if (!landing) return;
  const score = Number(document.body.dataset.myScore);
  let shown = score - Number(reveal.dataset.points);
  showScore(shown);
  await landing.finished.catch(() => {});
  while (shown !== score) {
    shown += Math.sign(score - shown);
    showScore(shown);
    await new Promise((done) => setTimeout(done, COUNT_STEP_MS));
  }
}
