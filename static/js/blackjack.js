// A blackjack table: the chips, the keys, the cards' motion, and what a screen reader hears.

import { listenForKeys } from "./blackjack-keys.js";
import { animate, snapshot } from "./blackjack-motion.js";
import { visit } from "./live.js";
import { onPatch } from "./patch.js";

/** A key that is pressed twice by accident must not make two moves. */
const SHORTEST_PAUSE_MS = 350;

const table = /** @type {HTMLElement} */ (document.getElementById("blackjack"));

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
    if (!table.hasAttribute("aria-busy")) visit(event.target.getAttribute("href") ?? "");
  } else if (event.target.id === "open-rules" && !("popover" in HTMLElement.prototype)) {
    document.getElementById("rules")?.scrollIntoView();
  }
});

listenForKeys(table);

onPatch((page) => {
  const before = snapshot(table);
  // Leaves the half-typed bet alone when only the coach was switched.
  const version = "[name=version]";
  const typed = table.querySelector("input#bet");
  if (typed instanceof HTMLInputElement && table.querySelector(version)?.isEqualNode(page.querySelector(version))) {
    page.getElementById("bet")?.setAttribute("value", typed.value);
  }
  return () => {
    const spoken = document.querySelectorAll("main > .notice, #blackjack :is(.spot, .call, .insurance, .bank, .remarks li)");
    announce([...spoken].map(speech).join(". ").replaceAll(",.", "."));
    table.setAttribute("aria-busy", "true");
    setTimeout(() => table.removeAttribute("aria-busy"), Math.max(SHORTEST_PAUSE_MS, animate(table, before)));
  };
});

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
