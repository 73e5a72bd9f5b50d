// Keeps a page live: one poll, one way to send a move, and one way to show what either brings.
//
// - `data-live` holds the address of a page that every answer to the poll draws again.
// - `data-poll` adds to the poll's query, as a tournament does to wait for its next version.
// - The forms inside `data-in-place` are sent without a page load, unless they have `data-leaves`.
//
// A browser opens only six connections to a site, so only a visible tab holds a long poll. A hidden
// tab asks now and then without waiting, and changes nothing but its count.

import { setScore, showCount, showLoggedOut, showNews } from "./news.js";
import { REMARKS, createAlert, forget, loadAssets, patchPage } from "./patch.js";
import { PATIENCE_MS, request, withDeadline } from "./request.js";
import { keepLastTap } from "./taps.js";

/**
 * @typedef {import("./request.js").Answer} Answer
 * @typedef {import("./request.js").Page} Page
 * @typedef {{ address: string, at: number, holdMs: (page: Document) => number }} Visit
 */

/** Shorter than the 30 seconds for which a poll makes its player present at a tournament. */
const WAIT_SECONDS = 20;
/** The pauses after failures, and those of a hidden tab, grow from the first to the longest. */
const RETRY_MS = { first: 500, growth: 2, longest: 2000 };
const HIDDEN_MS = { first: 2000, growth: 1.25, longest: 30_000 };
/** A tournament's lobby can change many times a second. */
const SHORTEST_TOURNAMENT_ROUND_MS = 400;
const ALL_REMARKS = `${REMARKS}, [data-in-place] :is(.notice, [role=alert])`;

const { body } = document;
/** The number of the player's latest event that the page shows. */
let since = body.dataset.news ?? "";
/** Aborts the poll or the pause that is under way. */
let round = new AbortController();
let upToDate = true;
/** A form is loading the next page, and may take this one away. The poll must not lead elsewhere. */
let isLeaving = false;
/** @type {Visit | null} */
let nextVisit = null;
/** @type {[name: string, value: string] | null} */
let onceMore = null;
/** The latest form. Whoever sends one is not led away before its answer. */
let sending = Promise.resolve();
/** @type {import("./request.js").Standing | undefined} */
let standing;

/** The player's place in the tournament, as of the last answer that had it. */
export const latestStanding = () => standing;

/** @param {string} name */
const pageAttribute = (name) => document.querySelector(`[${name}]`)?.getAttribute(name);

/** Makes the poll ask at once for the page as it is now. */
export function askAgain() {
  upToDate = false;
  round.abort();
}

/**
 * Like `askAgain`, with one more field in the query.
 * @param {string} name
 * @param {string} value
 */
export function askOnceWith(name, value) {
  onceMore = [name, value];
  askAgain();
}

/**
 * Shows another page in this document. Through an outage, the present one stays.
 * @param {string} address
 * @param {{ afterMs?: number, holdMs?: Visit["holdMs"] }} [options] When to ask for the page, and
 * how long to wait before showing it.
 */
export function visit(address, { afterMs = 0, holdMs = () => 0 } = {}) {
  nextVisit = { address, at: performance.now() + afterMs, holdMs };
  askAgain();
}

/** Polls, and sends the page's forms, for as long as the page is open. */
export async function keepLive() {
  addEventListener("submit", onSubmit);
  for (const event of ["online", "offline"]) addEventListener(event, askAgain);
  document.addEventListener("visibilitychange", askAgain);
  let [failures, hiddenRounds] = [0, 0];
  for (;;) {
    round = new AbortController();
    try {
      hiddenRounds = document.hidden ? hiddenRounds + 1 : 0;
      await poll(round);
      failures = 0;
    } catch {
      upToDate = false;
      if (!round.signal.aborted) {
        body.classList.add("disconnected");
        await pause(backOff(RETRY_MS, failures++));
      }
    }
    if (hiddenRounds > 0) await pause(backOff(HIDDEN_MS, hiddenRounds - 1));
  }
}

