import { defineConfig } from "@playwright/test";
import { findProgram } from "./support.js";

export default defineConfig({
  workers: 1,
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
