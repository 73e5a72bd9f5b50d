// One person comes in by each way and logs out. The next goes back through the whole history, and
// sends every form again.

import { inChromium, stepsIn, withEngine } from "./engines.js";
import { withProviders } from "./providers.js";
import { PASSWORD, expect, test } from "./support.js";

/** Runs in the page. Sends a form as the browser would send it again. */
function sendAgain({ action, fields }) {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  for (const [name, value] of fields) form.append(Object.assign(document.createElement("input"), { name, value }));
  document.body.append(form);
  setTimeout(() => form.submit());
}

async function useSharedComputer(browser, site) {
  const { back, click, goto, leave, textOf } = stepsIn(browser);
  const [sentForms, consentPages] = [[], []];
  const evaluate = browser.evaluate;
  const open = (path) => goto(site.url + path);

  async function fill(typed) {
    for (const [name, text] of Object.entries(typed)) {
      await click(`main [name=${name}]`);
      await evaluate(() => document.activeElement.select());
      await browser.type(text);
    }
  }
  async function submit(typed) {
    await fill(typed);
    sentForms.push(
      await evaluate(() => {
        const form = document.querySelector("main form[method=post]");
        return { action: form.getAttribute("action"), fields: [...new FormData(form)] };
      }),
    );
    await leave(() => click("main form[method=post] button"));
  }
  async function goToKakao() {
    await open("/accounts/login");
    await leave(() => click("a[href^='/auth/kakao']"));
    consentPages.push(await evaluate(() => location.href));
  }
  const allow = () => leave(() => click("button"));
  async function logOut() {
    await textOf("#my-score");
    await leave(() => click("[action='/accounts/logout'] button"));
  }
  async function expectNobody(when) {
    const found = await evaluate(() => ({
      player: document.body.dataset.me ?? "",
      password: [...document.querySelectorAll("[type=password]")].map(({ value }) => value).join(""),
    }));
    expect(found, when).toEqual({ player: "", password: "" });
  }

  await open("/how-to-play");
  await open("/accounts/signup");
  await submit({ username: "mina", password: PASSWORD, password_confirm: PASSWORD });
  await logOut();

  // The right password is refused after five wrong ones, and a restart ends the pause.
  await open("/accounts/export");
  await fill({ username: "mina", password: PASSWORD });
  await evaluate(async () => {
    const body = new URLSearchParams({ username: "mina", password: "a wrong guess" });
    while ((await fetch("/accounts/login", { method: "POST", body })).status !== 429);
  });
  await submit({});
  expect(await textOf(".alert")).toContain("Too many wrong passwords");
  await site.start();
  await submit({ password: PASSWORD });
  expect(await evaluate(() => location.pathname)).toBe("/accounts/settings");
  await logOut();

  // The first consent page and the first name page are left behind.
  await goToKakao();
  await goToKakao();
  await allow();
  await textOf("[action^='/auth/kakao/name'] button");
  await goToKakao();
  await allow();
  await submit({ username: "jun" });
  await logOut();
  expect(consentPages.map((page) => new URL(page).searchParams.get("prompt"))).toEqual(["login", "login", "login"]);

  let steps = 0;
  for (; (await evaluate(() => location.pathname)) !== "/how-to-play"; steps++) {
    await back();
    await expectNobody(`${steps + 1} pages back`);
  }
  expect(steps).toBeGreaterThan(8);
  for (const form of sentForms) {
    await open("/how-to-play");
    await leave(() => evaluate(sendAgain, form));
    expect(await textOf("[role=alert]")).toContain("Open the page again");
    await expectNobody(`after ${form.action} was sent again`);
  }
  for (const page of consentPages) {
    await goto(page);
    await allow();
    await expectNobody("after an old consent page");
  }
}

for (const engine of ["Chromium", "WebKit", "Firefox"]) {
  test(`in ${engine}, nothing in the history lets the next person in`, async ({ site, visitor }) => {
    test.slow();
    if (engine === "WebKit") {
      // It can reach one host only, so the site shares that of the fakes.
      site.url = site.env.PUBLIC_URL = `http://127.0.0.1:${site.port}`;
    }
    await withProviders(site);
    if (engine === "Chromium") await useSharedComputer(inChromium(await visitor({ latency: 0 })), site);
    else await withEngine(engine, site, (browser) => useSharedComputer(browser, site));
  });
}
