// A fake push service, and a browser that subscribes to it in place of its maker's.

/* oxlint-disable compat/compat -- These run only in the Chromium of the tests. */

import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { devTools, expect } from "./support.js";

/** Restarts the site with a fake that answers `status`. `messages` fills with what the site sends, decrypted. */
export async function startPushService(site, status = 201) {
  const [privateKey, authSecret, messages] = [createECDH("prime256v1"), randomBytes(16), []];
  const keys = { p256dh: privateKey.generateKeys("base64url"), auth: authSecret.toString("base64url") };
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    if (!isSigned(request.headers.authorization)) return response.writeHead(401).end();
    messages.push(ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret }).toString());
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  await site.start({ TEST_PROVIDER_ORIGIN: `http://127.0.0.1:${server.address().port}` });
  return { messages, subscription: { endpoint: "https://fcm.googleapis.com/fcm/send/phone", keys } };
}

function isSigned(authorization) {
  const [, signed, signature, point] = authorization.match(/^vapid t=(.+)\.(.+), k=(.+)$/);
  const [x, y] = [1, 33].map((start) => Buffer.from(point, "base64url").toString("base64url", start, start + 32));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  return verify("sha256", Buffer.from(signed), { key, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url"));
}

/** Replaces subscribing, which would call the browser's real push service. Without a subscription, it fails. */
export function fakeSubscribing(context, subscription) {
  return context.addInitScript((json) => {
    if (!("PushManager" in window)) return;
    const made = { ...json, toJSON: () => json, unsubscribe: async () => localStorage.removeItem("subscribed") };
    PushManager.prototype.getSubscription = async () => (localStorage.getItem("subscribed") ? made : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
      if (!json) throw new DOMException("no push service", "AbortError");
      localStorage.setItem("subscribed", applicationServerKey);
      return made;
    };
  }, subscription);
}

/** Hands a message to the site's service worker, as the browser does with one from its push service. */
export async function deliver(page, origin, data) {
  const session = await devTools(page);
  const registrations = [];
  session.on("ServiceWorker.workerRegistrationUpdated", (update) => registrations.push(...update.registrations));
  await session.send("ServiceWorker.disable");
  await session.send("ServiceWorker.enable");
  await expect.poll(() => registrations.length).toBeGreaterThan(0);
  await session.send("ServiceWorker.deliverPushMessage", { origin, registrationId: registrations[0].registrationId, data });
}
