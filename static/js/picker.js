// Choosing an opponent: a search that keeps the rest of the form, and the choice so far.

import { createAlert, patch } from "./patch.js";
import { PATIENCE_MS, withDeadline } from "./request.js";

const TYPING_PAUSE_MS = 300;

const field = document.querySelector("[name=q]");
if (field instanceof HTMLInputElement) searchInPlace(field);

document.addEventListener("change", showChoice);
showChoice();

/**
 * Only the results are replaced. Touching the field would break a syllable being composed.
 * @param {HTMLInputElement} field
 */
function searchInPlace(field) {
  const box = field.closest("[data-failed]");
  const failure = createAlert(box?.getAttribute("data-failed"));
  /** @type {string | null} */
  let asked = field.value;
  let latest = new AbortController();
  let timer = 0;

  async function search() {
    clearTimeout(timer);
    // Korean keyboards send Enter twice: once to end the syllable, and once for itself.
    if (field.value === asked) return;
    asked = field.value;
    latest.abort();
    const request = (latest = new AbortController());
    try {
      await withDeadline(PATIENCE_MS, request.signal, (deadline) => showResults(field.value, deadline));
      failure.remove();
    } catch {
      // A newer search has taken this one's place.
      if (request !== latest) return;
      // Lets Enter try the same name again.
      asked = null;
      box?.after(failure);
    }
    // On a phone the answer would otherwise lie under the form's button.
    if (asked !== "") field.scrollIntoView({ block: "start" });
  }

  function searchSoon() {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  }

  field.addEventListener("input", searchSoon);
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
}

/**
 * The results come with the chosen opponent checked. If the choice has changed by the time that
 * they arrive, they would undo it, so they are asked for again.
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function showResults(name, signal) {
  let opponent, html;
  do {
    opponent = chosenPlayer();
    html = await (await fetch(`${location.pathname}?${new URLSearchParams({ q: name, opponent })}`, { signal })).text();
  } while (opponent !== chosenPlayer());
  const pages = [document, new DOMParser().parseFromString(html, "text/html")];
  const [shown, fresh] = pages.map((page) => page.getElementById("opponents"));
  if (!shown || !fresh) throw new Error("the answer has no results");
  patch(shown, fresh);
  showChoice();
}

/** The button repeats the choices, which on a small screen may be out of view. */
function showChoice() {
  const card = document.querySelector("[name=card]:checked")?.getAttribute("value");
  const label = document.querySelector("[name=opponent]:checked")?.closest("label");
  const name = (label?.querySelector(".name") ?? label)?.textContent;
  const friendly = label?.querySelector(".friendly")?.textContent;
  const opponent = friendly ? `${name} (${friendly})` : name;
  document.querySelector(".choice")?.replaceChildren([card, opponent].filter(Boolean).join(" → "));
}

function chosenPlayer() {
  return document.querySelector("#opponents :checked")?.getAttribute("value") ?? "";
}
