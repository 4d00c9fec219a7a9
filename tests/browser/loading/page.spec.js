import fs from "node:fs";
import path from "node:path";
import { axeViolations } from "../drivers/audit.js";
import { LANGUAGES } from "../drivers/languages.js";
import { NOON, action, finishEarly, go, open, screen, serve, stat, stepClock, visit, wait } from "../drivers/player.js";
import { winLevelOne } from "../drivers/real-time.js";
import { expectUnsaved } from "../drivers/records.js";
import { start } from "../drivers/screens.js";
import { test } from "../drivers/static-host.js";
import { MOTION, SOUND, expect } from "../drivers/test.js";

test.use({ ...SOUND, ...MOTION });

const FIRST_LOAD_LIMIT = 152_000;
/** On the benchmark's slow link, any more would not arrive within two seconds of level 1's start. */
const MENUS_LIMIT = 365_000;
const STARTUP_FILES = [
  "game_bg.wasm",
  "game.js",
  "game.css",
  "locales/en.txt",
  "art/icons.svg",
  "art/burger.svg",
];
/** Level 1 does not wait for these files, but they count towards the first load. */
const FONT_AND_PEOPLE = ["fonts/display.woff2", "art/regulars.svg", "art/chefs.svg"];

const home = (page) => page.locator("[data-screen=home]");
const trouble = (page) => page.locator("[data-trouble]").getByRole("alert");

