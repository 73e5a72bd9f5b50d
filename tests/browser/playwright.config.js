import { defineConfig } from "@playwright/test";
import { findProgram } from "./support.js";

export default defineConfig({
  // Tests spend most of their time waiting out latency, so two fit even on a small machine.
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
      args: ["--disable-background-networking", "--host-resolver-rules=MAP game.test 127.0.0.1"],
    },
  },
});
