// The site's own SHA-256, against Node's.

import { createHash, createHmac, randomBytes } from "node:crypto";
import { expect, test } from "./support.js";

test("the hashes of receipts agree with Node's at every length up to five blocks", async ({ visitor }) => {
  const page = await visitor({ latency: 0 });
  await page.goto("/");
  const inputs = Array.from({ length: 320 }, (_, length) => [randomBytes(length % 100), randomBytes(length)]);
  const found = await page.evaluate(async (pairs) => {
    const { hmacSha256, sha256 } = await import("/static/any/js/sha256.js");
    const arrays = pairs.map((pair) => pair.map((bytes) => Uint8Array.from(bytes)));
    return arrays.map(([key, message]) => [...sha256(message), ...hmacSha256(key, message)].join());
  }, inputs.map((pair) => pair.map((bytes) => [...bytes])));
  const expected = inputs.map(([key, message]) =>
    [createHash("sha256"), createHmac("sha256", key)].flatMap((hash) => [...hash.update(message).digest()]).join(),
  );
  expect(found).toEqual(expected);
});