/** @param {AbortController} controller */
async function poll({ signal }) {
  const visiting = document.hidden ? null : nextVisit;
  if (visiting) await pause(visiting.at - performance.now());
  const [askedAt, askedSince] = [performance.now(), since];
  const query = new URLSearchParams(document.hidden ? "" : (pageAttribute("data-poll") ?? ""));
  const address = !document.hidden && (visiting?.address ?? pageAttribute("data-live"));
  const wait = upToDate && !document.hidden ? Number(query.get("wait") ?? WAIT_SECONDS) : 0;
  query.set("since", since);
  if (onceMore) query.set(...onceMore);
  if (wait) query.set("wait", String(wait));
  else query.delete("wait");
  if (address) query.set("page", address);
  if (wait && document.getElementById("toasts")) query.set("called", document.getElementById("call") ? "1" : "0");

  const answer = await withDeadline(wait * 1000 + PATIENCE_MS, signal, (deadline) => request(query, deadline));
  body.classList.remove("disconnected");
  if (isLeaving) await pause(PATIENCE_MS);
  isLeaving = false;
  if (!isMine(answer)) {
    // A tournament's own page says why: the login has ended, or the player was removed.
    if (address && (query.has("tournament") || query.has("room"))) location.replace(address);
    showLoggedOut(true);
    // The player may log in again in another tab.
    return pause(Infinity);
  }
  showLoggedOut(false);
  if (document.hidden) return showCount(answer.waiting + answer.unseen);

  const { page } = answer;
  // A site that is stopping draws no page.
  if (address && (!page || page.status >= 500)) throw new Error("the answer has no page");
  if (page && (page.status >= 400 || !hasSameAssets(page))) {
    location.replace(page.address);
    return pause(Infinity);
  }
  if (page) await withDeadline(PATIENCE_MS, signal, (deadline) => loadAssets(page.document, deadline));
  if (page && visiting) await pause(visiting.holdMs(page.document)).then(() => sending);
  if (signal.aborted) return;
  [nextVisit, onceMore, upToDate] = [null, null, true];
  const isNewStage = show(answer, askedSince);
  // A poll that has waited cannot know that its phone is still there, so this marks a result as seen.
  if (wait && isNewStage && !pageAttribute("data-live")) fetch(location.href, { method: "HEAD" }).catch(() => {});
  if (query.has("version")) await pause(askedAt + SHORTEST_TOURNAMENT_ROUND_MS - performance.now());
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const area = form.closest("[data-in-place]");
  if (!area || form.getAttribute("method") !== "post") return;
  if (area.hasAttribute("aria-busy")) return event.preventDefault();
  isLeaving = (button ?? form).closest("[data-leaves]") !== null;
  if (isLeaving) return;
  event.preventDefault();

  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  // A secret choice leaves the screen at once, however slow the answer is.
  const secrets = [...form.querySelectorAll("input")].filter((choice) => choice.checked && choice.closest("[data-secret]"));
  for (const choice of secrets) choice.checked = false;

  area.setAttribute("aria-busy", "true");
  sending = send(area, form, fields).catch((error) => {
    area.removeAttribute("aria-busy");
    // Trying again must take one tap.
    for (const choice of secrets) choice.checked = true;
    const reason = error instanceof Refusal ? error.message : area.getAttribute("data-offline");
    if (form.isConnected) tell(area, createAlert(reason));
    // The move may have been made all the same.
    askAgain();
  });
}

/** What an error page says about a form. */
class Refusal extends Error {}

/**
 * @param {Element} area
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} fields
 */
async function send(area, form, fields) {
  // A button named `action` hides the form's own property.
  const [action, askedSince, query] = [form.getAttribute("action") ?? "", since, new URLSearchParams({ since })];
  const shieldAgain = keepLastTap();
  const answer = await withDeadline(PATIENCE_MS, null, (deadline) => request(query, deadline, { action, fields }));
  const page = answer?.page;
  if (!page) throw new Error("the answer has no page");
  const fitsHere = page.document.querySelector("[data-in-place]") !== null;
  if (page.status >= 400 && !fitsHere) throw new Refusal(page.document.querySelector("main p")?.textContent ?? "");
  // The login has ended, is now another account's, or the site has been upgraded.
  if (!fitsHere || !isMine(answer) || !hasSameAssets(page)) return location.assign(page.address || location.href);
  await withDeadline(PATIENCE_MS, null, (deadline) => loadAssets(page.document, deadline));

  for (const remark of document.querySelectorAll(ALL_REMARKS)) remark.remove();
  for (const question of area.querySelectorAll("details")) {
    if (question.contains(form) || form.contains(question)) question.open = false;
  }
  area.removeAttribute("aria-busy");
  if (page.status >= 400) forget(area);
  if (show(answer, askedSince)) shieldAgain();
  document.querySelector(ALL_REMARKS)?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Answer} answer
 * @param {string} askedSince
 * @returns {boolean} Whether another page, or another stage of a match, has appeared.
 */
