// Starts the real server on a fresh database, and has the steps that its players take.
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { says } from "./languages.js";
import { action, go, press, runOut, serve, stat, stepClock, untilCooking, wait } from "./player.js";
import { stored } from "./records.js";
import { test as base } from "./static-host.js";
import { binary, expect } from "./test.js";

class Server {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "chefdash-server-"));
  #port = "0";
  #child;

  constructor(origin) {
    this.database = ["--database", `sqlite:${this.folder}/game.sqlite`];
    this.origin = origin;
  }

  /** Starts the server. After a restart it has the same address and data. */
  async start(...more) {
    const options = ["--no-open", "--port", this.#port, "--allow-origin", this.origin, ...this.database, ...more];
    this.#child = spawn(binary, options, { stdio: ["ignore", "pipe", "inherit"] });
    let greeting = "";
    for await (const [chunk] of on(this.#child.stdout, "data")) {
      greeting += chunk;
      if (greeting.includes("Ctrl+C")) break;
    }
    [this.url, this.privateUrl] = greeting.match(/http:\S+/g);
    this.#port = new URL(this.url).port;
  }

  async kill() {
    if (this.#child.kill("SIGKILL")) await once(this.#child, "exit");
  }

  async restartWith(...options) {
    await this.kill();
    await this.start(...options);
  }

  /** Freezes the server, so that it takes connections and answers none. */
  hang = () => this.#child.kill("SIGSTOP");

  get = async (route) => (await fetch(`${this.url}api/v1/${route}`)).json();

  admin = (...words) => String(execFileSync(binary, ["admin", ...words, ...this.database], { stdio: "pipe" }));

  /** Posts to the API as the player who has this `token`, and returns the answer. */
  async post(route, body, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${this.url}api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return text && JSON.parse(text);
  }
}

/** `device()` opens the game in a new profile, on a stepped clock that starts at the server's time unless it is `live`. */
export const test = base.extend({
  server: async ({ guard, host }, use) => {
    const server = new Server(host.origin);
    await server.start();
    guard.allowOrigin(server.url);
    await use(server);
    await server.kill();
    fs.rmSync(server.folder, { recursive: true });
  },

  device: async ({ browser, server }, use) => {
    const pages = [];
    await use(async ({ url = server.url, before = () => {}, live = false, options = {} } = {}) => {
      const page = await (await browser.newContext(options)).newPage();
      pages.push(page);
      await before(page);
      if (!live) await stepClock(page, new Date());
      await page.goto(url);
      await expect(page.locator("[data-screen]")).toBeVisible();
      return page;
    });
    for (const page of pages) await page.context().close();
  },
});

/** Works like `expect.poll`, and also steps the pages' clocks, which their syncs and retries wait for. */
export const eventually = (pages, read) =>
  expect.poll(
    async () => {
      for (const page of [pages].flat()) await wait(page, 2000);
      return read();
    },
    // The polling slows down in the end, so that the pages do not keep giving up on a slow server.
    { intervals: [...Array(40).fill(100), 1000], timeout: 90_000 },
  );

/** The address that phones are given in tests. Nothing answers there. */
export const LAN_URL = "http://192.168.1.20:7420/";

/** Has the page take its server for one that is open to the local network, so that it shows QR codes. Call it before the page loads. */
export const pretendLan = (page) => page.route("**/online.json", (route) => route.fulfill({ json: { server: "./", invite: LAN_URL } }));

export const account = async (page) => (await stored(page, "online"))?.joined.at(-1);

export async function submit(page, label, text) {
  const field = page.getByRole("textbox", { name: label });
  await field.fill(text);
  await field.press("Enter");
}

export async function join(page, name) {
  await go(page, "#/online");
  await press(action(page, "join-online"));
  await press(action(page, "code-kept"));
  await expect(page.locator(".who h2")).toHaveText(/\D\d{3}\D?$/);
  if (!name) return;
  await submit(page, says("common.name", true), name);
  await expect(page.locator(".who h2")).toHaveText(name);
}

/** The link in the open dialog. */
export const link = (page) => page.locator("dialog textarea").inputValue();

/** Presses Start, serves, and runs out the round's time. Its replay is held back until the server's clock agrees. */
export async function playTimed(page, serves) {
  await press(action(page, "start"));
  await expect.poll(async () => (await account(page)).tickets.length).toBeGreaterThan(0);
  const due = Date.now() + 1000 * (await stat(page, "time"));
  const replay = "**/tickets/*/replay";
  await page.route(replay, (route) => sleep(due - Date.now()).then(() => route.continue()), { times: 1 });
  const play = async () => {
    await untilCooking(page);
    await serve(page, serves);
    await runOut(page);
  };
  await Promise.all([page.waitForResponse(replay, { timeout: 90_000 }), play()]);
}
