import { PASSWORD, PHONE, attack, counter, expect, signUp, test } from "./support.js";

const finished = (page) => expect(page.locator("[data-status=FINISHED]")).toBeVisible();

for (const [device, viewport] of Object.entries({ desktop: { width: 1280, height: 800 }, phone: PHONE })) {
  test(`two players duel on a ${device}, and the attacker's page updates by itself`, async ({ player }) => {
    const mina = await player("민아", { viewport, locale: "ko-KR" });
    const jun = await player("jun", { viewport });
    await attack(mina, 2);
    await jun.click("[data-game] a");
    await counter(jun);
    await finished(mina);

    const score = await mina.getAttribute("body", "data-my-score");
    await expect(mina.locator(".verdict")).toHaveCSS("opacity", "1");
    await expect(mina.locator("#my-score")).toHaveText(score.replace("-", "−"));
    await mina.getByRole("link", { name: "한 판 더" }).click();
    await expect(mina.locator("[name=opponent][value='2']")).toBeChecked();
  });
}

test("a duel is played with JavaScript off", async ({ player }) => {
  const mina = await player("mina", { javaScriptEnabled: false, viewport: PHONE, reducedMotion: "reduce" });
  const jun = await player("jun", { javaScriptEnabled: false, reducedMotion: "reduce" });
  await mina.goto("/games/attack");
  await mina.fill("[name=q]", "JU");
  await mina.press("[name=q]", "Enter");
  await expect(mina.getByText("Search results")).toBeVisible();
  await mina.getByLabel("jun").check();
  await mina.locator("[name=card]").first().check();
  await mina.getByRole("button", { name: "Attack" }).click();
  await expect(mina.locator("[data-status=WAITING]")).toBeVisible();

  await jun.goto("/games/1");
  await counter(jun);
  await mina.click("noscript a");
  await finished(mina);

  await attack(mina, 2);
  await mina.getByText("Cancel", { exact: true }).click();
  await mina.getByRole("button", { name: "Yes, cancel it" }).click();
  await expect(mina.locator("[data-status=CANCELLED]")).toBeVisible();
});

test("a whole duel is played by keyboard", async ({ player }) => {
  const [mina, jun] = [await player("mina"), await player("jun")];
  async function reach(page, selector, ...keys) {
    for (let tabs = 0; !(await page.locator(`:is(${selector}):focus`).count()); tabs++) {
      expect(tabs, `Tab reaches ${selector}`).toBeLessThan(30);
      await page.keyboard.press("Tab");
    }
    for (const key of keys) await page.keyboard.press(key);
  }
  await reach(mina, "a[href='/games/attack']", "Enter");
  await mina.waitForURL("**/attack");
  await reach(mina, "[name=card]", "ArrowRight");
  await reach(mina, "[name=opponent]", "ArrowDown", "ArrowDown", "ArrowDown");
  await reach(mina, "#attack [type=submit]", "Enter");

  await expect(jun.locator("[data-game]")).toBeVisible();
  await reach(jun, "[data-game] a", "Enter");
  await jun.waitForURL("**/games/1");
  await reach(jun, "[name=card]", "Space", "Enter");
  await finished(jun);
  await finished(mina);
});

test("the waiting page outlives a lost connection and a restart", async ({ site, player }) => {
  const [mina, jun] = [await player("mina"), await player("jun")];
  const game = await attack(mina, 2);
  await mina.context().setOffline(true);
  await site.start();
  await jun.goto(game);
  await counter(jun);
  await mina.context().setOffline(false);
  await finished(mina);
});

test("Back after a counter shows the outcome, not the old form", async ({ player }) => {
  const [mina, jun] = [await player("mina"), await player("jun")];
  await jun.goto(await attack(mina, 2));
  await counter(jun);
  await jun.goto("/rankings");
  await jun.goBack();
  await finished(jun);
  await expect(jun.locator("[name=card]")).toHaveCount(0);
});

