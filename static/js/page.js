// Changing part of a page. The server draws all HTML; scripts only move it into place.

/** How long a request may take before the player is told. */
export const PATIENCE_MS = 15_000;

/**
 * @param {string | URL} address
 * @param {RequestInit} [options]
 */
export async function fetchPage(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Sends a request whose refusal is a page to show too. It gives up after a while.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function send(address, options) {
  // Safari before 16 has no `AbortSignal.timeout`.
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { ...options, signal: request.signal });
    return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } finally {
    clearTimeout(deadline);
  }
}

/**
 * Takes an element's content from a newer page, keeping the focus, the caret and any open question.
 * @param {string} id
 * @param {Document} page
 */
export function replacePart(id, page) {
  const [part, fresh] = [document.getElementById(id), page.getElementById(id)];
  if (!part || !fresh) throw new Error(`no #${id}`);
  if (part.isEqualNode(fresh)) return;
  for (const open of part.querySelectorAll("details[open][id]")) {
    page.getElementById(open.id)?.setAttribute("open", "");
  }
  const focused = part.contains(document.activeElement) && document.activeElement?.closest("[id]");
  // Only text fields have a caret.
  const hasCaret = focused instanceof HTMLInputElement && focused.selectionStart !== null;
  const caret = hasCaret && { start: focused.selectionStart, end: focused.selectionEnd };
  part.replaceChildren(...fresh.childNodes);
  if (focused) {
    const again = document.getElementById(focused.id);
    (again?.querySelector("summary") ?? again)?.focus();
    if (caret && again instanceof HTMLInputElement) again.setSelectionRange(caret.start, caret.end);
  }
}

/** @param {number} score */
export function showScore(score) {
  document.getElementById("my-score")?.replaceChildren(String(score).replace("-", "−"));
}

/**
 * A refusal like the ones that the server draws.
 * @param {string | null | undefined} textContent
 */
export function createAlert(textContent) {
  const alert = Object.assign(document.createElement("p"), { className: "alert", textContent });
  alert.setAttribute("role", "alert");
  return alert;
}
