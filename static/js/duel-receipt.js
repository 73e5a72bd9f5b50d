// Works a finished duel out again from its seed, as docs/fairness.md describes.

import { hex, openSeed, utf8 } from "./receipt.js";

/** @param {import("./receipt.js").Field} field */
export function checkDuel(field) {
  const { fingerprint, sign } = openSeed(field("seed"));
  const salt = utf8.encode(field("salt"));
  const salted = [...[24, 16, 8, 0].map((shift) => (salt.length >> shift) & 255), ...salt];
  const attackerHand = deal(sign("hand"));
  const defenderHand = deal(sign("counter", ...salted));
  const [ruleByte = 0] = sign("rule", ...salted);
  const attackerCard = Number(field("attacker-card"));

  return (
    field("hand-id") === fingerprint &&
    field("seal") === hex(sign("seal", ...salted, attackerCard)) &&
    field("rule") === (ruleByte % 2 === 0 ? "HIGH" : "LOW") &&
    field("attacker-hand") === attackerHand.join(" ") &&
    field("defender-hand") === defenderHand.join(" ") &&
    attackerHand.includes(attackerCard) &&
    defenderHand.includes(Number(field("defender-card")))
  );
}

/** @param {Uint8Array} bytes */
function deal(bytes) {
  const cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const sets = Array.from({ length: 1024 }, (_, bits) => cards.filter((_, i) => (bits >> i) & 1));
  const hands = sets.filter((set) => set.length === 5);
  return hands[bytes.find((byte) => byte < hands.length) ?? 0] ?? [];
}
