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
export async function withEngine(name, use) {
  const cleanups = [];
  try {
    const home = mkdtempSync(join(tmpdir(), "cardduel-home-"));
    cleanups.push(() => rmSync(home, { recursive: true, maxRetries: 5 }));
    const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" };
    const proxyPort = await startRefusingProxy(cleanups);
    await use(await { WebKit: startWebKit, Firefox: startFirefox }[name]({ env, proxyPort, cleanups }));
  } finally {
    for (const cleanup of cleanups.reverse()) await Promise.resolve().then(cleanup).catch(console.error);
  }
}

/** Browsers send whatever is not for localhost here, so they reach no outside host. */
async function startRefusingProxy(cleanups) {
  const proxy = createServer((_, response) => response.writeHead(403).end());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  cleanups.push(() => proxy.close());
  return proxy.address().port;
}

async function startWebKit({ env, proxyPort, cleanups }) {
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
  const proxy = { proxyType: "manual", httpProxy: proxyAddress, sslProxy: proxyAddress, noProxy: ["localhost"] };
  const driver = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser", proxy }).build();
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
