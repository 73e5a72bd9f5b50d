// The notes that drop in at the top of the page. There is at most one of each kind.

const TOAST_MS = 20_000;

/** It is a live region, so screen readers speak what is added. */
const toasts = document.getElementById("toasts");

/**
 * @param {{ kind: string, text: string, href: string }} note
 * @param {{ stays?: boolean }} [options]
 */
export function showToast({ kind, text, href }, { stays = false } = {}) {
  const toast = Object.assign(document.createElement("div"), { className: "toast" });
  Object.assign(toast.dataset, { kind, href });
  const link = Object.assign(document.createElement("a"), { href, textContent: text });
  const button = Object.assign(document.createElement("button"), { textContent: "×" });
  button.setAttribute("aria-label", toasts?.dataset.close ?? "");
  toast.append(link, button);
  removeToasts((other) => other.kind === kind);
  toasts?.prepend(toast);

  const close = () => toast.remove();
  button.addEventListener("click", close);
  // The menu and the lobby keep the news, so the toast can make way.
  if (!stays) setTimeout(() => toast.matches(":hover, :focus-within") || close(), TOAST_MS);
}

/** @param {(toast: DOMStringMap) => boolean} isOutdated It is given each toast's `kind` and `href`. */
export function removeToasts(isOutdated) {
  for (const toast of toasts?.querySelectorAll("div") ?? []) {
    if (isOutdated(toast.dataset)) toast.remove();
  }
}