test("a challenge arrives on an open page, which holds one poll", async ({ player }) => {
  const [mina, jun] = [await player("mina"), await player("jun")];
  await jun.goto("/games");
  await jun.evaluate(() => {
    const { fetch } = window;
    Object.assign(window, { polls: 0, mostPolls: 0 });
    window.fetch = (address, options) => {
      if (!String(address).includes("wait=")) return fetch(address, options);
      window.mostPolls = Math.max(window.mostPolls, ++window.polls);
      return fetch(address, options).finally(() => window.polls--);
    };
  });
  await attack(mina, 2);
  await attack(mina, 2);
  await expect(jun).toHaveTitle(/^\(2\) My games/);
  await expect(jun.locator("#waiting b")).toHaveText("2");
  await expect(jun.locator("[data-game]")).toHaveCount(2);
  expect(await jun.evaluate(() => window.mostPolls)).toBe(1);

  const setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  for (const hidden of [true, false]) {
    await jun.evaluate(setHidden, hidden);
    await expect.poll(() => jun.evaluate(() => window.polls)).toBe(hidden ? 0 : 1);
  }
  await jun.getByRole("status").getByRole("link", { name: "mina challenges you" }).click();
  await expect(jun).toHaveURL(/games\/2$/);
});

test("the first player practises alone and checks the receipt", async ({ player }) => {
  const mina = await player("mina", { viewport: PHONE });
  await mina.getByRole("link", { name: "Practise" }).click();
  // The salt comes from the page's script.
  await mina.waitForURL("**/attack?*");
  await mina.locator("[name=card]").last().check();
  await mina.getByRole("button", { name: "Attack" }).press("Enter");
  await finished(mina);

  await mina.getByText("Receipt", { exact: true }).click();
  await expect(mina.locator("[data-receipt=salt]")).toHaveText(/^[0-9a-f]{32}$/);
  await mina.getByRole("button", { name: "Check it" }).click();
  await expect(mina.locator("output")).toContainText("Everything matches");
  await mina.locator("[data-receipt=salt]").evaluate((salt) => salt.append("!"));
  await mina.getByRole("button", { name: "Check it" }).click();
  await expect(mina.locator("output")).toContainText("does not match");
});

test("a stranger goes from a shared link through sign-up to the result", async ({ player, visitor }) => {
  const mina = await player("mina", { permissions: ["clipboard-read", "clipboard-write"] });
  await attack(mina, "link");
  await mina.getByRole("button", { name: "Copy link" }).click();
  await expect(mina.getByRole("button", { name: "Copied" })).toBeVisible();

  const stranger = await visitor({ viewport: PHONE });
  await stranger.goto(await mina.evaluate(() => navigator.clipboard.readText()));
  await stranger.getByRole("link", { name: "Sign up to accept" }).click();
  await signUp(stranger, "jun");
  await stranger.getByRole("button", { name: "Accept" }).click();
  await expect(mina.getByRole("heading", { name: "Waiting for jun" })).toBeVisible();
  await counter(stranger);
  await finished(mina);
});

test("Enter during composition searches once, for the whole name", async ({ player }) => {
  const me = await player("mina");
  await player("김민수");
  await me.goto("/games/attack");
  await me.locator("[name=card]").nth(1).check();
  const field = await me.locator("[name=q]").elementHandle();
  const searches = [];
  me.on("request", (request) => searches.push(...new URL(request.url()).searchParams.getAll("q")));

  const keyboard = await me.context().newCDPSession(me);
  await field.focus();
  await field.evaluate((input) => (input.value = "김민"));
  await keyboard.send("Input.imeSetComposition", { text: "수", selectionStart: 1, selectionEnd: 1 });
  await me.keyboard.press("Enter");
  await keyboard.send("Input.insertText", { text: "수" });
  await me.keyboard.press("Enter");
  await expect(me.getByText("Search results")).toBeVisible();
  await me.waitForTimeout(600);

  expect(searches).toEqual(["김민수"]);
  expect(await field.evaluate((input) => [input.isConnected, input.value])).toEqual([true, "김민수"]);
  await expect(me.locator("[name=card]").nth(1)).toBeChecked();
});

test("a login at a plain http name works, or names the https address", async ({ site, player }) => {
  const baseURL = `http://game.test:${site.port}`;
  await site.start({ PUBLIC_URL: baseURL });
  const mina = await player("mina", { baseURL });

  await site.start({ PUBLIC_URL: "https://game.test" });
  await mina.goto("/accounts/login");
  await mina.fill("[name=username]", "mina");
  await mina.fill("[name=password]", PASSWORD);
  await mina.press("[name=password]", "Enter");
  await expect(mina.getByRole("alert")).toContainText("https://game.test");
});

