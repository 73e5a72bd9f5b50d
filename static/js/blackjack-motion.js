// Finds the cards that a move has added or turned over, and has them arrive one by one.

/** @typedef {{ round: string | undefined, dealer: string[], player: string[] }} Snapshot */

const STEP_MS = 170;
const LANDING_MS = 260;

/**
 * @param {HTMLElement} table
 * @param {string} side
 * @returns {HTMLElement[]}
 */
function cards(table, side) {
  return Array.from(table.querySelectorAll(`${side} [data-card]`));
}

/**
 * The cards on the felt. One that lies face down has an empty name.
 * @param {HTMLElement} table
 * @returns {Snapshot}
 */
export function snapshot(table) {
  /** @param {string} side */
  const names = (side) => cards(table, side).map((card) => card.dataset.card ?? "");
  const round = table.querySelector(".felt")?.getAttribute("data-round") ?? undefined;
  return { round, dealer: names(".dealer"), player: names(".hands") };
}

/**
 * @param {HTMLElement} table
 * @param {Snapshot} before
 * @returns {number} The milliseconds until the last card lands.
 */
export function animate(table, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const sameRound = before.round === snapshot(table).round;
  const [oldDealer, oldPlayer] = sameRound ? [before.dealer, [...before.player]] : [[], []];

  // A split moves a card to the other hand, so the player's are matched by name and not by place.
  const player = cards(table, ".hands").filter((card) => {
    const seen = oldPlayer.indexOf(card.dataset.card ?? "");
    if (seen >= 0) oldPlayer.splice(seen, 1);
    return seen < 0;
  });
  const dealer = cards(table, ".dealer").filter((card, index) => card.dataset.card !== oldDealer[index]);
  const faceDown = cards(table, ".dealer").slice(0, oldDealer.length);

  const opening = oldDealer.length === 0;
  const order = opening ? [player[0], dealer[0], ...player.slice(1), ...dealer.slice(1)] : [...player, ...dealer];
  const moving = order.filter((card) => card !== undefined);
  for (const [index, card] of moving.entries()) {
    card.classList.add(faceDown.includes(card) ? "turned" : "dealt");
    card.style.setProperty("--delay", `${index * STEP_MS}ms`);
  }

  const settled = moving.length && (moving.length - 1) * STEP_MS + LANDING_MS;
  table.classList.toggle("dealing", dealer.length > 0);
  table.style.setProperty("--settled", `${settled}ms`);
  return settled;
}
