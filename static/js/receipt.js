// Works a finished game out again from its seed, as docs/fairness.md describes.

const utf8 = new TextEncoder();

/** @param {(name: string) => string} field Reads one line of the receipt. */
export async function checkReceipt(field) {
  const seed = Uint8Array.from(field("seed").match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seed, algorithm, false, ["sign"]);
  /** @type {(label: string, ...rest: number[]) => Promise<Uint8Array>} */
  const sign = async (label, ...rest) => {
    const message = Uint8Array.of(...utf8.encode(`cardduel:${label}`), ...rest);
    return new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
  };

  const salt = utf8.encode(field("salt"));
  const salted = [...[24, 16, 8, 0].map((shift) => (salt.length >> shift) & 255), ...salt];
  const attackerHand = deal(await sign("hand"));
  const defenderHand = deal(await sign("counter", ...salted));
  const [ruleByte = 0] = await sign("rule", ...salted);
  const attackerCard = Number(field("attacker-card"));

  return (
    field("hand-id") === hex(new Uint8Array(await crypto.subtle.digest("SHA-256", seed))) &&
    field("seal") === hex(await sign("seal", ...salted, attackerCard)) &&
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

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
