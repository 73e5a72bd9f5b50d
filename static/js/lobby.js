// Keeps the lobby's people and results current. They are nobody's news, so no poll tells of them.

import { fetchPage, replacePart } from "./page.js";

const REFRESH_MS = 60_000;

async function refresh() {
  if (document.hidden || document.body.classList.contains("logged-out")) return;
  // After a failure the page keeps what it has, until the next try.
  const page = await fetchPage("/").catch(() => null);
  if (!page || page.body.dataset.me !== document.body.dataset.me) return;
  for (const id of ["faces", "here", "recent"]) replacePart(id, page);
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
