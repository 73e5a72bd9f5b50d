// What the receipts of both games share: the seed's hashes, and the button that checks them.

import { hmacSha256, sha256 } from "./sha256.js";

/** @typedef {(name: string) => string} Field Reads one line of the receipt, or "" if it has none. */

export const utf8 = new TextEncoder();

/**
 * Shows the button of the page's receipt, if it has one.
 * @param {(field: Field) => boolean} check
 */
export function offerCheck(check) {
  const button = document.querySelector("#receipt button");
  const answer = document.querySelector("#receipt output");
  if (!(button instanceof HTMLButtonElement) || !answer) return;
  button.hidden = false;
  button.onclick = () => {
    const { pass = "", fail = "" } = button.dataset;
    answer.replaceChildren(check(readField) ? pass : fail);
  };
}

/** @type {Field} */
function readField(name) {
  return document.querySelector(`[data-receipt=${name}]`)?.textContent ?? "";
}

/** @param {string} hexadecimal */
export function openSeed(hexadecimal) {
  const seed = Uint8Array.from(hexadecimal.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  /** @type {(label: string, ...rest: number[]) => Uint8Array} */
  const sign = (label, ...rest) => hmacSha256(seed, Uint8Array.of(...utf8.encode(`cardduel:${label}`), ...rest));
  return { fingerprint: hex(sha256(seed)), sign };
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
