// Plays a bluff match without page loads. It sends the same forms that work without it.

import { checkBluff } from "./bluff-receipt.js";
import { onNews } from "./news.js";
import { createAlert, replacePart, send } from "./page.js";
import { offerCheck } from "./receipt.js";
import "./share.js";

const match = /** @type {HTMLElement} */ (document.getElementById("bluff"));
const address = `/bluff/${match.dataset.id}`;

/** The news of one's own move comes before the move's answer, and waits this long for it. */
const ANSWER_MS = 1000;
/** The latest move, and the number of the last event that the page in its answer shows. */
let [moving, newsInAnswer] = [Promise.resolve(), NaN];

offerCheck(checkBluff);

onNews(async (news) => {
  await Promise.race([moving, new Promise((done) => setTimeout(done, ANSWER_MS))]);
  if (!isOpen(match) || news === newsInAnswer) return;
  const { response, page } = await send(address, {});
  // A restore can take the match away.
  if (response.status === 404) location.replace(address);
  else if (response.ok) show(page);
  else throw new Error(`status ${response.status}`);
});

match.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A rematch leads to another page, so the browser sends it.
  if (!form.getAttribute("action")?.startsWith(`${address}/`)) return;
  event.preventDefault();
  if (!match.hasAttribute("aria-busy")) moving = submit(form);
});

/** @param {HTMLElement} article */
function isOpen(article) {
  return article.dataset.status === "WAITING" || article.dataset.status === "PLAYING";
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.set(name, String(value));
  // The rule leaves the screen at once, however slow the answer is.
  const rule = form.querySelector("[name=rule]:checked");
  if (rule instanceof HTMLInputElement) rule.checked = false;
  match.setAttribute("aria-busy", "true");
  try {
    const { response, page } = await send(form.action, { method: "POST", body });
    if (page.getElementById(match.id) && page.body.dataset.me === document.body.dataset.me) {
      const remark = page.querySelector("main > .notice, #prompt .alert");
      show(page);
      newsInAnswer = Number(page.body.dataset.news);
      if (remark) tell(remark);
    } else if (response.ok) {
      // The login has ended, or is now another account's.
      location.assign(response.url);
    } else {
      tell(createAlert(page.querySelector("main p")?.textContent ?? match.dataset.offline));
    }
  } catch {
    if (form.isConnected) tell(createAlert(match.dataset.offline));
  }
  match.removeAttribute("aria-busy");
}

/**
 * Takes the match from a page that has a later version. A move's answer and the news of that move
 * can come in either order, and other news must not undo a half-made choice.
 * @param {Document} page
 */
function show(page) {
  const fresh = page.getElementById(match.id);
  if (!fresh || !isOpen(match)) return;
  // An ending always counts, since a restore can call a match off at an earlier version.
  if (isOpen(fresh) && Number(fresh.dataset.version) <= Number(match.dataset.version)) return;
  const newRound = fresh.querySelectorAll(".rounds .done").length > match.querySelectorAll(".rounds .done").length;
  const stageChanged = fresh.dataset.status !== match.dataset.status;
  const hadFocus = match.contains(document.activeElement);
  const spoken = [newRound && fresh.querySelector(".latest .unseen-text"), fresh.querySelector("#prompt, h1:not(.unseen-text)")];
  document.getElementById("announcer")?.replaceChildren(spoken.map((part) => (part ? part.textContent : "")).join(" "));

  Object.assign(match.dataset, fresh.dataset);
  replacePart(match.id, page);
  match.classList.toggle("revealing", newRound);
  document.querySelector("main > .notice")?.remove();
  // Showing a result marks it as seen, which is no news, so the counts come from this page.
  document.getElementById("waiting")?.replaceWith(page.getElementById("waiting") ?? "");
  document.title = page.title;
  if (stageChanged) scrollTo(0, 0);
  // The focused control may be gone. The prompt takes over, since a button could be hit by accident.
  if (hadFocus && !match.contains(document.activeElement)) {
    document.getElementById("prompt")?.focus({ preventScroll: true });
  }
  offerCheck(checkBluff);
}

/**
 * On the table it takes the prompt's place, so that nothing moves.
 * @param {Element} remark
 */
function tell(remark) {
  const prompt = match.querySelector(".prompt");
  match.querySelector(":scope > .alert, :scope > .notice")?.remove();
  if (prompt) prompt.replaceChildren(remark);
  else match.prepend(remark);
  remark.scrollIntoView({ block: "nearest" });
}
