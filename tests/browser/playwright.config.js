import { defineConfig } from "@playwright/test";
import { findProgram } from "./support.js";

export default defineConfig({
  // Tests spend most of their time waiting out latency, so two fit even on a small machine.
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  // A browser can stall on a busy machine. A test that passes only on a retry is reported as flaky.
  retries: process.env.CI ? 2 : 0,
  reporter: "list",
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
      args: ["--disable-background-networking", "--host-resolver-rules=MAP game.test 127.0.0.1"],
    },
  },
});
