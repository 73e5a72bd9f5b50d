// Works a finished bluff match out again from its seed, as docs/fairness.md describes.

import { hex, openSeed } from "./receipt.js";

const FAIR_DEALS = [
  "1 2 3 4 8", "1 2 4 5 9", "1 3 4 5 9", "2 3 4 5 9", "1 2 3 6 9", "1 2 3 7 9",
  "1 2 4 8 9", "1 2 5 8 9", "1 2 7 8 9", "1 4 5 6 10", "2 4 5 6 10", "1 3 5 7 10",
  "1 4 5 7 10", "2 4 5 7 10", "2 3 6 7 10", "1 4 6 7 10", "1 4 5 8 10", "3 4 5 8 10",
  "1 4 6 8 10", "2 4 6 8 10", "1 5 6 8 10", "2 5 6 8 10", "1 4 7 8 10", "2 4 7 8 10",
  "3 4 7 8 10", "1 5 7 8 10", "2 5 7 8 10", "1 6 7 8 10", "2 6 7 8 10", "4 5 6 9 10",
];

/** @param {import("./receipt.js").Field} field */
export function checkBluff(field) {
  const { fingerprint, sign } = openSeed(field("seed"));
  const byte = sign("bluff:deal").find((each) => each < 240) ?? 0;
  let holds = field("fingerprint") === fingerprint && field("first-hand") === FAIR_DEALS[byte % FAIR_DEALS.length];
  for (let round = 1; field(`seal-${round}`); round++) {
    const seal = sign(`bluff:seal:${round}:${field(`card-${round}`)}:${field(`rule-${round}`)}`);
    holds &&= field(`seal-${round}`) === hex(seal);
  }
  return holds;
}
