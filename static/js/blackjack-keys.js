// Keyboard shortcuts: a key presses whichever control names it in `aria-keyshortcuts`.

const SETTING = "blackjack-shortcuts";

/** @param {HTMLElement} table */
export function listenForKeys(table) {
  // Speech input can type single letters by accident, so the shortcuts can be turned off.
  const enabled = /** @type {HTMLInputElement} */ (document.getElementById("shortcuts"));
  try {
    enabled.checked = localStorage.getItem(SETTING) !== "off";
    enabled.addEventListener("change", () => localStorage.setItem(SETTING, enabled.checked ? "on" : "off"));
  } catch {
    // With storage blocked, the choice lasts as long as the page.
  }

  document.addEventListener("keydown", (event) => {
    if (!enabled.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement) return;
    if (CSS.supports("selector(:popover-open)") && document.querySelector(":popover-open")) return;
    const control = table.querySelector(`[aria-keyshortcuts="${character(event)}"]`);
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    control.click();
  });
}

/**
 * A Korean layout types ㅗ on the H key, so there the key's position decides.
 * @param {KeyboardEvent} event
 */
function character({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(\w)$/.exec(code)?.[1] ?? "";
}
