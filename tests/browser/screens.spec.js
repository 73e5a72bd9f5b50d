// Every screen, with the longest names, in both languages.

import { PASSWORD, PHONE, attack, audit, counter, expect, expectAbove, test } from "./support.js";

const LONG_KOREAN = "가나다라마바사아자차카타파하거너더러머버";
const LONG_LATIN = "W".repeat(20);

async function tour(page, screens) {
  for (const [name, path] of Object.entries(screens)) {
    await page.goto(path);
    await audit(page, name);
  }
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`the duel's screens are accessible and fit (${locale})`, async ({ site, player, visitor }) => {
    test.slow();
    site.manage("demo", "--players", "24", "--games", "400", "--password", PASSWORD);
    const me = await player(LONG_KOREAN, { locale });
    const rival = await player(LONG_LATIN);
    await tour(me, { "list-empty": "/games" });

    const finished = await attack(me, 26);
    await rival.goto(finished);
    await counter(rival);
    const declined = await attack(rival, 25);
    await me.goto(declined);
    await me.click(".confirm summary");
    await audit(me, "counter");
    await me.click(".confirm button");
    await audit(me, "declined");
    await attack(me, "link");
    await audit(me, "link-made");
    const link = await me.inputValue(".share input");
    const waiting = await attack(me, 26);
    await rival.goto(await attack(me, 26));
    await me.goto("/rankings");
    await counter(rival);
    await attack(rival, 25);
    await expect(me.locator(".toast")).toHaveCount(2);
    await audit(me, "news");

    await tour(me, {
      lobby: "/",
      attack: "/games/attack?opponent=26",
      waiting,
      list: "/games",
      board: "/rankings?page=2",
      week: "/rankings/week",
      profile: "/players/3",
      "own-profile": "/players/25",
      "how-to-play": "/how-to-play",
      "not-found": "/nowhere",
    });
    await me.goto(finished);
    await me.click("#receipt summary");
    await audit(me, "outcome");

    const stranger = await visitor({ locale });
    await tour(stranger, { landing: "/", link, login: "/accounts/login", signup: "/accounts/signup" });
    for (const field of await stranger.locator(".field input").all()) await field.fill("x");
    await stranger.keyboard.press("Enter");
    await expect(stranger.getByRole("alert")).toHaveCount(2);
    await audit(stranger, "signup-refused");
  });

  test(`long names leave the offer of alerts, the hand and the points in view (${locale})`, { tag: "@alerts" }, async ({ player }) => {
    const options = { locale, latency: 0, reducedMotion: "reduce", permissions: ["notifications"] };
    const [me, rival] = [await player(LONG_LATIN, options), await player("M".repeat(20), options)];
    const game = await attack(me, 2);
    await expectAbove(me, "#alerts-offer");
    await rival.goto(game);
    await expectAbove(rival, ".fan label:last-child b", ".dock");
    await counter(rival);
    await expectAbove(rival, ".mine .gain", ".dock");
  });
}

test("a first visit takes under 60 KB, and a later page under 10 KB", async ({ site, visitor }) => {
  site.manage("demo", "--players", "50", "--games", "900", "--password", PASSWORD);
  const page = await visitor({ locale: "ko-KR", viewport: PHONE });
  await page.request.post("/accounts/login", { form: { username: "player1", password: PASSWORD } });
  const network = await page.context().newCDPSession(page);
  await network.send("Network.enable");
  let bytes = 0;
  network.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  async function weigh(path) {
    bytes = 0;
    await page.goto(path);
    await page.waitForTimeout(300);
    console.log(`${path}: ${bytes} bytes`);
    expect(bytes).toBeGreaterThan(1000);
    return bytes;
  }

  // The attack page has the most scripts and pictures, so it is the heaviest place to start.
  expect(await weigh("/games/attack")).toBeLessThan(60_000);
  for (const path of ["/", "/games", "/rankings", "/players/2", "/games/attack"]) {
    expect(await weigh(path)).toBeLessThan(10_000);
  }
});
