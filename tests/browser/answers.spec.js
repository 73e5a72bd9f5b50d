// The answer to a form is in view and has the focus, even on a short phone.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { text } from "node:stream/consumers";
import { PASSWORD, expect, test } from "./support.js";

async function expectAnswer(page, selector, words) {
  const answer = page.locator(selector, { hasText: words });
  await expect(answer).toBeFocused();
  await expect(answer).toHaveCSS("outline-style", "none");
  await expect(answer).toBeInViewport({ ratio: 1 });
  const menu = page.locator(".menu");
  if (await menu.count()) {
    const { y, height } = await answer.boundingBox();
    expect(y + height).toBeLessThanOrEqual((await menu.boundingBox()).y);
  }
}

/** Fills the fields, and sends their form from the last one. */
async function send(page, fields) {
  for (const [name, value] of Object.entries(fields)) await page.fill(`[name=${name}]`, value);
  await page.keyboard.press("Enter");
}

test("an error page's message has the focus, and no box", async ({ visitor }) => {
  const page = await visitor({ latency: 0 });
  await page.goto("/nowhere");
  await expectAnswer(page, "[role=alert]", "does not exist");
});

for (const javaScriptEnabled of [true, false]) {
  test(`refusals and confirmations are in view (JavaScript: ${javaScriptEnabled})`, async ({ site, visitor }) => {
    // The providers' buttons push the sign-up form down. They are only drawn here.
    const keys = ["KAKAO_REST_API_KEY", "NAVER_CLIENT_ID", "NAVER_CLIENT_SECRET"];
    await site.start(Object.fromEntries(keys.map((name) => [name, "key"])));
    const page = await visitor({ javaScriptEnabled, latency: 0 });
    await page.goto("/accounts/signup");
    await send(page, { username: "mina", password: PASSWORD, password_confirm: "something else" });
    await expectAnswer(page, ".alert", "don't match");
    await send(page, { password: PASSWORD, password_confirm: PASSWORD });
    await page.waitForURL("/");
    site.manage("admin", "grant", "mina");

    await page.goto("/admin/players/1");
    await send(page, { username: "x" });
    await expectAnswer(page, ".alert", "2 to 20");
    await send(page, { username: "boss" });
    await expectAnswer(page, ".notice", "Name changed");
    await page.press("#reset button", "Enter");
    await expectAnswer(page, ".notice", "The link is ready");

    await page.goto("/admin/invitations");
    await send(page, { days: "0" });
    await expectAnswer(page, ".alert", "1 to 365");
    await send(page, { days: "1" });
    await expectAnswer(page, ".notice", "still open");
    await expect(page.locator(".share input")).toBeInViewport();

    await page.goto("/accounts/settings");
    await send(page, { old_password: "wrong", password: PASSWORD, password_confirm: PASSWORD });
    await expectAnswer(page, ".alert", "not your current password");
    await send(page, { old_password: PASSWORD, password: PASSWORD, password_confirm: PASSWORD });
    await expectAnswer(page, ".notice", "password is saved");
  });
}

/** A proxy that stalls a page just before the words of its refusal, as a slow connection can. */
async function stallingProxy(site) {
  const proxy = createServer((request, response) => {
    const headers = { ...request.headers, "accept-encoding": "identity" };
    const options = { host: "127.0.0.1", port: site.port, method: request.method, path: request.url, headers };
    const onward = forward(options, async (answer) => {
      response.writeHead(answer.statusCode, answer.headers);
      if (answer.statusCode !== 422) return answer.pipe(response);
      const page = await text(answer);
      const cut = page.indexOf(">", page.indexOf('class="alert"')) + 1;
      response.write(page.slice(0, cut));
      setTimeout(() => response.end(page.slice(cut)), 1000);
    });
    request.pipe(onward.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return `http://localhost:${proxy.address().port}`;
}

test("a refusal is in view when its page arrives in pieces", async ({ site, player }) => {
  const page = await player("mina", { javaScriptEnabled: false, latency: 0 });
  site.manage("admin", "grant", "mina");
  await page.goto(`${await stallingProxy(site)}/admin/invitations`);
  await send(page, { days: "0" });
  await page.locator(".alert ~ button").waitFor();
  await expectAnswer(page, ".alert", "1 to 365");
});
