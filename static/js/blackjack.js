// Makes moves without a page load. It sends the same form that works without it.

import { listenForKeys } from "./blackjack-keys.js";
import { animate, snapshot } from "./blackjack-motion.js";
import { PATIENCE_MS, createAlert, replacePart, send } from "./page.js";

/** A key that is pressed twice by accident must not make two moves. */
const SHORTEST_PAUSE_MS = 350;

const table = /** @type {HTMLElement} */ (document.getElementById("blackjack"));

table.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const action = event.submitter?.getAttribute("value") ?? "";
  if (action === "save" && !table.hasAttribute("aria-busy")) {
    // Saving leads to the top 10, so the browser sends it.
    table.setAttribute("aria-busy", "true");
    setTimeout(() => table.removeAttribute("aria-busy"), PATIENCE_MS);
    return;
  }
  event.preventDefault();
  const body = new URLSearchParams({ action });
  for (const field of form.querySelectorAll("input")) body.set(field.name, field.value);
  // The buttons named `action` hide the form's own property.
  update(form.getAttribute("action") ?? "", { method: "POST", body });
});

table.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLElement)) return;
  const { amount } = event.target.dataset;
  const bet = table.querySelector("input#bet");
  if (amount && bet instanceof HTMLInputElement) {
    bet.value = amount;
    for (const chip of table.querySelectorAll("[data-amount]")) {
      chip.setAttribute("aria-pressed", String(chip === event.target));
    }
    announce(amount);
  } else if (event.target.id === "coach" && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    update(event.target.getAttribute("href") ?? "", {});
  } else if (event.target.id === "open-rules" && !("popover" in HTMLElement.prototype)) {
    document.getElementById("rules")?.scrollIntoView();
  }
});

listenForKeys(table);

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function update(address, options) {
  if (table.hasAttribute("aria-busy")) return;
  table.setAttribute("aria-busy", "true");
  let pause = SHORTEST_PAUSE_MS;
  try {
    const { response, page } = await send(address, options);
    if (page.getElementById(table.id) && page.body.dataset.me === document.body.dataset.me) {
      pause = Math.max(pause, show(page));
      history.replaceState(null, "", response.url);
    } else if (response.ok) {
      // The login has ended, or is now another account's.
      location.assign(response.url);
    } else {
      warn(page.querySelector("main p")?.textContent);
    }
  } catch {
    warn();
  }
  setTimeout(() => table.removeAttribute("aria-busy"), pause);
}

/**
 * @param {Document} page
 * @returns {number} The milliseconds until the cards lie still.
 */
function show(page) {
  const before = snapshot(table);
  const hadFocus = table.contains(document.activeElement);
  // Leaves the half-typed bet alone when only the coach was switched.
  const version = "[name=version]";
  const typed = table.querySelector("input#bet");
  if (typed instanceof HTMLInputElement && table.querySelector(version)?.isEqualNode(page.querySelector(version))) {
    page.getElementById("bet")?.setAttribute("value", typed.value);
  }
  replacePart(table.id, page);
  // The focused move may be gone. Its form takes over, since any one button could be hit by accident.
  if (hadFocus && !table.contains(document.activeElement)) {
    document.getElementById("controls")?.focus({ preventScroll: true });
  }

  // The link to the other language leads back to this address, which says whether the coach is on.
  const [language, freshLanguage] = [document, page].map((each) => each.querySelector(".foot a[lang]"));
  if (freshLanguage) language?.replaceWith(freshLanguage);

  const notice = page.querySelector(".notice");
  document.querySelector(".notice")?.remove();
  if (notice) table.before(notice);
  const spoken = [notice, ...table.querySelectorAll(".spot, .call, .insurance, .bank, .remarks li")];
  announce(spoken.flatMap((part) => (part ? speech(part) : [])).join(". ").replaceAll(",.", "."));
  return animate(table, before);
}

/**
 * What a screen reader would say for a part of the page.
 * @param {Node} node
 * @returns {string}
 */
function speech(node) {
  if (!(node instanceof Element)) return node.textContent?.trim() ?? "";
  const label = node.getAttribute("aria-label");
  return label ? `${label},` : [...node.childNodes].map(speech).filter(Boolean).join(" ");
}

/** @param {string} text */
function announce(text) {
  document.getElementById("announcer")?.replaceChildren(text);
}

/** @param {string | null} [reason] */
function warn(reason) {
  table.querySelector(".alert")?.remove();
  document.getElementById("controls")?.prepend(createAlert(reason ?? table.dataset.offline));
}
