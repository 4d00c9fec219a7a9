import fs from "node:fs";
import path from "node:path";
import { cook, finishWithThreeStars, startLevelOne, winLevelOne } from "./first-round.js";
import { expect } from "./fixtures.js";
import { test } from "./static-host.js";

test.use({ serviceWorkers: "allow" });

const [USED, UNUSED] = ["art/sushi.svg", "art/pizza.svg"];

/** Opens the game, and gives the release that runs. */
async function visit(page, url) {
  await page.goto(url);
  await expect(page.locator("[data-screen=home]")).toBeVisible();
  return page.locator("html").getAttribute("data-assets");
}

/** A worker takes charge only once it has the release whole. */
function kept(page, url) {
  return page.waitForFunction(
    (script) => navigator.serviceWorker.controller?.scriptURL === script,
    `${url}sw.js`,
  );
}

/** Whether the running game can have a file of its own release. */
function canFetch(page, file) {
  return page.evaluate(async (name) => {
    const response = await fetch(document.documentElement.dataset.assets + name).catch(() => null);
    return Boolean(response?.ok && (await response.blob()).size);
  }, file);
}

function isCached(page, url) {
  return page.evaluate(async (address) => Boolean(await caches.match(address)), url);
}

/** On a machine too busy to download a release in the time a visit waits, it takes two visits. */
async function visitForRelease(page, copy) {
  if ((await visit(page, copy.url)) === copy.release) return;
  const keptPage = () => page.evaluate(async (url) => (await caches.match(url)).text(), copy.url);
  await expect.poll(keptPage).toContain(copy.release);
  expect(await visit(page, copy.url)).toBe(copy.release);
}

test("after one visit, a round is won offline", async ({ page, context, host }) => {
  const { url } = host.put("games/chefdash/");
  await visit(page, url);
  await kept(page, url);
  await page.close();

  host.online = false;
  const later = await context.newPage();
  await later.goto(`${url}index.html?from=home-screen`);
  await winLevelOne(later);
});

test("a server that never answers does not hold up the kept game", async ({ page, host }) => {
  const { url } = host.put("");
  await visit(page, url);
  await kept(page, url);
  host.stalled = true;
  await visit(page, url);
});

test("keeping the game downloads nothing twice, and nothing lazy", async ({ page, host }) => {
  host.cacheControl = "max-age=3600";
  const copy = host.put("");
  await visit(page, copy.url);
  await kept(page, copy.url);

  const { eager, lazy } = JSON.parse(fs.readFileSync(copy.file("files.json"), "utf8"));
  expect(lazy).toContain(UNUSED);
  const prefix = `/${copy.release}`;
  const asked = host.requests.filter((url) => url.startsWith(prefix));
  expect(asked.sort()).toEqual([...eager, "files.json"].map((file) => prefix + file).sort());
});

test("a lazy file is kept once used, and comes with the next release", async ({ page, host }) => {
  const copy = host.put("");
  await visit(page, copy.url);
  await kept(page, copy.url);
  expect(await canFetch(page, USED)).toBe(true);
  await expect.poll(() => isCached(page, copy.url + copy.release + USED)).toBe(true);

  copy.upgrade("1");
  await visitForRelease(page, copy);
  host.online = false;
  expect(await canFetch(page, USED)).toBe(true);
  expect(await canFetch(page, UNUSED)).toBe(false);
});

test("a lazy file used before the worker took charge is kept too", async ({ page, host }) => {
  const copy = host.put("");
  const file = copy.url + copy.release + USED;
  await page.addInitScript((url) => void fetch(url).then((response) => response.blob()), file);
  await visit(page, copy.url);
  await expect.poll(() => isCached(page, file)).toBe(true);
});

