// The tab's one long poll, and what it changes on the page.

import { fetchPage, replacePart, showScore } from "./page.js";

/**
 * @typedef {{ text: string, href: string }} Headline
 * @typedef {{ news: number, waiting: number, score: number, headline: Headline | null }} News
 */

const WAIT_SECONDS = 25;
const LONGEST_PAUSE_MS = 5000;
const TOAST_MS = 20_000;

let poll = new AbortController();

/**
 * Polls for as long as the player is logged in, pausing while the tab is hidden.
 * @param {number} since The count of changes that the page already shows.
 */
export async function followNews(since) {
  // Coming back online or into view is a reason to ask again at once.
  addEventListener("online", () => poll.abort());
  document.addEventListener("visibilitychange", () => poll.abort());

  for (let failures = 0; ; ) {
    await visible();
    poll = new AbortController();
    // A phone can lose its connection without any error.
    const deadline = setTimeout(() => poll.abort(), (WAIT_SECONDS + 10) * 1000);
    try {
      const address = `/games/news?since=${since}&wait=${WAIT_SECONDS}`;
      const response = await fetch(address, { signal: poll.signal });
      if (response.status === 401) return;
      if (!response.ok) throw new Error(`status ${response.status}`);
      /** @type {News} */
      const news = await response.json();
      if (news.news !== since) await show(news);
      since = news.news;
      failures = 0;
    } catch {
      if (!poll.signal.aborted) await pause(Math.min(500 * 2 ** failures++, LONGEST_PAUSE_MS));
    } finally {
      clearTimeout(deadline);
    }
  }
}

/** @param {News} news */
async function show({ waiting, score, headline }) {
  if (await gameHasEnded()) {
    // Not `reload`, which would send a refused form again.
    location.replace(`/games/${document.getElementById("game")?.dataset.id}`);
    return;
  }
  showWaiting(waiting);
  // A new score would give away the result that the headline invites the player to reveal.
  if (!headline) showScore(score);
  if (document.getElementById("live")) {
    replacePart("live", await fetchPage(location.href, { signal: poll.signal }));
  }
  if (headline && headline.href !== location.pathname) announce(headline);
  else if (waiting === 0) document.getElementById("toasts")?.replaceChildren();
}

/** Whether this is the page of a waiting game that waits no longer. */
async function gameHasEnded() {
  const game = document.getElementById("game");
  if (game?.dataset.status !== "WAITING") return false;
  const response = await fetch(`/games/${game.dataset.id}/status`, { signal: poll.signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return (await response.json()).status !== "WAITING";
}

/** @param {number} count */
function showWaiting(count) {
  const badge = document.getElementById("waiting");
  badge?.toggleAttribute("hidden", count === 0);
  badge?.querySelector("b")?.replaceChildren(String(count));
  document.title = document.title.replace(/^(\(\d+\) )?/, count ? `(${count}) ` : "");
}

/**
 * The toast's container is a live region, so screen readers speak it.
 * @param {Headline} headline
 */
function announce({ text, href }) {
  const toasts = document.getElementById("toasts");
  const toast = Object.assign(document.createElement("div"), { className: "toast" });
  const link = Object.assign(document.createElement("a"), { href, textContent: text });
  const close = Object.assign(document.createElement("button"), { textContent: "×" });
  close.setAttribute("aria-label", toasts?.dataset.close ?? "");
  close.addEventListener("click", () => toast.remove());
  toast.append(link, close);
  toasts?.replaceChildren(toast);
  // The menu and the lobby keep the news, so the toast can make way.
  setTimeout(() => toast.matches(":hover, :focus-within") || toast.remove(), TOAST_MS);
}

async function visible() {
  while (document.hidden) {
    await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
  }
}

/**
 * Waits about this long. The spread keeps all tabs from coming back at once after a restart.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds * (0.5 + Math.random() / 2)));
}
