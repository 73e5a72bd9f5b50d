// The attack form: a random salt, a search that keeps the picked card, and the choice so far.

import { fetchPage, replacePart } from "./page.js";
import { hex } from "./receipt.js";

const TYPING_PAUSE_MS = 300;

const salt = document.querySelector("[data-unsalted]");
if (salt instanceof HTMLInputElement) {
  salt.value = hex(crypto.getRandomValues(new Uint8Array(16)));
}

const field = document.querySelector("[name=q]");
if (field instanceof HTMLInputElement) searchInPlace(field);

document.addEventListener("change", showChoice);
showChoice();

/**
 * Only the results are replaced. Touching the field would break a syllable being composed.
 * @param {HTMLInputElement} field
 */
function searchInPlace(field) {
  let asked = typedName(field);
  let request = new AbortController();
  let timer = 0;

  async function search() {
    clearTimeout(timer);
    // Korean keyboards send Enter twice: once to end the syllable, and once for itself.
    if (typedName(field) === asked) return;
    asked = typedName(field);
    request.abort();
    request = new AbortController();
    const { signal } = request;
    const query = new URLSearchParams({ q: asked, opponent: chosenPlayer() });
    try {
      replacePart("opponents", await fetchPage(`/games/attack?${query}`, { signal }));
      showChoice();
      // On a phone the results would otherwise lie under the attack button.
      if (asked) field.scrollIntoView({ block: "start" });
    } catch {
      // Lets Enter try the same name again.
      if (!signal.aborted) asked = "\n";
    }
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
 * Leaves off a consonant that only begins the next syllable, as in 김민ㅅ.
 * @param {HTMLInputElement} field
 */
function typedName(field) {
  return field.value.replace(/([가-힣])[ㄱ-ㅎ]$/, "$1");
}

/** The button repeats the choices, which on a small screen may be out of view. */
function showChoice() {
  const card = document.querySelector("[name=card]:checked")?.getAttribute("value");
  const label = document.querySelector("[name=opponent]:checked")?.closest("label");
  const opponent = (label?.querySelector(".name") ?? label)?.textContent;
  document.querySelector(".choice")?.replaceChildren([card, opponent].filter(Boolean).join(" → "));
}

function chosenPlayer() {
  return document.querySelector("#opponents :checked")?.getAttribute("value") ?? "";
}