test("a new release waits for the next visit, and spares an open round", async ({
  page,
  context,
  host,
}) => {
  const copy = host.put("");
  const old = await visit(page, copy.url);
  await kept(page, copy.url);
  await startLevelOne(page);
  await cook(page, 1);

  copy.upgrade("1");
  const second = await context.newPage();
  await visitForRelease(second, copy);
  await second.close();

  await finishWithThreeStars(page);
  await expect(page.locator("html")).toHaveAttribute("data-assets", old);
  expect(await canFetch(page, "art/icons.svg")).toBe(true);
});

test("a tab that closes before its turn does not drop another tab's release", async ({ page, context, host }) => {
  const copy = host.put("");
  await visit(page, copy.url);
  await kept(page, copy.url);
  copy.upgrade("1");
  const second = await context.newPage();
  await visitForRelease(second, copy);

  const lock = `chefdash ${copy.url}`;
  await page.evaluate(
    (name) => new Promise((held) => navigator.locks.request(name, () => new Promise((free) => held(void (window.free = free))))),
    lock,
  );
  await visit(second, copy.url);
  await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).pending.length)).toBeGreaterThan(0);
  await second.close();
  await page.evaluate((name) => Promise.all([navigator.locks.request(name, () => {}), window.free()]), lock);
  expect(await canFetch(page, "art/icons.svg")).toBe(true);
});

test("an old release is dropped once no tab runs it", async ({ page, host }) => {
  const copy = host.put("");
  const old = await visit(page, copy.url);
  await kept(page, copy.url);
  expect(await isCached(page, `${copy.url}${old}game.js`)).toBe(true);

  copy.upgrade("1");
  await visitForRelease(page, copy);
  await expect.poll(() => isCached(page, `${copy.url}${old}game.js`)).toBe(false);
  host.online = false;
  expect(await visit(page, copy.url)).toBe(copy.release);
});

test("a release that is not all there yet is not used until it is", async ({ page, host }) => {
  const copy = host.put("");
  const old = await visit(page, copy.url);
  await kept(page, copy.url);

  copy.upgrade("1");
  const late = copy.file("art/app-icon-512.png");
  fs.renameSync(late, `${late}.part`);
  expect(await visit(page, copy.url)).toBe(old);

  fs.renameSync(`${late}.part`, late);
  await visitForRelease(page, copy);
});

test("two copies on one origin keep apart", async ({ page, host }) => {
  const [outer, inner] = [host.put(""), host.put("beta/")];
  for (const { url } of [outer, inner]) {
    await visit(page, url);
    await kept(page, url);
  }
  outer.upgrade("1");
  await visitForRelease(page, outer);
  await expect.poll(() => isCached(page, `${outer.url}${inner.release}game.js`)).toBe(false);

  host.online = false;
  expect(await visit(page, inner.url)).toBe(inner.release);
  expect(await visit(page, outer.url)).toBe(outer.release);
});

test("a site that replaces the game at its address is seen", async ({ page, host }) => {
  const copy = host.put("");
  await visit(page, copy.url);
  await kept(page, copy.url);
  fs.writeFileSync(path.join(copy.dir, "index.html"), "<h1>We have moved</h1>");
  await page.goto(copy.url);
  await expect(page.getByRole("heading")).toHaveText("We have moved");
});

test("with no service worker, as over plain HTTP, a round is won", async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto("./");
  await winLevelOne(page);
});

test("Chromium finds the game installable", async ({ playwright, launchOptions, guard, host }) => {
  const { url } = host.put("games/chefdash/");
  // Nothing can be installed from the private windows that other tests use.
  const profile = await playwright.chromium.launchPersistentContext("", launchOptions);
  try {
    await guard.watch(profile);
    const page = await profile.newPage();
    await visit(page, url);
    const devtools = await profile.newCDPSession(page);
    const { manifest, errors } = await devtools.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    expect(manifest).toMatchObject({ name: "ChefDash", startUrl: url, scope: url });
    const verdict = await devtools.send("Page.getInstallabilityErrors");
    expect(verdict.installabilityErrors).toEqual([]);
  } finally {
    await profile.close();
  }
});
