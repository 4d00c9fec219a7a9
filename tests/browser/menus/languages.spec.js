import { LANGUAGES, TEXTS } from "../drivers/languages.js";
import { tourProgress, untilCached } from "../drivers/packs.js";
import { button, finishEarly, go, open, press, stat, visit, wait } from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { start } from "../drivers/screens.js";
import { account, join, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const textsIn = (urls) => urls.map((url) => /locales\/([\w-]+)/.exec(url)?.[1]).filter(Boolean);

for (const [locale, tag] of [["pt-BR", "pt"], ["fr-CA", "fr"], ["de-AT", "de"], ["ja-JP", "ja"], ["zh-Hans-CN", "zh"]]) {
  test.describe(`a browser set to ${locale}`, () => {
    test.use({ locale });

    test("gets the game, the Tour, a made-up name and the manifest in its language", async ({ device, server }) => {
      const { common, house_packs: packs, made_up: names, page: title } = TEXTS[tag];
      const page = await device({ before: (opened) => seedProgress(opened, tourProgress(6)) });
      await expect(page.locator("html")).toHaveAttribute("lang", tag);
      await expect(page.locator("[data-action=start]")).toContainText(common.play);
      const manifest = await page.request.get(server.url + (await page.locator("[rel=manifest]").getAttribute("href")));
      expect(await manifest.json()).toMatchObject({ lang: tag, description: title.tagline, start_url: "./" });
      await go(page, "#/map/tour-icecream/1");
      await expect(page.locator("dialog h2").first()).toHaveText(packs["Brain Freeze"]);
      await go(page, "#/gallery");
      await expect(page.locator("main")).toContainText(packs["Night Shift"]);
      await join(page);
      const { name } = await account(page);
      expect(names.foods.split(" ").some((food) => name.includes(food)), name).toBe(true);
    });
  });
}

test.describe("a browser set to es-ES", () => {
  test.use({ locale: "es-ES" });

  test("gets the Daily's month in its language", async ({ page }) => {
    await open(page, "#/daily");
    await expect(page.locator(".pager")).toHaveText("junio de 2026");
  });
});

test.describe("with a regional language in the game", () => {
  // The test changes the page's script, which its policy would refuse.
  test.use({ bypassCSP: true });

  test("the title is in it for browsers of that region and for players who chose it, and for no others", async ({ page, baseURL }) => {
    const html = await (await page.request.get("./")).text();
    const withRegion = html.replace(/(\\?")de(\\?":\{)/, "$1zh-TW$2");
    expect(withRegion).not.toBe(html);
    await page.route(baseURL, (route) => route.fulfill({ contentType: "text/html; charset=utf-8", body: withRegion }));
    await page.route("**/a/*/**", () => {});
    for (const [asked, chosen, expected] of [["zh-TW", "", "zh-TW"], ["zh-Hant-TW", "", "zh-TW"], ["zh-CN", "", "zh"], ["en", "zh-TW", "zh-TW"]]) {
      await page.addInitScript(([tag, setting]) => {
        Object.defineProperty(navigator, "languages", { value: [tag], configurable: true });
        localStorage["chefdash.title"] = setting;
      }, [asked, chosen]);
      const texts = page.waitForRequest(/locales\/[\w-]+\.txt/);
      await page.goto("./", { waitUntil: "commit" });
      expect((await texts).url()).toContain(`locales/${expected}.txt`);
    }
  });
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("a round is won from the announcements alone @desktop", async ({ page }) => {
    await open(page);
    await start(page);
    let heard = "";
    while (!heard.includes(TEXTS.ja.kitchen_counter.target)) {
      const text = await page.locator("#announcer").textContent();
      heard += text;
      const key = /、([A-Z])[.\s]*$/.exec(text)?.[1];
      await (key ? page.keyboard.press(`Key${key}`) : wait(page, 208));
    }
    expect(heard).not.toMatch(/[a-z]|ミス/);
    await finishEarly(page);
    expect(await stat(page, "stars")).toBe(3);
  });

  test("a heading that the display font has no letters for is bold", async ({ page }) => {
    await open(page, "#/settings");
    await expect(page.locator("h1")).toHaveText(TEXTS.ja.title.settings);
    await expect(page.locator("h1")).toHaveCSS("font-weight", "700");
  });

  test.describe("with the game kept for offline play", () => {
    test.use({ serviceWorkers: "allow" });

    test("only the languages that have been spoken are downloaded, and each works offline", async ({ page, host }) => {
      await page.goto(`${host.put("game/").url}#/settings`);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await untilCached(page, ["locales/ja.txt", "locales/ja.menus.txt"]);
      expect(new Set(textsIn(host.requests))).toEqual(new Set(["ja"]));
      await expect(page.locator(".choice [lang]")).toHaveCount(LANGUAGES.length);
      await press(button(page, "Deutsch"));
      await untilCached(page, ["locales/de.txt", "locales/de.menus.txt"]);
      host.online = false;
      await page.reload();
      await expect(page.locator("h1")).toHaveText(TEXTS.de.title.settings);
      expect(new Set(textsIn(host.requests))).toEqual(new Set(["ja", "de"]));
    });
  });
});

test.describe("a browser set to de-DE", () => {
  test.use({ locale: "de-DE" });

  test("groups the digits of every number that is read, and of no page hook", async ({ page }) => {
    await seedProgress(page, progress([], { wallet: 1532 }));
    await open(page, "#/shop");
    await expect(page.locator("main")).toContainText("1.532");
    for (const name of ["shop", "profile", "home", "truck", "map"]) {
      await visit(page, name);
      expect(await page.locator("body").innerText(), name).not.toMatch(/\d{4}/);
      await expect(page.locator("[data-value*='.']")).toHaveCount(0);
    }
  });
});
