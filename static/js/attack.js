// The attack form: a random salt, and a search that keeps the picked card.

import { fetchPage, replacePart } from "./page.js";
import { hex } from "./receipt.js";

const TYPING_PAUSE_MS = 300;

const salt = document.querySelector("[data-unsalted]");
if (salt instanceof HTMLInputElement) {
  salt.value = hex(crypto.getRandomValues(new Uint8Array(16)));
}

const field = document.querySelector("[name=q]");
if (field instanceof HTMLInputElement) searchInPlace(field);

/**
 * Only the results are replaced. Touching the field would break a syllable being composed.
 * @param {HTMLInputElement} field
 */
function searchInPlace(field) {
  let asked = field.value;
  let request = new AbortController();
  let timer = 0;

  async function search() {
    clearTimeout(timer);
    // Korean keyboards send Enter twice: once to end the syllable, and once for itself.
    if (field.value === asked) return;
    asked = field.value;
    request.abort();
    request = new AbortController();
    const { signal } = request;
    const query = new URLSearchParams({ q: asked, opponent: chosenPlayer() });
    try {
      replacePart("opponents", await fetchPage(`/games/attack?${query}`, { signal }));
    } catch {
      // Lets Enter try the same name again.
      if (!signal.aborted) asked = "\n";
    }
  }

  function searchSoon() {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  }

  field.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.isComposing) clearTimeout(timer);
    else searchSoon();
  });
  field.addEventListener("compositionend", searchSoon);
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
}

function chosenPlayer() {
  return document.querySelector("#opponents :checked")?.getAttribute("value") ?? "";
}
