// Alerts: the offer, the page, and a push from the site to the game that it is about.

/* oxlint-disable compat/compat -- These run only in the Chromium of the tests. */

import { deliver, fakeSubscribing, startPushService } from "./push.js";
import { attack, audit, counter, expect, expectAbove, test } from "./support.js";

const ALLOWED = { permissions: ["notifications"] };
const state = (page) => page.locator("#this-device [role=status] > :visible");

test("a player turns alerts on after an attack, leaves, and a push leads back to the result", async ({ site, player }) => {
  // The site waits most of a minute before it counts a player as gone.
  test.slow();
  const { messages, subscription } = await startPushService(site);
  const [mina, jun] = [await player("mina", ALLOWED), await player("jun")];
  await fakeSubscribing(mina.context(), subscription);
  await expect(mina.locator("#alerts-offer")).toHaveCount(0);
  const game = await attack(mina, 2);
  await expect(mina.locator("#alerts-offer")).toBeInViewport({ ratio: 1 });
  await audit(mina, "alerts-offer");
  await mina.click("#alerts-offer a");
  await mina.dblclick("#this-device form button");
  await expect(mina.locator("main > .notice")).toContainText("Alerts are on");
  expect(new URL(mina.url()).pathname).toBe(game);
  await expect(mina.locator("#alerts-offer")).toBeHidden();
  await mina.goto("about:blank");

  await jun.goto(game);
  await counter(jun);
  await expect.poll(() => messages.length, { timeout: 150_000 }).toBe(1);
  await mina.goto("/how-to-play");
  const worker = mina.context().serviceWorkers().at(-1);
  // Chromium drops a notification that is listed while it is being shown, so the test waits for it first.
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.wasShown = new Promise((done) => (self.registration.showNotification = (...given) => show(...given).then(done)));
  });
  await deliver(mina, site.url, messages[0]);
  await worker.evaluate(() => self.wasShown);
  const shown = () => worker.evaluate(async () => (await self.registration.getNotifications()).map(({ title, body }) => [title, body]));
  await expect.poll(shown).toEqual([["Card Duel", "jun has countered. Tap to see the result."]]);

  // No tool can tap the system's notification, so the test fires the event that a tap would.
  await worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    const tap = new self.NotificationEvent("notificationclick", { notification });
    self.dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
  await expect(mina.locator("[data-status=FINISHED]")).toBeVisible();
  expect(new URL(mina.url()).pathname).toBe(game);
  await expect.poll(shown).toEqual([]);
});

test("the page tests a device, saves quiet hours and turns the device off", async ({ site, player }) => {
  const { messages, subscription } = await startPushService(site);
  const page = await player("스무글자나되는아주아주긴이름을가진사람임", { ...ALLOWED, locale: "ko-KR" });
  await fakeSubscribing(page.context(), subscription);
  await page.goto("/accounts/settings");
  await page.click("a[href='/accounts/alerts']");
  await page.click("#this-device form button");
  await expect(state(page)).toContainText("켜져 있어요");
  await audit(page, "alerts");

  await page.click("form[action$=test] button");
  await expect(page.locator("main > .notice")).toContainText("테스트 알림을 보냈어요");
  expect(messages.map((message) => JSON.parse(message).lang)).toEqual(["ko"]);

  await page.selectOption("[name=quiet_from]", "22");
  await page.click("form[action$=alerts] button");
  await expect(page.locator("main > .notice")).toContainText("저장했어요");
  await expect(page.locator("[name=quiet]")).toBeChecked();
  await expect(page.locator("[name=quiet_from]")).toHaveValue("22");

  await page.click("form[action$=remove] button");
  await expect(page.locator("#this-device form button")).toBeVisible();
  await expect(page.locator("[data-device]")).toHaveCount(0);
});