/** Holds back the release's files until the function that it gives is called. */
async function holdDownloads(page, files = "**/a/*/**") {
  const asked = [];
  let release;
  const released = new Promise((done) => (release = done));
  await page.route(files, async (route) => {
    asked.push(route.request().url().replace(/.*\/a\/\w+\//, ""));
    await released;
    await route.continue();
  });
  return { asked, release };
}

/** Has Play pressed as soon as the title exists, which is before the game has loaded. */
function pressPlayAtOnce(page) {
  return page.addInitScript(() => addEventListener("DOMContentLoaded", () => document.querySelector("[data-action=start]").click()));
}

test("level 1 is won on the served page @smoke", async ({ page }) => {
  await page.goto("./");
  await winLevelOne(page);
});

test("an export plays under a sub-path, and asks for nothing outside it", async ({ page, host }) => {
  await page.goto(host.put("games/chefdash/").url);
  await winLevelOne(page);
  expect(host.requests.filter((url) => !url.startsWith("/games/chefdash/"))).toEqual([]);
});

/** Lists the files of a cold visit in this language until level 1 takes taps, largest first. */
async function firstLoad(browser, locale) {
  const page = await (await browser.newContext({ locale })).newPage();
  const devtools = await page.context().newCDPSession(page);
  const files = new Map();
  devtools.on("Network.requestWillBeSent", ({ requestId, request }) =>
    files.set(requestId, { name: new URL(request.url).pathname.replace(/^\/a\/\w+\//, "") }),
  );
  devtools.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
    files.get(requestId).bytes = encodedDataLength;
  });
  await devtools.send("Network.enable");

  // The clock stands still, so the menus' turn to start never comes.
  await stepClock(page, NOON);
  await pressPlayAtOnce(page);
  await page.goto("./");
  await expect(page.locator("[data-phase=cooking] [data-tile]").first()).toBeVisible();
  const arrived = () => [...files.values()].filter((file) => file.bytes);
  await expect.poll(() => arrived().map((file) => file.name)).toEqual(expect.arrayContaining(FONT_AND_PEOPLE));
  await expect.poll(() => [...files.values()].filter((file) => file.bytes === undefined)).toEqual([]);
  await page.context().close();
  // The menus' code is asked for as the game starts, but level 1 does not use it.
  const ofLevelOne = arrived().filter((file) => !/^(chunk|split)_/.test(file.name));
  return ofLevelOne.sort((a, b) => b.bytes - a.bytes);
}

test("the first load stays within its limit in every language, and has no other's texts @smoke", async ({ browser }, info) => {
  let report = "";
  for (const locale of LANGUAGES) {
    const files = await firstLoad(browser, locale);
    const [names, total] = [files.map((file) => file.name), files.reduce((sum, file) => sum + file.bytes, 0)];
    const lines = files.map(({ name, bytes }) => `${String(bytes).padStart(8)}  ${name}\n`).join("");
    report = `${locale === "en" ? lines : ""}${report}First load in ${locale}: ${total} bytes until level 1 can be played (limit ${FIRST_LOAD_LIMIT})\n`;
    expect(names).toEqual(expect.arrayContaining([...STARTUP_FILES, ...FONT_AND_PEOPLE].map((name) => name.replace("/en.", `/${locale}.`))));
    expect(names.filter((name) => name.startsWith("locales/"))).toEqual([`locales/${locale}.txt`]);
    expect.soft(total, `${locale}\n${lines}`).toBeLessThanOrEqual(FIRST_LOAD_LIMIT);
  }
  fs.mkdirSync(info.project.outputDir, { recursive: true });
  fs.writeFileSync(path.join(info.project.outputDir, "first-load.txt"), report);
});

test("the menus stay within their limit, and open before the code for rounds has come", async ({ page }) => {
  await holdDownloads(page, "**/split_rounds.wasm");
  await page.goto("./");
  await expect(home(page)).toBeVisible();
  await go(page, "#/shop");
  await expect(page.locator("[data-buy=oven]")).toBeVisible();
  // A download's shared chunks are asked for just before its own file.
  const menuFiles = await page.evaluate(() => {
    const files = performance.getEntriesByType("resource");
    const code = files.find(({ name }) => name.endsWith("split_menus.wasm"));
    const isOfMenus = ({ name, startTime }) => /menus/.test(name) || (/chunk_/.test(name) && startTime <= code.startTime);
    return files.filter(isOfMenus).map(({ name, transferSize }) => ({ name, transferSize }));
  });
  const total = menuFiles.reduce((sum, file) => sum + file.transferSize, 0);
  expect(menuFiles.filter(({ name }) => name.includes("chunk_"))).toHaveLength(1);
  expect(total, JSON.stringify(menuFiles)).toBeLessThanOrEqual(MENUS_LIMIT);
});

test("the title shows, and every download starts, before any file arrives", async ({ page }) => {
  const { asked } = await holdDownloads(page);
  await page.goto("./", { waitUntil: "commit" });
  await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint").length);
  await expect(page.locator("#title [data-action=start]")).toBeVisible();
  await expect.poll(() => asked).toEqual(expect.arrayContaining(STARTUP_FILES));
});

test("Play pressed before the game has loaded starts level 1 when it has", async ({ page }) => {
  const { release } = await holdDownloads(page);
  await page.goto("./", { waitUntil: "commit" });
  await page.locator("#title [data-action=start]").tap();
  await expect(page.locator("#title")).toHaveAttribute("data-pressed");
  release();
  await expect(page.locator("[data-screen=kitchen]")).toBeVisible();
  await expect(page.locator("#title")).toHaveCount(0);
});

test("the display font is in use, and a browser that refuses it still plays", async ({ page }) => {
  const loaded = () => page.evaluate(() => [...document.fonts].map((font) => font.family.replaceAll('"', "")));
  await page.goto("./");
  await expect(home(page)).toBeVisible();
  await expect.poll(loaded).toEqual(["ChefDash Display"]);
  await page.addInitScript(() => (FontFace.prototype.load = () => Promise.reject(new Error("refused"))));
  await page.reload();
  await winLevelOne(page);
  expect(await loaded()).toEqual([]);
});

test("no sprite sheet uses what a hidden element cannot lend", () => {
  const art = new URL("../../../crates/web/art/", import.meta.url);
  const sheets = fs
    .readdirSync(art)
    .filter((name) => name.endsWith(".svg"))
    .map((name) => [name, fs.readFileSync(new URL(name, art), "utf8")])
    .filter(([, markup]) => markup.includes("<symbol"));
  expect(sheets.map(([name]) => name)).toContain("burger.svg");
  expect(sheets.filter(([, markup]) => markup.includes("url(")).map(([name]) => name)).toEqual([]);
});

// Today's save keeps its language under `title`, and a save of format 1 under `settings`.
for (const [languages, saved, expected] of [
  [["es-MX"], null, "es"],
  [["it-IT", "ES", "en"], null, "es"],
  [["et-EE"], null, "en"],
  [["es-MX"], ["title", "en"], "en"],
  [["es-MX"], ["settings", '{"language":"en"}'], "en"],
  [["en-US"], ["settings", '{"language":"es"}'], "es"],
  [["es-MX"], ["settings", '{"language":null}'], "es"],
  [["es-MX"], ["settings", '{"langu'], "es"],
]) {
  test(`the title is in ${expected} for ${languages} with ${saved?.join(" ") ?? "nothing"} stored`, async ({ page }) => {
    await page.addInitScript(
      ([value, entry]) => {
        Object.defineProperty(navigator, "languages", { value });
        if (entry) localStorage[`chefdash.${entry[0]}`] = entry[1];
      },
      [languages, saved],
    );
    await holdDownloads(page);
    await page.goto("./", { waitUntil: "commit" });
    await expect(page.locator("#title [data-action=start]")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", expected);
  });
}

test.describe("never a blank page", () => {
  test.describe("with JavaScript off", () => {
    test.use({ javaScriptEnabled: false });

    test("it says so in every language, in place of a dead Play button", async ({ page }) => {
      await page.goto("./");
      await expect(page.locator("noscript p [lang]")).toHaveCount(LANGUAGES.length);
      for (const tag of LANGUAGES) await expect(page.locator(`noscript p [lang=${tag}]`)).toBeInViewport();
      await expect(page.locator("noscript a")).toBeInViewport();
      await expect(page.locator("#title")).toBeHidden();
    });
  });

  for (const [locale, words, button] of [
    ["en-GB", "needs WebAssembly", "Reload"],
    ["es-PE", "necesita WebAssembly", "Recargar"],
  ]) {
    test(`with WebAssembly off, it says so in ${locale}`, async ({ browser }) => {
      const page = await (await browser.newContext({ locale })).newPage();
      await page.addInitScript(() => delete window.WebAssembly);
      await page.goto("./");
      await expect(trouble(page)).toContainText(words);
      await expect(page.getByRole("button", { name: button })).toBeFocused();
      expect(await axeViolations(page)).toEqual([]);
    });
  }

  for (const file of STARTUP_FILES) {
    test(`when ${file} fails to download, Reload is the way on`, async ({ page }) => {
      await page.route(`**/${file}`, (route) => route.abort());
      await page.goto("./");
      await expect(trouble(page)).toContainText("did not load");
      await page.unrouteAll();
      await page.getByRole("button", { name: "Reload" }).tap();
      await expect(home(page)).toBeVisible();
    });
  }

  for (const [fault, file, answer] of [
    ["is missing", "art/icons.svg", { status: 404, body: "" }],
    ["is a host's own page", "art/icons.svg", { contentType: "text/html", body: "<p>Hello" }],
    ["is cut short", "game_bg.wasm", { contentType: "application/wasm", body: "\0asm" }],
  ]) {
    test(`when ${file} ${fault}, it says the game did not load`, async ({ page }) => {
      await page.route(`**/${file}`, (route) => route.fulfill(answer));
      await page.goto("./");
      await expect(trouble(page)).toContainText("did not load");
    });
  }

  const crashes = {
    "a panic": () => dispatchEvent(new Event("chefdash:crash")),
    "a trap in a handler": () => void setTimeout(window.trap),
    "a trap in a promise": () => void Promise.resolve().then(window.trap),
  };
  for (const [cause, crash] of Object.entries(crashes)) {
    test(`after ${cause}, the keyboard reloads the game`, async ({ page, guard }) => {
      guard.allowFault(/the game crashed|unreachable/);
      await page.goto("./");
      await expect(home(page)).toBeVisible();
      await page.evaluate(() => {
        // (module (func (export "f") unreachable))
        const hex = "0061736d0100000001040160000003020100070501016600000a05010300000b";
        const bytes = new Uint8Array(hex.match(/../g).map((pair) => parseInt(pair, 16)));
        window.trap = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f;
      });
      await page.evaluate(crash);
      await expect(trouble(page)).toContainText("Something went wrong");
      await page.keyboard.press("Enter");
      await expect(home(page)).toBeVisible();
    });
  }
});

test("a new player plays level 1 without the menus, and nothing is lost when they come late", async ({ page, guard }) => {
  guard.allowFault(/Failed to|did not download/);
  await page.route(/menus/, (route) => route.abort());
  await stepClock(page, NOON);
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("data-saving");
  await expectUnsaved(page, true);
  await start(page);
  await serve(page, { orders: 2 });
  await expect.poll(() => wait(page, 1000).then(() => page.locator("#toast").textContent())).toContain("not saved yet");
  await page.unrouteAll();
  // The download is tried again on a timer.
  await expect.poll(() => wait(page, 1000).then(() => page.locator("link[href*='menus.css']").count())).toBe(1);
  await expect(page.locator("html")).not.toHaveAttribute("data-saving");
  await expectUnsaved(page, false);
  await serve(page);
  await finishEarly(page);
  await page.reload();
  await expect(page.locator("[data-level='1']")).toHaveAttribute("data-stars", "3");
});

test("a menu that cannot be downloaded says so, and can be tried again", async ({ page, guard }) => {
  guard.allowFault(/Failed to|did not download/);
  await page.route(/menus/, (route) => route.abort());
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("data-saving");
  await go(page, "#/shop");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("[data-buy=oven]")).toBeVisible();
});

test("a round waits for the kitchen's extras, and says so if they cannot be downloaded", async ({ page, guard }) => {
  guard.allowFault(/Failed to|did not download/);
  await page.route("**/split_rounds.wasm", (route) => route.abort());
  await page.goto("./");
  await home(page).locator("[data-action=start]").tap();
  await expect(page.locator("#toast")).toContainText("could not be downloaded");
  await expect(home(page)).toBeVisible();
  await page.unrouteAll();
  await home(page).locator("[data-action=start]").tap();
  await expect(page.locator("[data-screen=kitchen]")).toBeVisible();
});

test("a first round is saved even if its results cannot be downloaded, and they can be tried again", async ({ page, guard, host }) => {
  guard.allowFault(/Failed to|did not download/);
  await page.route("**/split_rounds.wasm", (route) => route.abort());
  await stepClock(page, NOON);
  await pressPlayAtOnce(page);
  // This host has no server. With one, the online code would try the download again by itself.
  await page.goto(host.put("game/").url);
  await expect(page.locator("[data-phase=cooking] [data-tile]").first()).toBeVisible();
  await serve(page, { orders: 3 });
  await wait(page, (await stat(page, "time")) * 1000 + 700);
  await expect(page.getByRole("alert").filter({ hasText: "could not be downloaded" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Results" })).toBeVisible();
  await expectUnsaved(page, false);
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("[data-screen=results]")).toBeVisible();
  await go(page, "#/map");
  await page.reload();
  await expect(page.locator("[data-level='1']")).toHaveAttribute("data-stars", "3");
});

test("two taps on a start button, while the round's art downloads, ask their question once", async ({ page }) => {
  await open(page, "#/rush");
  await start(page);
  await serve(page);
  const { release } = await holdDownloads(page, "**/art/attacks.svg");
  await page.reload();
  await expect(screen(page, "rush")).toBeVisible();
  await visit(page, "truck");
  await action(page, "start").dblclick();
  release();
  await expect(page.getByRole("dialog", { name: "End your paused round?" })).toBeVisible();
  await wait(page, 1000);
  await expect(page.locator("dialog[open]")).toHaveCount(1);
});
