// Debian's WebKit and Firefox, which Playwright cannot drive, behind the same few methods.
// WebKit speaks WebDriver. Debian has no geckodriver, so Firefox is driven through WebDriver BiDi.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { Builder } from "selenium-webdriver";
import { SHORT_PHONE, expect, findProgram, freePort } from "./support.js";

/** Runs `use` with a browser of this engine, and then ends everything that was started for it. */
export async function withEngine(name, site, use) {
  const cleanups = [];
  try {
    const home = mkdtempSync(join(tmpdir(), "cardduel-home-"));
    cleanups.push(() => rmSync(home, { recursive: true, maxRetries: 5 }));
    const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" };
    const proxyPort = await startRefusingProxy(cleanups);
    await use(await { WebKit: startWebKit, Firefox: startFirefox }[name]({ site, env, proxyPort, cleanups }));
  } finally {
    for (const cleanup of cleanups.reverse()) await Promise.resolve().then(cleanup).catch(console.error);
  }
}

/** Browsers send whatever is not for this machine here, so they reach no outside host. */
async function startRefusingProxy(cleanups) {
  const proxy = createServer((_, response) => response.writeHead(403).end());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  cleanups.push(() => proxy.close());
  return proxy.address().port;
}

async function startWebKit({ site, env, proxyPort, cleanups }) {
  // WebKitGTK has no headless mode. Xvfb picks a free display and prints its number.
  const screen = spawn(findProgram("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  cleanups.push(() => screen.kill());
  const [display] = await once(screen.stdout, "data");

  const port = await freePort();
  const server = spawn(findProgram("WebKitWebDriver"), [`--port=${port}`], {
    env: { ...env, DISPLAY: `:${Number(display)}` },
    stdio: "ignore",
  });
  cleanups.push(() => server.kill());
  const address = `http://127.0.0.1:${port}`;
  await expect.poll(() => fetch(`${address}/status`).then(({ ok }) => ok, () => false)).toBe(true);

  const proxyAddress = `127.0.0.1:${proxyPort}`;
  // MiniBrowser often crashes at its start when this list has a second host.
  const noProxy = [new URL(site.url).hostname];
  const proxy = { proxyType: "manual", httpProxy: proxyAddress, sslProxy: proxyAddress, noProxy };
  // The driver would wait for ever for a page that Back takes from memory, so the steps below wait instead.
  // A script that is sent while the page changes may never be answered, so it must fail before a step does.
  const capabilities = { browserName: "MiniBrowser", proxy, pageLoadStrategy: "none", timeouts: { script: 8000 } };
  const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  cleanups.push(() => driver.quit());
  await driver.manage().window().setRect(SHORT_PHONE);
  return {
    goto: (url) => driver.get(url),
    evaluate: (script, ...args) => driver.executeScript(script, ...args),
    clickAt: ({ x, y }) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    type: (text) => driver.actions().sendKeys(text).perform(),
  };
}

async function startFirefox({ env, proxyPort, cleanups }) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr"),
    env,
    defaultViewport: SHORT_PHONE,
    timeout: 60_000,
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort,
      // Firefox would otherwise go around the proxy for its own services, and look their names up.
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.disabled": true,
    },
  });
  cleanups.push(() => browser.close());
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    clickAt: ({ x, y }) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
  };
}

/** Runs in the page. The centre of an element, or null while a click there would not reach it. */
function reachableCentre(selector) {
  const element = document.querySelector(selector);
  if (!element || document.readyState !== "complete") return null;
  element.scrollIntoView({ block: "center" });
  const box = element.getBoundingClientRect();
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  const moving = document.getAnimations().some(({ playState }) => playState === "running");
  return !moving && element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

/** Runs in the page. One of the site's that Back has kept in memory is empty until it has reloaded. */
function isAnotherPage(mark) {
  return document.readyState === "complete" && document.documentElement.dataset.left !== mark && document.body.children.length > 0;
}

/** Steps that wait as Playwright's do. A script fails while the page is changing, so it is tried again. */
export function stepsIn(browser) {
  async function until(message, script, ...args) {
    let result;
    const attempt = async () => expect((result = await browser.evaluate(script, ...args)), message).toBeTruthy();
    await expect(attempt).toPass({ intervals: [100], timeout: 20_000 });
    return result;
  }
  let pagesLeft = 0;
  /** Does something that leaves the page, and waits for the next one. */
  async function leave(action) {
    const mark = String(++pagesLeft);
    await browser.evaluate((left) => (document.documentElement.dataset.left = left), mark);
    await action();
    await until("the next page is whole", isAnotherPage, mark).catch(async (cause) => {
      const describe = () => [location.href, document.readyState, document.documentElement.dataset.left, document.body.children.length];
      throw new Error(`step ${mark} is stuck at ${await browser.evaluate(describe)}`, { cause });
    });
  }
  return {
    until,
    leave,
    goto: (url) => leave(() => browser.goto(url)),
    back: () => leave(() => browser.evaluate(() => void setTimeout(() => history.back()))),
    click: async (selector) => browser.clickAt(await until(`${selector} takes a click`, reachableCentre, selector)),
    textOf: (selector) => until(`${selector} has text`, (css) => document.querySelector(css)?.textContent.trim(), selector),
  };
}

/** A Playwright page behind the same methods. */
export function inChromium(page) {
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(`(${script})(...${JSON.stringify(args)})`),
    clickAt: ({ x, y }) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
  };
}
