// What the news changes around a page: the count, the score and the toasts.

import { removeToasts, showToast } from "./toasts.js";

/**
 * @typedef {{ href: string, announcement: { kind: string, text: string } | null }} Change
 * @typedef {{ player: number, news: number, waiting: number, unseen: number, score: number, changes: Change[] }} News
 */

/** The player's score as the server last gave it, which the header may not show yet. */
export const latestScore = () => Number(document.body.dataset.myScore);

/**
 * @param {News} news
 * @param {boolean} isNew Whether its changes have yet to be announced.
 */
export function showNews({ waiting, unseen, score, changes }, isNew) {
  showCount(waiting + unseen);
  document.body.dataset.myScore = String(score);
  if (unseen === 0) removeToasts(({ kind }) => kind === "result");
  for (const { href, announcement } of isNew ? [...changes].reverse() : []) {
    removeToasts((toast) => toast.href === href);
    if (announcement && href !== location.pathname) {
      showToast({ ...announcement, href }, { onClose: () => showScore(latestScore()) });
    }
  }
  // A new score would give away the result that the latest toast invites the player to reveal,
  // so it waits until that toast has gone.
  if (!document.querySelector(".toast:first-child[data-kind=result]")) showScore(score);
}

/** @param {number} shown */
export function showScore(shown) {
  document.getElementById("my-score")?.replaceChildren(String(shown).replace("-", "−"));
}

/** @param {number} count */
export function showCount(count) {
  const badge = document.getElementById("waiting");
  if (!badge) return;
  badge.toggleAttribute("hidden", count === 0);
  badge.querySelector("b")?.replaceChildren(String(count));
  document.title = document.title.replace(/^(\(\d+\) )?/, count ? `(${count}) ` : "");
}

/** @param {boolean} loggedOut */
export function showLoggedOut(loggedOut) {
  const { classList } = document.body;
  if (classList.contains("logged-out") === loggedOut) return;
  classList.toggle("logged-out", loggedOut);
  removeToasts(() => true);
  if (!loggedOut) return;
  showCount(0);
  const text = document.getElementById("toasts")?.dataset.loggedOut ?? "";
  showToast({ kind: "logged-out", text, href: location.pathname + location.search }, { stays: true });
}
