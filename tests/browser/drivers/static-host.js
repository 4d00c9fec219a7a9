// A plain file server, like those that an export is put on. It compresses nothing, and sends none of
// the game's headers.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { binary, expect, test as base } from "./test.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

const sha256 = (text) => createHash("sha256").update(text).digest("base64");
const styleOf = (page) => /<style>(.*?)<\/style>/s.exec(page)[1];

class StaticHost {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "chefdash-site-"));
  /** By default the HTTP cache keeps nothing, so only the service worker can stand in for this host. */
  cacheControl = "no-store";
  /** While false, every connection is cut. */
  online = true;
  /** While true, no request is answered. */
  stalled = false;
  /** Sees each request first, as `(path, response, query)`, and takes it over by giving a truthy value. */
  intercept = () => false;
  /** The headers that are sent with every file. */
  headers = {};
  requests = [];
  #server = http.createServer((request, response) => this.#answer(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
    fs.rmSync(this.root, { recursive: true });
  }

  #answer(request, response) {
    if (!this.online) return request.socket.destroy();
    if (this.stalled) return;
    const { pathname, search } = new URL(request.url, this.origin);
    this.requests.push(pathname);
    if (this.intercept(pathname, response, search)) return;
    const file = path.join(this.root, pathname.replace(/\/$/, "/index.html"));
    fs.readFile(file, (error, bytes) => {
      if (error) return response.writeHead(404).end();
      response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
      response.setHeader("cache-control", this.cacheControl);
      response.writeHead(200, this.headers).end(bytes);
    });
  }

  /** Exports the game to a path such as `games/chefdash/`. */
  put(subPath, ...options) {
    const dir = path.join(this.root, subPath);
    execFileSync(binary, ["export", dir, ...options]);
    return new Copy(dir, `${this.origin}/${subPath}`);
  }
}

class Copy {
  constructor(dir, url) {
    Object.assign(this, { dir, url });
  }

  get #page() {
    return fs.readFileSync(path.join(this.dir, "index.html"), "utf8");
  }

  /** The folder of its release, such as `a/0123456789ab/`. */
  get release() {
    return /data-assets="([^"]+)"/.exec(this.#page)[1];
  }

  /** Where a file of the release is on disk. */
  file(name) {
    return path.join(this.dir, this.release, name);
  }

  /** Replaces the release with the same files under a new name. The old folder is gone. */
  upgrade(digit) {
    const [page, before, after] = [this.#page, this.release, `a/${digit.repeat(12)}/`];
    const rename = (text) => text.replaceAll(before, after);
    fs.renameSync(path.join(this.dir, before), path.join(this.dir, after));
    const manifest = path.join(this.dir, "manifest.webmanifest");
    fs.writeFileSync(manifest, rename(fs.readFileSync(manifest, "utf8")));
    const [was, is] = [page, rename(page)].map((html) => sha256(styleOf(html)));
    fs.writeFileSync(path.join(this.dir, "index.html"), rename(page).replace(was, is));
    return after;
  }
}

async function host({ guard }, use) {
  const server = new StaticHost();
  await server.start();
  guard.allowOrigin(server.origin);
  await use(server);
  server.stop();
}

/** Keeps `window.unanswered`, the number of the page's fetches that have no answer yet. */
function countFetches() {
  const { fetch } = window;
  window.unanswered = 0;
  window.fetch = (...request) => {
    window.unanswered += 1;
    return fetch(...request).finally(() => (window.unanswered -= 1));
  };
}

async function context({ context }, use) {
  await context.addInitScript(countFetches);
  await use(context);
}

/** `otherHost` has another origin. */
export const test = base.extend({ context, host, otherHost: host });

/** Opens the game, and gives the release that runs. */
export async function visit(page, url) {
  await page.goto(url);
  await expect(page.locator("[data-screen=home]")).toBeVisible();
  return page.locator("html").getAttribute("data-assets");
}

/**
 * Waits until the worker is in charge, which it is only once it has all of the release, and the
 * page's fetches are answered. Styles, pictures and `online.json` may still go to the host.
 */
export function kept(page, url) {
  return page.waitForFunction(
    (script) => navigator.serviceWorker.controller?.scriptURL === script && !window.unanswered,
    `${url}sw.js`,
  );
}

const workerOf = (page, url) => page.context().serviceWorkers().find((worker) => worker.url() === `${url}sw.js`);

/**
 * Once the game is `kept`, stops the timer that starts it when the host is slow, so a visit waits for
 * the host. Gives a function that lists the delays the worker has asked for since.
 */
export async function stopWorkerClock(page, url) {
  const worker = workerOf(page, url);
  await worker.evaluate(() => {
    self.delays = [];
    self.setTimeout = (_, ms) => self.delays.push(ms);
  });
  return () => worker.evaluate(() => self.delays);
}

/** Checks that one visit brings the release that the host has now. */
export async function visitForRelease(page, copy) {
  const delays = await stopWorkerClock(page, copy.url);
  expect(await visit(page, copy.url)).toBe(copy.release);
  expect(await delays(), "the time that a visit gives the host").toEqual([2000]);
}

/**
 * Visits, and waits until the worker has looked at the host and swept its caches. Gives the worker's
 * messages, which from now on reach no page.
 */
export async function visitUntilWorkerRests(page, url) {
  const worker = workerOf(page, url);
  await worker.evaluate(() => {
    const isListening = Boolean(self.heard);
    self.heard = { messages: [], work: [] };
    if (isListening) return;
    const { prototype } = self.ExtendableEvent;
    const { waitUntil } = prototype;
    self.Client.prototype.postMessage = (message) => self.heard.messages.push(message);
    prototype.waitUntil = function (task) {
      const { heard } = self;
      // Only the new page's message counts, and it comes once its visit is under way.
      heard.tab ||= this.resultingClientId;
      if (heard.tab && this.source?.id === heard.tab) heard.work.push(task);
      waitUntil.call(this, task);
    };
  });
  await visit(page, url);
  await expect.poll(() => worker.evaluate(() => self.heard.work.length)).toBeGreaterThan(0);
  return worker.evaluate(() => Promise.all(self.heard.work).then(() => self.heard.messages));
}
