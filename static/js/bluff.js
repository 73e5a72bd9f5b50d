// A bluff match's page: the reveal of each round, what a screen reader hears, and the receipt's check.

import { checkBluff } from "./bluff-receipt.js";
import { tell } from "./live.js";
import { onPatch } from "./patch.js";
import { offerCheck } from "./receipt.js";
import "./share.js";

/** @param {Element | null} match */
const roundsIn = (match) => match?.querySelectorAll(".rounds .done").length ?? 0;

if (document.getElementById("bluff")) offerCheck(checkBluff);

onPatch((page) => {
  const [shown, fresh] = [document.getElementById("bluff"), page.getElementById("bluff")];
  if (!fresh) return;
  const hasMoved = ["id", "status", "version"].some((name) => shown?.dataset[name] !== fresh.dataset[name]);
  const hasNewRound = shown?.dataset.id === fresh.dataset.id && roundsIn(fresh) > roundsIn(shown);
  const prompt = fresh.querySelector(".before-card") ?? fresh.querySelector("#prompt, h1:not(.unseen-text)");
  const opening = shown?.dataset.id !== fresh.dataset.id && fresh.querySelector("h1.unseen-text");
  const spoken = [opening, hasNewRound && fresh.querySelector(".latest .unseen-text"), hasNewRound && fresh.querySelector(".deciding"), prompt];
  const speech = spoken.map((part) => (part ? part.textContent : "")).join(" ");
  const notice = page.querySelector("main > .notice");
  fresh.classList.toggle("revealing", hasNewRound);
  if (hasMoved) document.querySelector("main > .notice")?.remove();
  return () => {
    if (hasMoved) document.getElementById("announcer")?.replaceChildren(speech);
    // On the table it takes the prompt's place, so that nothing moves.
    const table = document.getElementById("move");
    if (notice && table) tell(table, notice);
    offerCheck(checkBluff);
  };
});
