// A tournament on a phone, as one document: its own page, each game, and the way between them.

import { keepAwake } from "./awake.js";
import { askOnceWith, visit } from "./live.js";
import "./move-clock.js";
import { onPatch } from "./patch.js";
import { cue } from "./sound.js";
import "./tournament-clock.js";

/** A result stays for the longer time, unless the next game's clock is already running. */
const RESULT_SHOWN_MS = { least: 2200, most: 4000 };
/** When the final's rule has turned over. */
const GUESS_JUDGED_MS = 1000;

/** The tournament's address. A page that shows an old game has none, and stays as it is. */
const findHome = () => document.querySelector("[data-tournament]")?.getAttribute("data-tournament") ?? "";

// Whoever has come to read a review is left to read it.
if (findHome() && location.hash !== "#review") {
  keepAwake();
  onPatch((page) => {
    const [before, after] = [document, page].map((each) => each.getElementById("my-guesses")?.dataset);
    if (before && after && before.made !== after.made) cue(before.right === after.right ? "drop" : "gain", GUESS_JUDGED_MS);
    const isHostsNewGame = page.getElementById("host-game") && !document.getElementById("host-game");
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
  goOn(findHome());
  // A game that was opened by a page load has had no answer with the player's rank.
  if (document.getElementById("game-bar")) askOnceWith("tournament", findHome().replace(/\D/g, ""));
}

/**
 * Leads from the tournament's page to the player's game, and from its result back.
 * @param {string} tournament
 */
function goOn(tournament) {
  if (document.getElementById("my-game")) visit(tournament);
  if (document.querySelector("#tournament, .move-clock, [data-status=PLAYING]")) return;
  // The start has ended the warm-up.
  if (document.querySelector("[data-status=CANCELLED] .warm-up")) return visit(tournament);
  const { least, most } = RESULT_SHOWN_MS;
  // Asking makes the player present, so the next pairing need not wait for the result to be read.
  visit(tournament, { afterMs: least, holdMs: (next) => (next.querySelector(".move-clock") ? 0 : most - least) });
}
