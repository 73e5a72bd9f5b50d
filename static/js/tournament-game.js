// A game in a tournament: the move clock, the player's rank, and the way back when it is over.

import { keepAwake } from "./awake.js";
import { onNews } from "./news.js";
import { fetchPage } from "./page.js";

/** The result stays for the longer time, unless the next game's clock is already running. */
const RESULT_SHOWN_MS = { least: 2200, most: 4000 };
const URGENT_SECONDS = 5;
/** A clock that stays at zero for this long was stopped by an outage, and is asked for again. */
const OVERDUE_MS = 3000;

const address = `/${location.pathname.split("/").slice(1, 3).join("/")}`;
const findBar = () => document.getElementById("game-bar");

/** The bar is replaced with each move, and each one counts down from when it appeared. */
let [bar, endsAt] = [/** @type {HTMLElement | null} */ (null), 0];
/** @type {{ rank: number, points: number } | null} */
let standing = null;
let [leaving, staying] = [0, false];

const tournament = findBar()?.dataset.tournament;
if (tournament) {
  keepAwake();
  tick();
  setInterval(tick, 100);
  fetchStatus().then((status) => (standing = status?.me));
  // A player who asks for a break must not be led away before the form is sent.
  addEventListener("submit", () => {
    staying = findBar()?.hasAttribute("data-over") ?? false;
    if (staying) clearTimeout(leaving);
  });
}

const duel = document.getElementById("game");
if (duel?.dataset.status === "PLAYING") {
  onNews(async () => {
    const fresh = (await fetchPage(address)).getElementById(duel.id);
    if (fresh?.dataset.version !== duel.dataset.version) location.replace(address);
  });
}

function tick() {
  const latest = findBar();
  const clock = latest?.querySelector(".move-clock");
  if (latest !== bar) {
    if (latest?.matches(".my-move") && !bar?.matches(".my-move") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    [bar, endsAt] = [latest, Date.now() + Number(clock?.getAttribute("data-seconds-left")) * 1000];
  }
  if (!bar || !clock) {
    leaving ||= setTimeout(leave, RESULT_SHOWN_MS.least);
    return;
  }
  showStanding(bar);
  const left = Math.max(0, endsAt - Date.now()) / 1000;
  if (clock.textContent !== String(Math.ceil(left))) clock.textContent = String(Math.ceil(left));
  bar.style.setProperty("--left", String(left / Number(clock.getAttribute("data-seconds"))));
  bar.classList.toggle("urgent", left <= URGENT_SECONDS);
  if (Date.now() > endsAt + OVERDUE_MS) {
    endsAt = Date.now();
    askForClock(bar).catch(() => {});
  }
}

async function leave() {
  leaving = setTimeout(() => location.replace(tournament ?? "/"), RESULT_SHOWN_MS.most - RESULT_SHOWN_MS.least);
  const next = (await fetchStatus())?.my_game;
  if (next && !staying) location.replace(next);
}

/** Asking makes the player present, so the next pairing need not wait for the result to be read. */
async function fetchStatus() {
  try {
    return await (await fetch(`${tournament}/status`)).json();
  } catch {
    return null;
  }
}

/** @param {HTMLElement} stopped */
async function askForClock(stopped) {
  const clock = (await fetchPage(address)).querySelector(".move-clock");
  if (clock && bar === stopped) endsAt = Date.now() + Number(clock.getAttribute("data-seconds-left")) * 1000;
}

/** @param {HTMLElement} parent */
function showStanding(parent) {
  const line = parent.querySelector("[data-standing]:empty");
  const pattern = line?.getAttribute("data-standing");
  if (standing && pattern) {
    line?.append(pattern.replace("{rank}", String(standing.rank)).replace("{points}", String(standing.points)));
  }
}