test("the service worker answers no request and caches nothing, so an upgrade shows at once", async ({ site, player }) => {
  const { subscription } = await startPushService(site);
  const page = await player("mina", { ...ALLOWED, latency: 0 });
  await fakeSubscribing(page.context(), subscription);
  await page.goto("/accounts/alerts");
  await page.click("#this-device form button");
  await expect(state(page)).toContainText("Alerts are on");

  const responses = [];
  page.on("response", (response) => responses.push(response));
  await page.goto("/accounts/settings");
  expect(await page.evaluate(() => navigator.serviceWorker.controller.scriptURL)).toBe(`${site.url}/service-worker.js`);
  expect(responses.length).toBeGreaterThan(1);
  expect(responses.filter((response) => response.fromServiceWorker())).toEqual([]);
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
  expect((await page.request.get("/service-worker.js")).headers()["cache-control"]).toBe("no-cache");
  await site.stop();
  await expect(page.goto("/accounts/settings")).rejects.toThrow("ERR_CONNECTION_REFUSED");
});

test("an offer that is turned down stays away", async ({ player }) => {
  const page = await player("mina", { ...ALLOWED, latency: 0 });
  await attack(page, "link");
  await page.click("#alerts-offer button");
  await expect(page.locator("#alerts-offer")).toBeHidden();
  await attack(page, "link");
  await page.waitForLoadState();
  await expect(page.locator("#alerts-offer")).toBeHidden();
});

test("the offer comes back once the push service has ended the subscription", async ({ site, player }) => {
  const { subscription } = await startPushService(site, 410);
  const page = await player("mina", { ...ALLOWED, latency: 0 });
  await fakeSubscribing(page.context(), subscription);
  const game = await attack(page, "link");
  await page.click("#alerts-offer a");
  await page.click("#this-device form button");
  await expect(page.locator("main > .notice")).toContainText("Alerts are on");
  await expect(page.locator("#alerts-offer")).toBeHidden();

  // The answer is not followed to the page of alerts, so the player learns nothing of it.
  await page.request.post("/accounts/alerts/devices/1/test", { maxRedirects: 0 });
  await page.goto(game);
  await expect(page.locator("#alerts-offer")).toBeVisible();
});

test("a player who joins tomorrow's tournament sees the offer without scrolling", async ({ site, player }) => {
  const [host, mina] = [await player("host", { latency: 0 }), await player("mina", { ...ALLOWED, latency: 0 })];
  site.manage("admin", "grant", "host");
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 16);
  const form = { name: "Friday", game: "bluff", minutes: "20", move_seconds: "20", final: "4", starts_at: tomorrow };
  await host.request.post("/tournaments", { form });
  await mina.goto("/tournaments/1");
  await mina.click("[data-part=join] button");
  await expectAbove(mina, "#alerts-offer");
});

const OBSTACLES = [
  {
    name: "an iPhone's browser",
    options: { userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile/15E148 Safari/604.1" },
    script: () => delete window.PushManager,
    words: "Add to Home Screen",
  },
  { name: "a browser without push", script: () => delete window.PushManager, words: "This browser cannot get alerts" },
  {
    name: "a browser that blocks alerts",
    script: () => Object.defineProperty(window.Notification, "permission", { value: "denied" }),
    words: "blocks the site’s alerts",
  },
  { name: "plain HTTP", host: "game.test", words: "only over HTTPS" },
  { name: "a browser whose push service is away", options: ALLOWED, tap: true, words: "could not reach" },
];

for (const { name, options, script, host = "localhost", tap, words } of OBSTACLES) {
  test(`the page explains the trouble with ${name}`, async ({ site, player }) => {
    const page = await player("mina", { ...options, baseURL: `http://${host}:${site.port}`, latency: 0 });
    await fakeSubscribing(page.context(), null);
    if (script) await page.addInitScript(script);
    await page.goto("/accounts/alerts");
    if (tap) await page.click("#this-device form button");
    await expect(state(page)).toContainText(words);
    if (options?.userAgent) await audit(page, "alerts-iphone");
  });
}
