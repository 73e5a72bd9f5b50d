// Without JavaScript, both taps of a double tap send the form, and the browser drops the first answer.

import { setTimeout as sleep } from "node:timers/promises";
import { centreOf, pressAt } from "./double-tap.js";
import { PASSWORD, attack, expect, setLatency, test } from "./support.js";

/** Long enough that the second tap finds the same page, even on a busy machine. */
const LATENCY_MS = 1500;
const options = { javaScriptEnabled: false, latency: 0 };

async function sendTwice(page, button) {
  const point = await centreOf(page.locator(button));
  let posts = 0;
  const count = (request) => request.method() === "POST" && posts++;
  page.on("request", count);
  await setLatency(page, LATENCY_MS);
  const loaded = page.waitForEvent("load");
  await pressAt(page, point);
  await sleep(300);
  await pressAt(page, point);
  await loaded;
  page.off("request", count);
  await setLatency(page, 0);
  expect(posts).toBe(2);
}

async function typeNewPassword(page, password) {
  await page.fill("[name=password]", password);
  await page.fill("[name=password_confirm]", password);
}

test("signing up, changing the password and deleting the account each act once", async ({ visitor }) => {
  const page = await visitor(options);
  await page.goto("/accounts/signup");
  await page.fill("[name=username]", "mina");
  await typeNewPassword(page, PASSWORD);
  await sendTwice(page, "[action^='/accounts/signup'] button");
  await expect(page.locator("h1")).toHaveText("Hello, mina");

  await page.goto("/accounts/settings");
  await page.fill("[name=old_password]", PASSWORD);
  await typeNewPassword(page, "ivory and gold");
  await sendTwice(page, "[action^='/accounts/password'] button");
  await expect(page.locator(".notice")).toContainText("The password is saved");
  await expect(page.locator("[data-me]")).toBeVisible();

  await page.goto("/accounts/delete");
  await page.fill("[name=confirm]", await page.textContent("main form .name"));
  await sendTwice(page, "[action^='/accounts/delete'] button");
  await expect(page.locator(".notice")).toContainText("Your account is deleted");
});

test("a counter shows its result, and no word that nothing changed", async ({ player }) => {
  const [mina, jun] = [await player("mina", options), await player("jun", options)];
  await jun.goto(await attack(mina, 2));
  await jun.locator("[name=card]").nth(4).check();
  await sendTwice(jun, "form[action$=counter] [type=submit]");
  await expect(jun.locator("[data-status=FINISHED]")).toBeVisible();
  await expect(jun.locator(".notice")).toHaveCount(0);
});