function show(answer, askedSince) {
  // The answers to a move and to the poll can pass each other on the way.
  const [{ page }, isOvertaken] = [answer, since !== askedSince && answer.news < Number(since)];
  if (isOvertaken && page?.document.querySelector("[data-live]")) return false;
  const [oldPath] = (pageAttribute("data-live") ?? location.pathname).split("?");
  const isElsewhere = Boolean(page?.address) && page?.address.split(/[?#]/)[0] !== oldPath;
  if (page?.address) history.replaceState(null, "", page.address);
  if (!isOvertaken) {
    showNews(answer, String(answer.news) !== since);
    [since, standing] = [String(answer.news), answer.standing ?? standing];
  }
  if (!page) return false;

  const [stage, hadFocus] = [pageAttribute("data-status"), document.activeElement?.closest("main")];
  if (isElsewhere) {
    nextVisit = null;
    round.abort();
  }
  // What an earlier step has confirmed is no longer true once a tournament moves on.
  const phase = page.document.querySelector("[data-phase]")?.getAttribute("data-phase");
  if (phase && phase !== document.querySelector("[data-phase]")?.getAttribute("data-phase")) {
    document.querySelector("main > .notice")?.remove();
  }
  // Drawing a result marks it as seen, so the page has the later score and count.
  setScore(Number(page.document.body.dataset.shownScore));
  patchPage(page.document, isElsewhere);
  showCount(Number(page.document.querySelector("#waiting b")?.textContent));
  const isNewStage = isElsewhere || stage !== pageAttribute("data-status");
  if (isNewStage) scrollTo(0, 0);
  if ((hadFocus || isNewStage) && !document.activeElement?.closest("main")) focusPrompt();
  return isNewStage;
}

/** The focused control is gone. No other one takes over, since it could be hit by accident. */
function focusPrompt() {
  const prompt = document.querySelector("[data-prompt]") ?? document.querySelector("main h1");
  if (!(prompt instanceof HTMLElement)) return;
  prompt.tabIndex = -1;
  prompt.focus({ preventScroll: true });
}

/**
 * Shows a remark about a move where the player is looking.
 * @param {Element} area
 * @param {Element} remark
 */
export function tell(area, remark) {
  for (const earlier of document.querySelectorAll(ALL_REMARKS)) earlier.remove();
  (area.querySelector("[data-prompt]") ?? area.closest("main"))?.prepend(remark);
  remark.scrollIntoView({ block: "nearest" });
}

/**
 * Another account may have logged in since the page was drawn.
 * @param {Answer | null} answer
 * @returns {answer is Answer}
 */
function isMine(answer) {
  return answer?.player !== undefined && (body.dataset.me ?? String(answer.player)) === String(answer.player);
}

/**
 * An upgrade of the site changes the addresses of its scripts, which only a page load can swap.
 * @param {Page} page
 */
function hasSameAssets(page) {
  return page.document.scripts[0]?.src === document.scripts[0]?.src;
}

/**
 * The spread keeps all tabs from coming back at once after a restart.
 * @param {typeof RETRY_MS} pauses
 * @param {number} step
 */
function backOff({ first, growth, longest }, step) {
  return Math.min(first * growth ** step, longest) * (0.5 + Math.random() / 2);
}

/**
 * Waits this long, or until the round is aborted.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function pause(milliseconds) {
  return new Promise((done) => {
    if (round.signal.aborted || milliseconds <= 0) done();
    round.signal.addEventListener("abort", () => done());
    if (milliseconds < Infinity) setTimeout(done, milliseconds);
  });
}
