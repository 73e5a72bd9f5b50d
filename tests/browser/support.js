// Fixtures: a site of the test's own, and browsers that visit it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

export { expect };
export const PASSWORD = "green felt table";
export const PHONE = { width: 360, height: 740 };
/** What a small phone's own bars leave of its screen. */
export const SHORT_PHONE = { width: 360, height: 560 };
const LATENCY_MS = 300;

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

const target = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../target");
const binary = process.env.CARDDUEL ?? join(target, "debug/cardduel");

/** The full path of a program on the PATH. */
export function findProgram(name) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = paths.find(existsSync);
  if (!path) throw new Error(`${name} is not on the PATH. .ci/run names the Debian packages that the tests need.`);
  return path;
}

class Site {
  folder = mkdtempSync(join(tmpdir(), "cardduel-"));

  constructor(port) {
    this.port = port;
    this.url = `http://localhost:${port}`;
    this.env = { PORT: String(port), TEST_CHEAP_HASHES: "on" };
  }

  /** Starts the server, or starts it again with more settings. */
  async start(settings = {}) {
    await this.stop();
    Object.assign(this.env, settings);
    this.process = spawn(binary, { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    this.printed = "";
    this.process.stdout.on("data", (text) => (this.printed += text));
    const answers = () => fetch(`http://127.0.0.1:${this.port}/healthz`).then(({ ok }) => ok, () => false);
    await expect.poll(answers, { intervals: [30] }).toBe(true);
  }

  async stop() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
    this.process = undefined;
  }

  manage(...args) {
    return execFileSync(binary, args, { cwd: this.folder, env: this.env, encoding: "utf8", stdio: "pipe" });
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = new Site(await freePort());
    await site.start();
    await use(site);
    await site.stop();
    rmSync(site.folder, { recursive: true });
  },

  /**
   * Opens a new browser, by default a short touch screen on a slow connection. It takes Playwright's
   * context options, and `latency` in milliseconds. Any script error or CSP violation fails the test.
   */
  visitor: async ({ browser, site }, use) => {
    const [contexts, faults] = [[], []];
    await use(async ({ latency = LATENCY_MS, ...options } = {}) => {
      const defaults = { baseURL: site.url, locale: "en-US", viewport: SHORT_PHONE, hasTouch: true };
      const context = await browser.newContext({ ...defaults, ...options });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
      await setLatency(page, latency);
      // The latency's network conditions would override Playwright's, and keep the page online.
      const setOffline = context.setOffline.bind(context);
      context.setOffline = async (offline) => {
        await setOffline(offline);
        await setLatency(page, latency, { offline });
      };
      return page;
    });
    // Closing a page that is just navigating by itself can hang, so each one is brought to rest first.
    const pages = contexts.flatMap((context) => context.pages());
    await Promise.allSettled(pages.map((page) => page.goto("about:blank", { timeout: 5000 })));
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  /** Opens a new player's lobby in a new browser. To save time, the latency starts after that. */
  player: async ({ visitor }, use) => {
    await use(async (name, options) => {
      const page = await visitor(options);
      await setLatency(page, 0);
      if (options?.baseURL) {
        // Only the browser can resolve a test's own host name.
        await page.goto("/accounts/signup");
        await signUp(page, name);
      } else {
        const form = { username: name, password: PASSWORD, password_confirm: PASSWORD };
        expect((await page.request.post("/accounts/signup", { form, maxRedirects: 0 })).status()).toBe(303);
        await page.goto("/");
      }
      await setLatency(page, options?.latency ?? LATENCY_MS);
      return page;
    });
  },
});

const devToolsSessions = new WeakMap();

/** The page's one DevTools session. A setting made through a session lasts as long as it does. */
export async function devTools(page) {
  if (!devToolsSessions.has(page)) devToolsSessions.set(page, await page.context().newCDPSession(page));
  return devToolsSessions.get(page);
}

/** Delays the answer to each of the page's requests. Those of `page.request` are not delayed. */
export async function setLatency(page, latency, { offline = false } = {}) {
  const session = await devTools(page);
  await session.send("Network.enable");
  const conditions = { offline, latency, downloadThroughput: -1, uploadThroughput: -1 };
  await session.send("Network.emulateNetworkConditions", conditions);
}

export async function signUp(page, name) {
  await page.fill("[name=username]", name);
  await page.fill("[name=password]", PASSWORD);
  await page.fill("[name=password_confirm]", PASSWORD);
  await page.press("[name=password_confirm]", "Enter");
  await expect(page.locator("[data-me]")).toBeVisible();
}

/** `opponent` is a player's id, `link`, `random` or `bot`. */
export async function attack(page, opponent) {
  await page.goto("/games/attack");
  await page.locator("[name=card]").nth(2).check();
  await page.check(`[name=opponent][value="${opponent}"]`);
  await page.click("#attack [type=submit]");
  await expect(page.locator("[data-status]")).toBeVisible();
  return new URL(page.url()).pathname;
}

export async function counter(page) {
  await page.locator("[name=card]").nth(4).check();
  await page.click("form[action$=counter] [type=submit]");
  await expect(page.locator("[data-status=FINISHED]")).toBeVisible();
}

/** Checks that all of an element shows without scrolling, above the menu or another bar. */
export async function expectAbove(page, selector, bar = ".menu") {
  await page.waitForLoadState();
  await expect(page.locator(selector)).toBeInViewport({ ratio: 1 });
  const [box, cover] = await Promise.all([selector, bar].map((part) => page.locator(part).boundingBox()));
  expect(box.y + box.height, `${selector} is above ${bar}`).toBeLessThanOrEqual(cover.y);
}

/** What axe finds wrong with the page, by the rules with these tags or else by all of its rules. */
export async function violations(page, tags) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE}; undefined`);
  const options = { resultTypes: ["violations"], preload: false, ...(tags && { runOnly: tags }) };
  const found = await page.evaluate(async (chosen) => (await window.axe.run(chosen)).violations, options);
  return found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/**
 * Checks the open page for WCAG 2.2 AA violations and for anything off-screen, in the dark on a
 * narrow phone and in the light on a desktop. With SCREENSHOTS set to a folder, it also saves the
 * page there at each width in both schemes.
 */
export async function audit(page, name) {
  await page.waitForLoadState();
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  const original = page.viewportSize();
  const language = await page.getAttribute("html", "lang");
  const folder = process.env.SCREENSHOTS;
  for (const [width, colorScheme] of [320, 360, 1280].flatMap((w) => [[w, "dark"], [w, "light"]])) {
    const checked = `${width} ${colorScheme}` === "320 dark" || `${width} ${colorScheme}` === "1280 light";
    if (!checked && !folder) continue;
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // As tall as the page, so that bars which float over a scrolling page hide nothing.
    await page.setViewportSize({ width, height: 600 });
    const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.body.scrollHeight]);
    await page.setViewportSize({ width, height: size[1] });
    if (folder) await page.screenshot({ path: join(folder, `${name}-${language}-${width}-${colorScheme}.png`) });
    if (!checked) continue;

    expect.soft(size[0], `${name} fits ${width} px`).toBeLessThanOrEqual(width);
    const found = await violations(page, ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]);
    expect.soft(found, `${name} at ${width} px`).toEqual([]);
  }
  await page.setViewportSize(original);
}
