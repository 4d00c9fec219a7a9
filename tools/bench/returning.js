// Times a visit by a player who has 10,000 rounds saved, and whose browser has kept the game.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { sleep } from "../stage.js";
import { SLOWDOWN, ms, percentile } from "./figure.js";
import { LINK, timePlay } from "./load.js";

const VISITS = 15;
/** The first visit has stored the save and the game after this time. */
const SETTLE_MS = 8000;

/**
 * Passes each request on to `url` after the slow link's latency. Chromium's own emulation will not
 * do here, because it leaves out what a service worker asks for.
 * @param {string} url
 */
async function delayed(url) {
  const server = createServer(async (asked, answer) => {
    await sleep(LINK.latency);
    const options = { path: asked.url, method: asked.method, headers: asked.headers };
    asked.pipe(request(url, options, (got) => got.pipe(answer.writeHead(got.statusCode ?? 502, got.headers))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, stop: () => server.close().closeAllConnections() };
}

/**
 * Makes a first visit, and returns a function that times another.
 * @param {import("./figure.js").Bench} bench
 * @param {string} url
 * @param {string} ready The selector of what takes taps.
 * @param {[string, string][]} save The keys and texts of a format 1 save, which the game takes in on the first visit.
 */
async function visitOnce(bench, url, ready, save) {
  const { page, cdp } = await bench.newTab();
  const seed = await page.addInitScript((parts) => parts.forEach(([key, text]) => localStorage.setItem(key, text)), save);
  await page.goto(url);
  await page.locator(ready).first().waitFor();
  await seed.dispose();
  await sleep(SETTLE_MS);
  await page.addInitScript(timePlay, { selector: ready, pressesPlay: false });
  async function timeVisit() {
    await page.goto("about:blank");
    await sleep(500);
    await cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    await page.goto(url, { waitUntil: "commit" });
    /** @type {[number, number]} */
    const [, took] = await page.evaluate("timings");
    await cdp.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    return took;
  }
  return { timeVisit, close: () => page.context().close() };
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function returning(bench) {
  const veteran = JSON.parse(readFileSync(String(process.env.CHEFDASH_VETERAN), "utf8"));
  const hosts = [await delayed(bench.game), await delayed(bench.baseline)];
  const visitors = [
    await visitOnce(bench, hosts[0].url, "[data-screen=home] [data-action=start]", veteran),
    await visitOnce(bench, hosts[1].url, "button", []),
  ];
  /** @type {number[][]} */
  const times = [[], []];
  for (let turn = 0; turn < VISITS; turn += 1) {
    for (const [index, visitor] of visitors.entries()) times[index].push(await visitor.timeVisit());
  }
  for (const visitor of visitors) await visitor.close();
  for (const host of hosts) host.stop();
  const [game, baseline] = times.map((samples) => percentile(samples, 50));
  return [{
    name: "Return visit with 10,000 rounds: Home takes taps",
    game: ms(game),
    baseline: ms(baseline),
    goal: "1.5 × baseline",
    holds: game <= 1.5 * baseline,
  }];
}
