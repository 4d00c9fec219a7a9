// The game recovers from a host that answers wrongly once and lets the browser cache that for a year.
import { startLevelOne } from "../drivers/real-time.js";
import { kept, test, visit, visitForRelease, visitUntilWorkerRests } from "../drivers/static-host.js";
import { expect } from "../drivers/test.js";

const FOR_A_YEAR = "public, max-age=31536000, immutable";

const ANSWERS = {
  "a 404": [404, "text/plain", "Not found"],
  "the host's own page": [200, "text/html", "<!doctype html><h1>Welcome</h1>"],
};

/** Fills the browser's cache with a wrong answer for each of `urls`. From then on the host answers correctly. */
async function spoil(page, host, urls, [status, type, body]) {
  host.cacheControl = FOR_A_YEAR;
  host.intercept = (file, response) =>
    file === "/blank"
      ? response.writeHead(200, { "content-type": "text/html" }).end()
      : response.writeHead(status, { "content-type": type, "cache-control": FOR_A_YEAR }).end(body);
  await page.goto(`${host.origin}/blank`);
  const read = () => page.evaluate((all) => Promise.all(all.map(async (url) => (await fetch(url)).text())), urls);
  await read();
  host.intercept = () => false;
  expect(new Set(await read()), "the browser keeps the wrong answer").toEqual(new Set([body]));
}

async function filesOf(page, copy) {
  const folder = copy.url + copy.release;
  const { eager } = await (await page.request.get(`${folder}files.json`)).json();
  return [...eager, "files.json"].map((file) => folder + file);
}

/** Uses a file of every kind, by every means that the game has. */
async function useEverything(page, url) {
  await visit(page, url);
  await expect(page.locator("html")).not.toHaveCSS("--ink", "");
  await expect(page.locator("#sheets #tile-bun")).toBeAttached();
  expect(await page.evaluate(() => document.fonts.size)).toBe(1);
  const tour = await page.evaluate(() => window.chefdashText("tour/tacos.json"));
  expect(JSON.parse(tour).levels).not.toHaveLength(0);
  await page.evaluate(() => window.chefdashLoad("editor"));
  const rules = await page.locator("link[href*='editor.css']").evaluate((link) => link.sheet.cssRules.length);
  expect(rules).toBeGreaterThan(0);
  await startLevelOne(page);
  await expect(page.locator("img.scene").first()).toBeAttached();
  const broken = (all) => all.filter((img) => !img.naturalWidth).map((img) => img.src);
  await expect.poll(() => page.locator("img").evaluateAll(broken)).toEqual([]);
}

for (const [name, answer] of Object.entries(ANSWERS)) {
  test(`with no service worker, ${name} for every file does not stick`, async ({ page, host }) => {
    const copy = host.put("");
    await spoil(page, host, await filesOf(page, copy), answer);
    await useEverything(page, copy.url);

    host.requests = [];
    await visit(page, copy.url);
    expect(host.requests.filter((file) => file.includes("/game")), "the cache is mended").toEqual([]);
  });

  test.describe("with a service worker", () => {
    test.use({ serviceWorkers: "allow" });

    test(`${name} for every file is not kept for offline play`, async ({ page, host }) => {
      const copy = host.put("");
      const shell = ["sw.js", "manifest.webmanifest"].map((file) => copy.url + file);
      await spoil(page, host, [...(await filesOf(page, copy)), ...shell], answer);
      await visit(page, copy.url);
      await kept(page, copy.url);
      host.online = false;
      await useEverything(page, copy.url);
    });

    test(`${name} for a new release does not hold it back for good`, async ({ page, host }) => {
      host.cacheControl = FOR_A_YEAR;
      const copy = host.put("");
      await visit(page, copy.url);
      await kept(page, copy.url);
      const release = copy.upgrade("1");
      const [status, type, body] = answer;
      const headers = { "content-type": type, "cache-control": FOR_A_YEAR };
      let refused = false;
      host.intercept = (file, response) =>
        file.endsWith("game_bg.wasm") && (refused = true) && response.writeHead(status, headers).end(body);
      await visitUntilWorkerRests(page, copy.url);
      expect(refused).toBe(true);
      expect(await visit(page, copy.url)).not.toBe(release);
      host.intercept = () => false;
      await visitForRelease(page, copy);
    });
  });
}

test("a file that is really missing fails, and a picture is not asked for without end", async ({ page, host }) => {
  await visit(page, host.put("").url);
  await expect(page.evaluate(() => window.chefdashText("tour/none.json"))).rejects.toThrow("404");

  // This file downloads, but it is not a picture.
  await page.evaluate(() => {
    window.errors = 0;
    const src = `${document.documentElement.dataset.assets}tour/tacos.json`;
    document.body.append(Object.assign(new Image(), { src, onerror: () => (window.errors += 1) }));
  });
  await page.waitForFunction(() => window.errors >= 2);
  await page.evaluate(() => window.chefdashText("tour/sushi.json"));
  expect(host.requests.filter((file) => file.endsWith("tacos.json"))).toHaveLength(3);
});
