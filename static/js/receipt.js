// What the receipts of both games share: the seed's hashes, and the button that checks them.

/** @typedef {(name: string) => string} Field Reads one line of the receipt, or "" if it has none. */

export const utf8 = new TextEncoder();

/**
 * Shows the button of the page's receipt, if it has one.
 * @param {(field: Field) => Promise<boolean>} check
 */
export function offerCheck(check) {
  const button = document.querySelector("#receipt button");
  const answer = document.querySelector("#receipt output");
  if (!(button instanceof HTMLButtonElement) || !answer) return;
  // Web Crypto exists only on HTTPS and localhost.
  if (!isSecureContext) {
    answer.replaceChildren(answer.getAttribute("data-insecure") ?? "");
    return;
  }
  button.hidden = false;
  button.onclick = async () => {
    const holds = await check(readField).catch(() => false);
    const { pass = "", fail = "" } = button.dataset;
    answer.replaceChildren(holds ? pass : fail);
  };
}

/** @type {Field} */
function readField(name) {
  return document.querySelector(`[data-receipt=${name}]`)?.textContent ?? "";
}

/** @param {string} hexadecimal */
export async function openSeed(hexadecimal) {
  const seed = Uint8Array.from(hexadecimal.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seed, algorithm, false, ["sign"]);
  /** @type {(label: string, ...rest: number[]) => Promise<Uint8Array>} */
  const sign = async (label, ...rest) => {
    const message = Uint8Array.of(...utf8.encode(`cardduel:${label}`), ...rest);
    return new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
  };
  return { fingerprint: hex(new Uint8Array(await crypto.subtle.digest("SHA-256", seed))), sign };
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