test("the second tap of a double tap does nothing on the next page", async ({ player }) => {
  const me = await player("mina", { viewport: PHONE });
  await me.clock.setFixedTime(0);
  await me.goto("/games/attack?opponent=link");
  await me.locator("[name=card]").first().check();
  const { x, y, width, height } = await me.locator(".dock button").boundingBox();
  const spot = { clientX: x + width / 2, clientY: y + height / 2, detail: 1 };
  await me.mouse.click(spot.clientX, spot.clientY);
  await me.waitForURL("/games/1");

  const fairness = me.locator("details.fine");
  await fairness.locator("summary").dispatchEvent("click", spot);
  await expect(fairness).not.toHaveAttribute("open");
  await me.clock.setFixedTime(1000);
  await fairness.locator("summary").dispatchEvent("click", spot);
  await expect(fairness).toHaveAttribute("open");
});

test("a phone shows search results, and a form's answer, without scrolling", async ({ player }) => {
  const me = await player("mina", { viewport: PHONE });
  await Promise.all([player("jun"), player("sora")]);
  await me.goto("/games/attack?opponent=2");
  await me.fill("[name=q]", "nobody");
  const [result, dock] = [me.locator("#opponents .empty"), me.locator(".dock button")];
  await expect(result).toBeVisible();
  const { y, height } = await result.boundingBox();
  expect(y + height).toBeLessThan((await dock.boundingBox()).y);

  for (const [old, answer] of [["wrong", ".alert"], [PASSWORD, ".notice"]]) {
    await me.goto("/accounts/settings");
    await me.fill("[name=old_password]", old);
    await me.fill("[name=password]", "another long one");
    await me.fill("[name=password_confirm]", "another long one");
    await me.press("[name=password_confirm]", "Enter");
    await expect(me.locator(answer)).toBeInViewport();
  }
});

test("the winning card glows only once both cards have turned", async ({ player }) => {
  const me = await player("mina", { latency: 0 });
  do await attack(me, "bot");
  while (!(await me.locator(".reveal:is(.win, .loss)").count()));

  const shadowsAt = (milliseconds) =>
    me.locator(".reveal").evaluate((reveal, time) => {
      // Starts the reveal again, since animations that have ended cannot be wound back.
      reveal.replaceWith(reveal);
      for (const animation of reveal.getAnimations({ subtree: true })) animation.currentTime = time;
      return [...reveal.querySelectorAll("[data-number]")].map((card) => getComputedStyle(card).boxShadow);
    }, milliseconds);
  for (const time of [0, 1000, 1650]) expect(new Set(await shadowsAt(time)).size).toBe(1);
  expect(new Set(await shadowsAt(2500)).size).toBe(2);
});

for (const choice of ["bot", "3"]) {
  test(`the opponent that is picked while a search loads holds (${choice})`, async ({ player }) => {
    const me = await player("mina");
    await player("jun");
    await player("sora");
    await me.goto("/games/attack?opponent=2");
    let release;
    const picked = new Promise((done) => (release = done));
    await me.route(/q=ju/, (route) => picked.then(() => route.continue()));
    await Promise.all([me.waitForRequest(/q=ju/), me.fill("[name=q]", "ju")]);
    await me.check(`[name=opponent][value="${choice}"]`);
    release();
    await expect(me.locator("#opponents h2").filter({ hasText: "Active players" })).toHaveCount(0);
    await expect(me.locator("[name=opponent]:checked")).toHaveValue(choice);
  });
}

test("a search that fails says so, and is sent again as it was typed", async ({ player }) => {
  const me = await player("mina");
  await me.goto("/games/attack");
  await me.context().setOffline(true);
  await me.fill("[name=q]", "김민ㅅ");
  await expect(me.getByRole("alert")).toContainText("did not go through");
  await expect(me.getByRole("alert")).toBeInViewport();

  await me.context().setOffline(false);
  const [request] = await Promise.all([me.waitForRequest(/q=/), me.press("[name=q]", "Enter")]);
  expect(new URL(request.url()).searchParams.get("q")).toBe("김민ㅅ");
  await expect(me.getByRole("alert")).toHaveCount(0);
});

test("a receipt can be checked on plain http, which has no Web Crypto", async ({ site, player }) => {
  const baseURL = `http://game.test:${site.port}`;
  await site.start({ PUBLIC_URL: baseURL });
  const mina = await player("mina", { baseURL });
  await attack(mina, "bot");
  await mina.click("#receipt summary");
  expect(await mina.evaluate(() => isSecureContext)).toBe(false);
  await mina.click("#receipt button");
  await expect(mina.locator("#receipt output")).toContainText("Everything matches");
  await mina.locator("[data-receipt=seed]").evaluate((seed) => seed.replaceChildren("not a seed"));
  await mina.locator("#receipt button").press("Enter");
  await expect(mina.locator("#receipt output")).toContainText("does not match");
});
