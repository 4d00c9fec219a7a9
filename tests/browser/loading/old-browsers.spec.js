// Tests the oldest browsers that can play, and those before them, as far as Chromium can stand in for them.
import fs from "node:fs";
import { Linter } from "eslint";
import { tourProgress } from "../drivers/packs.js";
import { go, open, startLevel } from "../drivers/player.js";
import { startLevelOne } from "../drivers/real-time.js";
import { seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

const read = (file) => fs.readFileSync(new URL(`../../../${file}`, import.meta.url), "utf8");

const lacking = (word) => {
  const { supports } = CSS;
  CSS.supports = (...parts) => !parts.join().includes(word) && supports(...parts);
  const match = matchMedia;
  window.matchMedia = (query) => match(query.includes(word) ? "not all" : query);
  delete Element.prototype.replaceChildren;
  delete Element.prototype.role;
};

for (const [name, word, locale, words] of [
  ["Chrome 107", "dvh", "en-US", "too old"],
  ["Firefox 120", ":has(", "es-MX", "demasiado antiguo"],
  ["Safari 16.3", ">=", "en-US", "too old"],
]) {
  test(`${name} is told in ${locale} of the versions that the README states`, async ({ browser }) => {
    const page = await (await browser.newContext({ locale })).newPage();
    await page.addInitScript(lacking, word);
    await page.goto("./");
    const message = page.getByRole("alert");
    await expect(message).toContainText(words);
    const versions = (text) => /Safari\D+([\d.]+), Chrome\D+(\d+)\D+Firefox (\d+)/.exec(text).slice(1);
    expect(versions(await message.textContent())).toEqual(versions(read("README.md")));
    await expect(page.locator("#title, [data-screen]")).toHaveCount(0);
  });
}

test("the boot script is ES2017 with import(), as written and as served", async ({ request }) => {
  const served = /<script>(.*?)<\/script>/s.exec(await (await request.get("./")).text())[1];
  for (const script of [read("crates/web/page/boot.js"), served]) {
    const languageOptions = { ecmaVersion: 2017, sourceType: "script" };
    expect(new Linter().verify(script.replaceAll("import(", "load("), { languageOptions })).toEqual([]);
  }
});

test("no style sheet nests its rules", async ({ page }) => {
  await page.goto("./");
  await startLevelOne(page);
  await page.evaluate(() => Promise.all(["menus", "editor", "online", "lists"].map(window.chefdashLoad)));
  const nested = await page.evaluate(() => {
    const find = (rule) =>
      rule instanceof CSSStyleRule && rule.cssRules.length ? [rule.selectorText] : [...(rule.cssRules ?? [])].flatMap(find);
    return [...document.styleSheets].map(find);
  });
  expect(nested).toEqual(Array(6).fill([]));
});

/** The sources of a built sheet, in the builder's order. */
function sourceOf(sheet) {
  const all = fs.readdirSync(new URL("../../../crates/web/src", import.meta.url), { recursive: true });
  const sheetOf = (file) =>
    file.startsWith("screens/editor/") ? "editor" : /^(ui\/fields|widgets\/menu|kitchen\/extras|screens|shell)/.test(file) ? "menus" : "game";
  const files = all.filter((file) => file.endsWith(".css") && sheetOf(file) === sheet).sort();
  const layers = ["theme/", "ui/", "widgets/", "kitchen/", "screens/", "shell/"];
  const ordered = layers.flatMap((layer) => files.filter((file) => file.startsWith(layer)));
  return ordered.map((file) => read(`crates/web/src/${file}`).replaceAll("{{assets}}", "")).join("\n");
}

/** Swaps the built sheets for their sources and back, and lists what that moves or changes. */
function differences(sources) {
  const LOOKS = ["display", "visibility", "opacity", "color", "background-color", "font-size", "font-weight",
    "transform", "translate", "rotate", "scale", "width", "height", "z-index"];
  const look = () => {
    for (const animation of document.getAnimations()) animation.cancel();
    return [...document.querySelectorAll("body *:not(#sheets *)")].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const styles = [null, "::before", "::after"].map((part) => getComputedStyle(element, part));
      const values = [x, y, width, height, ...styles.flatMap((style) => LOOKS.map((name) => style.getPropertyValue(name)))];
      return [`${element.tagName}.${element.classList}`, values.join(" ")];
    });
  };
  const built = look();
  const links = [...document.styleSheets].filter((sheet) => sheet.href);
  document.adoptedStyleSheets = links.map((link) => {
    link.disabled = true;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(sources[/(\w+)\.css/.exec(link.href)[1]]);
    return sheet;
  });
  const written = look();
  document.adoptedStyleSheets = [];
  for (const link of links) link.disabled = false;
  // The builder rounds numbers to six digits.
  const NUMBER = /-?[\d.]+(?:e-?\d+)?/g;
  const isSame = (a, b) => {
    const numbers = b.match(NUMBER);
    return a.replace(NUMBER, "") === b.replace(NUMBER, "") && a.match(NUMBER).every((n, i) => Math.abs(n - numbers[i]) < 0.05);
  };
  return built.flatMap(([name, now], i) => (isSame(now, written[i][1]) ? [] : [{ name, now, written: written[i][1] }]));
}

// lightningcss is known to fold `translate`, `rotate` and `scale` into a rule's `transform`.
test("the built sheets lay out every screen as their sources do", async ({ page }) => {
  test.slow();
  const sources = { game: sourceOf("game"), menus: sourceOf("menus"), editor: sourceOf("editor") };
  const compare = async (name) => {
    for (const [width, height] of [[320, 568], [844, 390], [1280, 800]]) {
      await page.setViewportSize({ width, height });
      expect.soft((await page.evaluate(differences, sources)).slice(0, 3), `${name} at ${width}`).toEqual([]);
    }
  };
  await seedProgress(page, tourProgress(1));
  await open(page);
  await compare("home");
  const plain = ["shop", "profile", "settings", "daily", "rush", "replays", "tour", "packs"];
  const signs = { map: "[data-level]", "map/5": "dialog", editor: ".buffet" };
  for (const route of [...plain, ...Object.keys(signs)]) {
    await go(page, `#/${route}`);
    await expect(page.locator(signs[route] ?? `[data-screen=${route}]`).first()).toBeVisible();
    await compare(route);
  }
  await startLevel(page, 5);
  await compare("kitchen");
});
