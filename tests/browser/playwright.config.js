import { defineConfig } from "@playwright/test";
import { findProgram } from "./support.js";

/** Only the whole browser can show notifications. */
const NEED_ALERTS = /push\.spec|@alerts/;

function launch(program) {
  const offline = ["--disable-background-networking", "--host-resolver-rules=MAP game.test 127.0.0.1"];
  // Starting processes takes much of a test's time. The limit drops the spare one of each visitor.
  const args = [...offline, "--disable-gpu", "--in-process-gpu", "--renderer-process-limit=1"];
  return { launchOptions: { executablePath: process.env.CHROMIUM ?? findProgram(program), args } };
}

export default defineConfig({
  // Tests spend much of their time waiting out latency, so three fit even on a small machine.
  workers: 3,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { actionTimeout: 30_000, navigationTimeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    // The whole browser draws its own toolbar for each visitor, which costs more than the site's pages.
    { name: "shell", grepInvert: NEED_ALERTS, use: launch("chromium-headless-shell") },
    { name: "chromium", grep: NEED_ALERTS, use: launch("chromium") },
  ],
});
