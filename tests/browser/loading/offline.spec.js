import fs from "node:fs";
import path from "node:path";
import { level, pack, paste, tourProgress } from "../drivers/packs.js";
import { NOON, action, button, go, press, stepClock, untilCooking } from "../drivers/player.js";
import { cook, finishWithThreeStars, startUntimed, winLevelOne } from "../drivers/real-time.js";
import { seedProgress } from "../drivers/saves.js";
import { kept, stopWorkerClock, test, visit, visitForRelease, visitUntilWorkerRests } from "../drivers/static-host.js";
import { expect, launchOptions } from "../drivers/test.js";

test.use({ serviceWorkers: "allow" });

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

test("after one visit, a round is won offline @smoke", async ({ page, context, host }) => {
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

test("keeping the game downloads every file but other languages' texts, and none twice", async ({ page, host }) => {
  host.cacheControl = "max-age=3600";
  const copy = host.put("");
  await visit(page, copy.url);
  await kept(page, copy.url);

  const prefix = `/${copy.release}`;
  const files = fs.readdirSync(copy.file(""), { recursive: true }).filter((name) => /\.(?!br$|gz$)\w+$/.test(name) && !/locales.(?!en\.)/.test(name));
  const asked = host.requests.filter((url) => url.startsWith(prefix));
  expect(asked.sort()).toEqual(files.map((file) => prefix + file).sort());
});

test("after one visit, the editor, a new restaurant and a friend's pack open offline", async ({ page, host }) => {
  const { url } = host.put("");
  await seedProgress(page, tourProgress(1));
  await visit(page, url);
  await kept(page, url);
  host.online = false;

  await visit(page, url);
  await go(page, "#/editor");
  await expect(button(page, "New pack")).toBeVisible();

  await visit(page, url);
  await go(page, "#/map/tour-sushi/1");
  await expect(page.locator("dialog [data-action=start]")).toBeVisible();

  await stepClock(page, NOON);
  await visit(page, url);
  await go(page, "#/packs");
  const foods = ["tortilla", "beef", "salsa"];
  await paste(page, JSON.stringify(pack({ levels: [level({ dish: "tacos", ingredients: foods, recipes: [foods] })] })));
  await press(button(page, "Play"));
  await press(page.locator("[data-level='1']"));
  await press(action(page, "start"));
  await untilCooking(page);
  await expect(page.locator("[data-tile=tortilla]")).toBeVisible();
  await expect(page.locator("#tile-tortilla")).toBeAttached();
  await expect.poll(() => page.locator("img.scene").first().evaluate((img) => img.naturalWidth)).toBeGreaterThan(0);
});

test("files kept in the background leave level 1 a connection", async ({ page, host }) => {
  host.cacheControl = "max-age=3600";
  const { url } = host.put("");
  const held = [];
  host.intercept = (file) => /tacos|sushi|pizza|pancakes|icecream|editor/.test(file) && held.push(file);
  await visit(page, url);
  await expect.poll(() => held).not.toEqual([]);
  await startUntimed(page);
  await cook(page, 1);
  expect(held).toHaveLength(1);
  expect(await canFetch(page, "art/scenes/winter.svg")).toBe(true);
});

test("a worker that players already have takes a new release, whole", async ({ page, host }) => {
  const copy = host.put("");
  fs.copyFileSync(new URL("released-worker.txt", import.meta.url), path.join(copy.dir, "sw.js"));
  await visit(page, copy.url);
  await kept(page, copy.url);
  copy.upgrade("1");
  await visitForRelease(page, copy);
  host.online = false;
  expect(await canFetch(page, "split_editor.wasm")).toBe(true);
});

for (const [fault, address, answer] of [
  ["no manifest", "/manifest.webmanifest", (response) => response.writeHead(404).end()],
  ["no page for a folder", "/", (response) => response.writeHead(403).end()],
  ["a list of files for a folder", "/", (response) => response.writeHead(200, { "content-type": "text/html" }).end("<h1>Index")],
]) {
  test(`a host with ${fault} still gives offline play and new releases`, async ({ page, host }) => {
    const copy = host.put("");
    host.intercept = (file, response) => file === address && answer(response);
    await visit(page, `${copy.url}index.html`);
    await kept(page, copy.url);
    copy.upgrade("1");
    await visitForRelease(page, copy);
    host.online = false;
    expect(await visit(page, `${copy.url}index.html`)).toBe(copy.release);
  });
}

test("a new release waits for the next visit, and spares an open round", async ({
  page,
  context,
  host,
}) => {
  const copy = host.put("");
  const old = await visit(page, copy.url);
  await kept(page, copy.url);
  await startUntimed(page);
  await cook(page, 1);

  copy.upgrade("1");
  const second = await context.newPage();
  await visitForRelease(second, copy);
  await visitUntilWorkerRests(second, copy.url);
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
  await visitUntilWorkerRests(page, copy.url);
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
  await stopWorkerClock(page, copy.url);
  await page.goto(copy.url);
  await expect(page.getByRole("heading")).toHaveText("We have moved");
});

test("with no service worker, as over plain HTTP, a round is won", async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto("./");
  await winLevelOne(page);
});

test("the icons are maskable: outside their safe zone there is only backdrop", async ({ page }) => {
  await page.goto("./");
  const { icons } = await (await page.request.get("manifest.webmanifest")).json();
  expect(icons.map((icon) => icon.purpose)).toEqual(["any maskable", "any maskable"]);
  for (const { src } of icons) {
    const strays = await page.evaluate(async (url) => {
      const icon = await createImageBitmap(await (await fetch(url)).blob());
      const size = icon.width;
      const canvas = new OffscreenCanvas(size, size).getContext("2d");
      canvas.drawImage(icon, 0, 0);
      const { data } = canvas.getImageData(0, 0, size, size);
      let count = 0;
      for (let at = 0; at < size * size; at += 1) {
        const [red, green, , alpha] = data.subarray(at * 4);
        const fromCentre = Math.hypot((at % size) + 0.5 - size / 2, Math.floor(at / size) + 0.5 - size / 2);
        const isBackdrop = alpha === 255 && red > 200 && green < 130;
        // The zone is a circle of 40%. The half pixel is for the smoothing of the ring's edge.
        if (fromCentre > size * 0.4 + 0.5 && !isBackdrop) count += 1;
      }
      return count;
    }, src);
    expect(strays, src).toBe(0);
  }
});

test("Chromium finds the game installable", async ({ playwright, guard, host }) => {
  const { url } = host.put("games/chefdash/");
  // Nothing can be installed from the headless shell, or the private windows, that other tests use.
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
