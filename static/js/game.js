// The game page: the score's count, the receipt's check and the link's buttons.

import { showScore } from "./page.js";
import { checkReceipt } from "./receipt.js";
import "./share.js";

const COUNT_STEP_MS = 70;

const reveal = document.querySelector(".reveal[data-points]");
if (reveal instanceof HTMLElement) countScore(reveal);

const check = document.querySelector("#receipt button");
const answer = document.querySelector("#receipt output");
// Web Crypto exists only on HTTPS and localhost.
if (!isSecureContext) answer?.replaceChildren(answer.getAttribute("data-insecure") ?? "");
else if (check instanceof HTMLButtonElement) offerCheck(check);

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

/** @param {HTMLButtonElement} button */
function offerCheck(button) {
  /** @param {string} name */
  const field = (name) => document.querySelector(`[data-receipt=${name}]`)?.textContent ?? "";
  button.hidden = false;
  button.addEventListener("click", async () => {
    const holds = await checkReceipt(field).catch(() => false);
    const { pass = "", fail = "" } = button.dataset;
    answer?.replaceChildren(holds ? pass : fail);
  });
}
