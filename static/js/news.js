// The tab's poll for news, and what it changes on the page.
//
// A browser opens only six connections to a site, so only a visible tab holds a long poll. A hidden
// tab asks now and then without waiting, and changes nothing but its counts.

import { fetchPage, replacePart, showScore } from "./page.js";
import { removeToasts, showToast } from "./toasts.js";

/**
 * @typedef {{ href: string, announcement: { kind: string, text: string } | null }} Change
 * @typedef {{ player: number, news: number, waiting: number, unseen: number, score: number, changes: Change[] }} News
 */

const WAIT_SECONDS = 25;
const LONGEST_RETRY_MS = 5000;
/** A hidden tab's pauses grow from the first to the longest. */
const HIDDEN_PAUSE_MS = { first: 2000, growth: 1.25, longest: 30_000 };

/** Aborts the request or the pause that is under way. */
let round = new AbortController();
/** The score in the latest news, which the header may not show yet. */
let latestScore = 0;
/** @type {((news: number) => Promise<void>) | undefined} */
let pageUpdate;

/**
 * Lets a page update itself on any news, so that it needs no poll of its own. If the update fails,
 * it is tried again.
 * @param {(news: number) => Promise<void>} update It gets the number of the latest event.
 */
export function onNews(update) {
  pageUpdate = update;
}

/**
 * Polls for as long as the page is open.
 * @param {number} since The count of changes that the page already shows.
 */
export async function followNews(since) {
  let shownCount = Number(document.querySelector("#waiting b")?.textContent);
  let [upToDate, failures, hiddenPause] = [true, 0, HIDDEN_PAUSE_MS.first];

  // Coming back online or into view is a reason to ask again at once.
  function askAgain() {
    [upToDate, hiddenPause] = [false, HIDDEN_PAUSE_MS.first];
    round.abort();
  }
  addEventListener("online", askAgain);
  document.addEventListener("visibilitychange", askAgain);

  for (;;) {
    round = new AbortController();
    // A phone can lose its connection without any error.
    const deadline = setTimeout(() => round.abort(), (WAIT_SECONDS + 10) * 1000);
    let pauseMs = 0;
    try {
      const news = await fetchNews(since, upToDate && !document.hidden);
      showLoggedOut(news === null);
      const count = news ? news.waiting + news.unseen : 0;
      showCount(count);
      if (!news) {
        // The player may log in again in another tab.
        pauseMs = Infinity;
      } else if (document.hidden) {
        pauseMs = hiddenPause;
        hiddenPause = Math.min(hiddenPause * HIDDEN_PAUSE_MS.growth, HIDDEN_PAUSE_MS.longest);
      } else {
        // Seeing a result in another tab changes the count, but is no news.
        if (news.news !== since || count !== shownCount) await show(news);
        [since, shownCount, upToDate] = [news.news, count, true];
      }
      failures = 0;
    } catch {
      pauseMs = Math.min(500 * 2 ** failures++, document.hidden ? HIDDEN_PAUSE_MS.longest : LONGEST_RETRY_MS);
    }
    clearTimeout(deadline);
    if (pauseMs > 0 && !round.signal.aborted) await pause(pauseMs);
  }
}

/**
 * @param {number} since
 * @param {boolean} wait
 * @returns {Promise<News | null>} Null once the login that drew this page has ended.
 */
async function fetchNews(since, wait) {
  const address = `/games/news?since=${since}${wait ? `&wait=${WAIT_SECONDS}` : ""}`;
  const response = await fetch(address, { signal: round.signal });
  if (response.status === 401) return null;
  if (!response.ok) throw new Error(`status ${response.status}`);
  /** @type {News} */
  const news = await response.json();
  return String(news.player) === document.body.dataset.me ? news : null;
}

/** @param {News} news */
async function show({ news, unseen, score, changes }) {
  if (await gameHasEnded()) {
    // Not `reload`, which would send a refused form again.
    location.replace(`/games/${document.getElementById("game")?.dataset.id}`);
    return;
  }
  // A new score would give away the result that the latest toast invites the player to reveal,
  // so it waits until that toast has gone.
  latestScore = score;
  if (changes[0]?.announcement?.kind !== "result") showScore(score);

  if (unseen === 0) removeToasts(({ kind }) => kind === "result");
  for (const { href, announcement } of [...changes].reverse()) {
    removeToasts((toast) => toast.href === href);
    if (announcement && href !== location.pathname) {
      showToast({ ...announcement, href }, { onClose: () => showScore(latestScore) });
    }
  }
  await pageUpdate?.(news);
  if (document.getElementById("live")) {
    replacePart("live", await fetchPage(location.href, { signal: round.signal }));
  }
}

/** Whether this is the page of a waiting game that waits no longer. */
async function gameHasEnded() {
  const game = document.getElementById("game");
  if (game?.dataset.status !== "WAITING") return false;
  const response = await fetch(`/games/${game.dataset.id}/status`, { signal: round.signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return (await response.json()).status !== "WAITING";
}

/** @param {number} count */
function showCount(count) {
  const badge = document.getElementById("waiting");
  badge?.toggleAttribute("hidden", count === 0);
  badge?.querySelector("b")?.replaceChildren(String(count));
  document.title = document.title.replace(/^(\(\d+\) )?/, count ? `(${count}) ` : "");
}

/** @param {boolean} loggedOut */
function showLoggedOut(loggedOut) {
  const { classList, dataset } = document.body;
  if (classList.contains("logged-out") === loggedOut) return;
  classList.toggle("logged-out", loggedOut);
  removeToasts(() => true);
  const note = { kind: "logged-out", text: dataset.loggedOut ?? "", href: location.pathname + location.search };
  if (loggedOut) showToast(note, { stays: true });
}

/**
 * Waits about this long, or until the round is aborted. The spread keeps all tabs from coming back
 * at once after a restart.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((done) => {
    round.signal.addEventListener("abort", done);
    if (milliseconds < Infinity) setTimeout(done, milliseconds * (0.5 + Math.random() / 2));
  });
}
