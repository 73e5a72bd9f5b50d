// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers offer Web Crypto only on HTTPS and on
// localhost, and a receipt must also be checked on a site that is served over the Wi-Fi.

const BLOCK_BYTES = 64;

const numbers = Array.from({ length: 310 }, (_, index) => index + 2);
const PRIMES = numbers.filter((number) => numbers.every((other) => other >= number || number % other !== 0));
/** The standard's constants are the first 32 bits of the fractions of these roots. */
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => ((Math.sqrt(prime) % 1) * 2 ** 32) >>> 0);
const ROUND_CONSTANTS = PRIMES.map((prime) => ((Math.cbrt(prime) % 1) * 2 ** 32) >>> 0);

/** @param {Uint8Array} message */
export function sha256(message) {
  // The padding is one set bit, zeros, and the message's length in bits.
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  padded.set([...message, 0x80]);
  new DataView(padded.buffer).setUint32(padded.length - 4, message.length * 8);
  let state = INITIAL_STATE;
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) {
    state = compress(state, new DataView(padded.buffer, start, BLOCK_BYTES));
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const inner = sha256(Uint8Array.of(...block.map((byte) => byte ^ 0x36), ...message));
  return sha256(Uint8Array.of(...block.map((byte) => byte ^ 0x5c), ...inner));
}

/**
 * @param {number[]} state
 * @param {DataView} block
 */
function compress(state, block) {
  const words = schedule(block);
  let working = state;
  for (const [round, constant] of ROUND_CONSTANTS.entries()) {
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = working;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + constant + (words[round] ?? 0);
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    working = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return state.map((word, index) => (word + (working[index] ?? 0)) | 0);
}

/**
 * Expands a block's 16 words to one for each round.
 * @param {DataView} block
 */
function schedule(block) {
  const words = Array.from({ length: 16 }, (_, index) => block.getInt32(index * 4));
  while (words.length < ROUND_CONSTANTS.length) {
    const [oldest = 0, x = 0, middle = 0, y = 0] = [16, 15, 7, 2].map((back) => words[words.length - back]);
    const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    words.push((oldest + middle + mixed) | 0);
  }
  return words;
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}
