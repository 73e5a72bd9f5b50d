// What the news changes around a page: the count, the score, the toasts and a final's call.

import "./countdown.js";
import { removeToasts, showToast } from "./toasts.js";

/**
 * @typedef {{ href: string, announcement: { kind: string, text: string } | null }} Change
 * @typedef {{ href: string, text: string, seconds_left: number }} Call
 * @typedef {{ player: number, news: number, waiting: number, unseen: number, score: number, unseen_points?: number,
 *   call?: Call, changes: Change[] }} News
 */

/** The player's score without their unseen results, which it would give away. */
export const latestScore = () => Number(document.body.dataset.shownScore);

/**
 * @param {News} news
 * @param {boolean} isNew Whether its changes have yet to be announced.
 */
export function showNews({ waiting, unseen, score, unseen_points = 0, call, changes }, isNew) {
  showCount(waiting + unseen);
  document.body.dataset.myScore = String(score);
  setScore(score - unseen_points);
  showCall(call);
  if (unseen === 0) removeToasts(({ kind }) => kind === "result");
  for (const { href, announcement } of isNew ? [...changes].reverse() : []) {
    removeToasts((toast) => toast.href === href);
    if (announcement && href !== location.pathname) {
      showToast({ ...announcement, href });
    }
  }
}

/** @param {number} score */
export function setScore(score) {
  document.body.dataset.shownScore = String(score);
  showScore(score);
}

/** @param {Call} [call] */
function showCall(call) {
  const shown = document.getElementById("call");
  if (!call) return shown?.remove();
  if (shown) return;
  const seconds = Object.assign(document.createElement("b"), { textContent: call.seconds_left });
  seconds.dataset.countdown = String(call.seconds_left);
  const link = Object.assign(document.createElement("a"), { id: "call", className: "missing", href: call.href });
  link.append(`${call.text} `, seconds);
  // The big screen has no toasts, and says who is missing in its own way.
  document.getElementById("toasts")?.after(link);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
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
