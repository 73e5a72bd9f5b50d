// Runs on every page. Pages work without it; it keeps them up to date.

import { followNews } from "./news.js";

// A page restored by Back may offer a move that has already been made.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

const { news } = document.body.dataset;
if (news !== undefined) followNews(Number(news));
