import { existsSync, mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { defineConfig } from "@playwright/test";

const { CHEFDASH_URL, CHEFDASH_BIN, CHEFDASH_CHROMIUM, CARGO_TARGET_DIR, PATH } = process.env;

/** The `chefdash` binary under test. */
export const binary =
  CHEFDASH_BIN ?? path.resolve(import.meta.dirname, CARGO_TARGET_DIR ?? "target", "debug/chefdash");

/**
 * The options that start the first of these programs that is on the path. If none is, Playwright
 * uses the browser that it has downloaded.
 * @param {string[]} names
 */
const launching = (names) => ({
  executablePath:
    CHEFDASH_CHROMIUM ??
    names
      .flatMap((name) => (PATH ?? "").split(path.delimiter).map((dir) => path.join(dir, name)))
      .find((file) => existsSync(file)),
  // Left to itself, the headless shell rounds each letter's width, which no phone does.
  args: ["--disable-quic", "--font-render-hinting=none"],
});

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

/** The whole browser, as players have it. */
export const launchOptions = { ...launching(BROWSERS), channel: "chromium" };

/** The same engine with no browser around it, in which a new profile opens much sooner. */
const headlessShell = launching(["chromium-headless-shell", ...BROWSERS]);

/** Drawing directly in software takes less CPU time than emulating a graphics card. */
const WITHOUT_GPU = ["--disable-gpu", "--disable-software-rasterizer"];

/** Starts the binary as a player does, with its API, on a database that lasts only for this run. */
function defaultServer() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "chefdash-tests-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return {
    command: `"${binary}" --port 0 --no-open --database "sqlite:${path.join(folder, "game.sqlite")}"`,
    // The binary takes a free port, and Playwright hands its address to the tests as CHEFDASH_URL.
    wait: { stdout: /(?<CHEFDASH_URL>http:\/\/127\.0\.0\.1:\d+\/)/ },
  };
}

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.js",
  fullyParallel: true,
  // A test spends a third of its time waiting for frames, storage or a server, so two cores serve four.
  workers: 4,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: CHEFDASH_URL,
    launchOptions: { ...headlessShell, args: [...headlessShell.args, ...WITHOUT_GPU] },
    locale: "en-US",
    contextOptions: { reducedMotion: "reduce" },
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    actionTimeout: 30_000,
  },
  // A test runs on the phone alone unless its title holds @both or @desktop.
  projects: [
    {
      name: "phone",
      grepInvert: /@desktop/,
      use: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
    },
    {
      name: "desktop",
      grep: /@both|@desktop/,
      use: { viewport: { width: 1280, height: 800 } },
    },
  ],
  webServer: CHEFDASH_URL ? [] : defaultServer(),
});
