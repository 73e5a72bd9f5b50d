// One request of a live page. Its answer carries the news and the page as it is now.
//
// The server cuts the page into pieces, and leaves out those that this tab says it has.

/**
 * @typedef {{ address: string, status: number, pieces: (number | [name: string, html: string])[] }} PageInPieces
 * @typedef {{ address: string, status: number, document: Document }} Page
 * @typedef {import("./news.js").News & { page?: Page, standing?: Standing }} Answer
 * @typedef {{ rank: number, wins: number, losses: number }} Standing
 */

/** How long a request may take, besides its wait. A phone can lose its connection without any error. */
export const PATIENCE_MS = 10_000;
/** Enough for a tournament's page and a few states of a match. */
const PIECES_KEPT = 160;

/** Lets the server tell this tab's own move from other news. */
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
/**
 * The HTML of each piece by its name, with the latest last.
 * @type {Map<string, string>}
 */
const kept = new Map();

/**
 * Polls, or sends a form.
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @param {{ action: string, fields: URLSearchParams }} [form]
 * @returns {Promise<Answer | null>} Null if a poll finds no login, or no place in its tournament.
 */
export async function request(query, signal, form) {
  const known = form || query.has("page") ? [...kept] : [];
  query.set("me", document.body.dataset.me ?? "");
  query.set("tab", tab);
  query.set("known", known.map(([name]) => name).join("."));
  const response = await (form
    ? fetch(form.action, { method: "POST", body: form.fields, headers: { Live: String(query) }, signal })
    : fetch(`/games/news?${query}`, { signal }));
  // A proxy may answer 404 while the site restarts, and only the site's own answers have an id.
  if (!form && [401, 403, 404].includes(response.status) && response.headers.has("X-Request-Id")) return null;
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Error(`status ${response.status}`);
  /** @type {Omit<Answer, "page"> & { page?: PageInPieces }} */
  const { page, ...rest } = await response.json();
  if (!page) return rest;

  const pieces = page.pieces.map((piece) => (typeof piece === "number" ? known[piece] : piece) ?? ["", ""]);
  for (const [name = "", html = ""] of pieces) {
    kept.delete(name);
    kept.set(name, html);
  }
  for (const name of [...kept.keys()].slice(0, -PIECES_KEPT)) kept.delete(name);
  const joined = new DOMParser().parseFromString(pieces.map(([, html]) => html).join(""), "text/html");
  return { ...rest, page: { address: page.address, status: page.status, document: joined } };
}

/**
 * Gives `work` a signal that also aborts after this long.
 * @template T
 * @param {number} milliseconds
 * @param {AbortSignal | null} signal
 * @param {(signal: AbortSignal) => Promise<T>} work
 */
export async function withDeadline(milliseconds, signal, work) {
  // Safari before 17 has no `AbortSignal.any`.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), milliseconds);
  signal?.addEventListener("abort", () => deadline.abort());
  if (signal?.aborted) deadline.abort();
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
