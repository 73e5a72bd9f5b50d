// The time that is left in a tournament, which runs on between the poll's answers.

import { onPatch } from "./patch.js";

let endsAt = 0;

export const secondsLeft = () => Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));

readClock(document);
setInterval(showClock, 200);
onPatch((page) => {
  readClock(page);
  return showClock;
});

/** @param {Document} page */
function readClock(page) {
  const seconds = Number(page.getElementById("tournament")?.dataset.timeLeft);
  // Each answer is rounded to a second, which must not make the clock stutter.
  if (Math.abs(seconds - secondsLeft()) > 1) endsAt = performance.now() + seconds * 1000;
}

function showClock() {
  // The server's clock stands still during an outage.
  if (document.body.matches(".disconnected")) return;
  const left = secondsLeft();
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  for (const clock of document.querySelectorAll(".time-left")) {
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("last-minute", left <= 60);
  }
}
