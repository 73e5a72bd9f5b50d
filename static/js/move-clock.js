// The bar above a live match: the move's clock, and the player's standing in a tournament.

import { askAgain, latestStanding } from "./live.js";
import { onPatch } from "./patch.js";

const URGENT_SECONDS = 5;
/** A clock that stays at zero for this long was stopped by an outage, and is asked for again. */
const OVERDUE_MS = 3000;

let [moveEndsAt, askedForClock] = [0, false];

readMoveClock(document);
setInterval(showMoveClock, 100);
onPatch((page) => {
  readMoveClock(page);
  return showMoveClock;
});

/** @param {Document} page */
function readMoveClock(page) {
  askedForClock = false;
  moveEndsAt = performance.now() + Number(page.querySelector(".move-clock")?.getAttribute("data-seconds-left")) * 1000;
}

function showMoveClock() {
  const bar = document.getElementById("game-bar");
  const line = bar?.querySelector("[data-standing]:empty");
  const pattern = line?.getAttribute("data-standing");
  const standing = latestStanding();
  if (standing && pattern) line?.append(pattern.replace(/\{(\w+)\}/g, (_, /** @type {keyof typeof standing} */ key) => String(standing[key])));

  const clock = bar?.querySelector(".move-clock");
  // The server's clock stands still during a hold and an outage, so this one does too.
  if (!bar || !clock || clock.hasAttribute("data-held") || document.body.matches(".disconnected")) return;
  const left = Math.max(0, moveEndsAt - performance.now()) / 1000;
  if (clock.textContent !== String(Math.ceil(left))) clock.textContent = String(Math.ceil(left));
  bar.style.setProperty("--left", String(left / Number(clock.getAttribute("data-seconds"))));
  bar.classList.toggle("urgent", left <= URGENT_SECONDS);
  if (performance.now() > moveEndsAt + OVERDUE_MS && !askedForClock) {
    askedForClock = true;
    askAgain();
  }
}
