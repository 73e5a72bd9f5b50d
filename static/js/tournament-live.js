// The poll of a tournament's page, and the clock that runs between its answers.

import { keepAwake } from "./awake.js";
import { fetchPage } from "./page.js";
import { rememberParts, updatePart } from "./parts.js";

/** @typedef {{ status: string, version: number, seconds_left: number, my_game: string | null }} Status */

/** Shorter than the 30 seconds for which a request makes its player present. */
const WAIT_SECONDS = 20;
const RETRY_MS = 1500;
/** A lobby can change many times a second. */
const SHORTEST_ROUND_MS = 400;

export const root = /** @type {HTMLElement} */ (document.getElementById("tournament"));
const { path, page = `${path}${location.pathname.endsWith("/screen") ? "/screen" : location.search}` } = root.dataset;
const watching = root.hasAttribute("data-watching");

let endsAt = Date.now() + Number(root.dataset.timeLeft) * 1000;
/** Aborts the request or the pause that is under way. */
let round = new AbortController();

export const secondsLeft = () => Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));

/**
 * Keeps the page current until the tournament is over, and opens each of the player's games.
 * @param {() => void} [onUpdate]
 */
export async function followTournament(onUpdate) {
  rememberParts(root);
  keepAwake();
  setInterval(showClock, 200);
  let upToDate = false;
  for (const event of ["online", "visibilitychange"]) addEventListener(event, () => round.abort());

  while (!["FINISHED", "CANCELLED"].includes(root.dataset.phase ?? "")) {
    round = new AbortController();
    // A player who cannot see the page is not present, and so gets no game.
    if (document.hidden) {
      await pause(Infinity);
      continue;
    }
    const shortest = pause(SHORTEST_ROUND_MS);
    // A phone can lose its connection without any error.
    const deadline = setTimeout(() => round.abort(), (WAIT_SECONDS + 5) * 1000);
    try {
      const destination = await update(upToDate);
      if (destination) return location.replace(destination);
      upToDate = true;
      document.body.classList.remove("disconnected");
      onUpdate?.();
    } catch {
      upToDate = false;
      document.body.classList.toggle("disconnected", !round.signal.aborted);
      await pause(RETRY_MS);
    } finally {
      clearTimeout(deadline);
    }
    await shortest;
  }
}

/**
 * @param {boolean} wait
 * @returns {Promise<string | undefined>} The address to open in place of this page, if any.
 */
async function update(wait) {
  const { signal } = round;
  const query = `since=${root.dataset.version}&wait=${wait ? WAIT_SECONDS : 0}${watching ? "&watching=1" : ""}`;
  const response = await fetch(`${path}/status?${query}`, { signal });
  // The page itself says why: the login has ended, or the player was removed.
  if ([401, 403, 404].includes(response.status)) return page;
  if (!response.ok) throw new Error(`status ${response.status}`);
  /** @type {Status} */
  const status = await response.json();
  if (status.my_game && !watching) return status.my_game;
  // Each answer is rounded to a second, which must not make the clock stutter.
  if (Math.abs(status.seconds_left - secondsLeft()) > 1) endsAt = Date.now() + status.seconds_left * 1000;

  const fresh = (await fetchPage(page, { signal })).getElementById(root.id);
  if (!fresh) return page;
  const game = fresh.querySelector("#my-game")?.getAttribute("href");
  if (game) return game;
  updatePart(root, fresh);
  showClock();
}

function showClock() {
  const left = secondsLeft();
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  for (const clock of root.querySelectorAll(".time-left")) {
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("last-minute", left <= 60);
  }
}

/**
 * Waits this long, or until the round is aborted.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((done) => {
    if (round.signal.aborted) done(null);
    round.signal.addEventListener("abort", done);
    if (milliseconds < Infinity) setTimeout(done, milliseconds);
  });
}
