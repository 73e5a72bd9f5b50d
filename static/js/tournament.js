// A tournament on a phone, as one document: its own page, each game, and the way between them.

import { keepAwake } from "./awake.js";
import { askAgain, askOnceWith, latestStanding, visit } from "./live.js";
import { onPatch } from "./patch.js";
import { cue } from "./sound.js";
import "./tournament-clock.js";

/** A result stays for the longer time, unless the next game's clock is already running. */
const RESULT_SHOWN_MS = { least: 2200, most: 4000 };
const URGENT_SECONDS = 5;
/** When the final's rule has turned over. */
const GUESS_JUDGED_MS = 1000;
/** A clock that stays at zero for this long was stopped by an outage, and is asked for again. */
const OVERDUE_MS = 3000;

const findBar = () => document.getElementById("game-bar");

/** The tournament's address. A page that shows an old game has none, and stays as it is. */
const findHome = () => document.querySelector("[data-tournament]")?.getAttribute("data-tournament") ?? "";
let [moveEndsAt, askedForClock] = [0, false];

// Whoever has come to read a review is left to read it.
if (findHome() && location.hash !== "#review") {
  keepAwake();
  setInterval(showMoveClock, 100);
  onPatch((page) => {
    const [before, after] = [document, page].map((each) => each.getElementById("my-guesses")?.dataset);
    if (before && after && before.made !== after.made) cue(before.right === after.right ? "drop" : "gain", GUESS_JUDGED_MS);
    const isHostsNewGame = page.getElementById("host-game") && !document.getElementById("host-game");
    readMoveClock(page);
    return () => {
      // A host who has come from their game to the controls is left there.
      if (isHostsNewGame) visit(findHome());
      goOn(findHome());
    };
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("main a");
    if (!(link instanceof HTMLAnchorElement) || link.pathname !== findHome() || event.ctrlKey || event.metaKey) return;
    // Back must lead the host to their controls again.
    if (location.pathname.endsWith("/host")) return;
    event.preventDefault();
    scrollTo(0, 0);
    visit(link.pathname + link.search);
  });
  readMoveClock(document);
  goOn(findHome());
  // A game that was opened by a page load has had no answer with the player's rank.
  if (findBar()) askOnceWith("tournament", findHome().replace(/\D/g, ""));
}

/**
 * Leads from the tournament's page to the player's game, and from its result back.
 * @param {string} tournament
 */
function goOn(tournament) {
  showMoveClock();
  if (document.getElementById("my-game")) visit(tournament);
  if (document.querySelector("#tournament, .move-clock, [data-status=PLAYING]")) return;
  // The start has ended the warm-up.
  if (document.querySelector("[data-status=CANCELLED] .warm-up")) return visit(tournament);
  const { least, most } = RESULT_SHOWN_MS;
  // Asking makes the player present, so the next pairing need not wait for the result to be read.
  visit(tournament, { afterMs: least, holdMs: (next) => (next.querySelector(".move-clock") ? 0 : most - least) });
}

/** @param {Document} page */
function readMoveClock(page) {
  askedForClock = false;
  moveEndsAt = performance.now() + Number(page.querySelector(".move-clock")?.getAttribute("data-seconds-left")) * 1000;
}

function showMoveClock() {
  const bar = findBar();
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
