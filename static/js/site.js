// Runs on every page. Pages work without it; it keeps them up to date.

import { keepLive } from "./live.js";
import { shieldSecondTaps } from "./taps.js";

shieldSecondTaps();

// A page restored by Back may offer a move that has already been made.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  // It may also be the last person's, and must not show while a slow network reloads it.
  document.body.replaceChildren();
  location.reload();
});

// A page that answered a form with a password becomes an ordinary one in the history, so that
// neither Back nor a reload sends the password again.
if (document.querySelector("[type=password]")) history.replaceState(null, "");

// A question that opens at the screen's edge would otherwise be under the menu.
addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".confirm[open]")) {
      target.scrollIntoView({ block: "nearest" });
    }
  },
  { capture: true },
);

// The browser's own words for an unanswered choice do not say what is missing.
addEventListener(
  "invalid",
  ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.validity.valueMissing) return;
    target.setCustomValidity(target.closest("[data-missing]")?.getAttribute("data-missing") ?? "");
    target.form?.addEventListener("change", () => target.setCustomValidity(""), { once: true });
  },
  { capture: true },
);

// By then the page's own script has run, and is ready for the first answer.
if (document.body.dataset.me) addEventListener("DOMContentLoaded", keepLive);
