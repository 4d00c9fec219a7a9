import { action, finishEarly, open, press, serve, startLevel, stat, tap, visit, wait } from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { play, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const NO_NOTCH = { top: 0, bottom: 0, left: 0, right: 0 };
const SCREENS = [
  [320, 568], [568, 320], [360, 640], [667, 375], [768, 1024], [1024, 600], [1280, 800], [2560, 1440], [1440, 2560],
  [390, 844, { top: 47, bottom: 34 }],
  [844, 390, { left: 47, right: 47, bottom: 21 }],
];

/** Runs in the page, and lists what is outside the safe area, overlaps something else, or is too small to hit. */
function faults([selector, notch]) {
  const parts = [...document.querySelectorAll(selector)].map((part) => ({
    name: part.dataset.tile ?? part.dataset.action ?? part.className,
    button: part.matches("button"),
    box: part.getBoundingClientRect(),
  }));
  const found = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push("the page scrolls");
  for (const [index, { name, button, box }] of parts.entries()) {
    const margins = [box.left - notch.left, box.top - notch.top, innerWidth - notch.right - box.right, innerHeight - notch.bottom - box.bottom];
    if (Math.min(...margins) < -0.5) found.push(`${name} is cut off`);
    if (button && Math.min(box.width, box.height) < 43.5) found.push(`${name} is too small`);
    for (const other of parts.slice(index + 1)) {
      const wide = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const tall = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (wide > 0.5 && tall > 0.5) found.push(`${name} overlaps ${other.name}`);
    }
  }
  return parts.length ? found : ["nothing is on show"];
}

async function onEveryScreen(page, selector) {
  const cdp = await page.context().newCDPSession(page);
  for (const [width, height, insets] of SCREENS) {
    const notch = { ...NO_NOTCH, ...insets };
    await page.setViewportSize({ width, height });
    await cdp.send("Emulation.setSafeAreaInsetsOverride", { insets: notch });
    expect.soft(await page.evaluate(faults, [selector, notch]), `${width}×${height}`).toEqual([]);
  }
}

const KITCHEN = ".dials > *, .hud:not([data-fight]) .journey, .boss-bar, .bubble, .dish, .ticket, [data-tile]";

test.use({ locale: "es" });

for (const [name, level, pack] of [["three tiles", 1], ["eight tiles", 20], ["a boss with a spoiled tile", 8, "tour-sushi"]]) {
  test(`the kitchen with ${name} fits every screen @desktop`, async ({ page }) => {
    const save = progress(Array(20).fill(3));
    const passed = (packId) => [1, 2, 3, 4, 5, 6, 7, 8].map((id) => ({ ...save.records[0], pack: packId, level: id }));
    save.records.push(...passed("tour-tacos"), ...passed("tour-sushi"));
    await seedProgress(page, save);
    await open(page);
    await page.evaluate(() => document.documentElement.toggleAttribute("data-labels", true));
    await startLevel(page, level, pack);
    await tap(page, pack ? "rice" : "bun");
    await wait(page, 100);
    await onEveryScreen(page, KITCHEN);
    await press(action(page, "pause"));
    await onEveryScreen(page, ".curtain button");
  });
}

test("an offer of perks fits every screen @desktop", async ({ page }) => {
  await open(page, "#/rush");
  await start(page);
  await serve(page, { orders: 5 });
  await expect(page.locator("[data-perk]")).toHaveCount(3);
  // Whatever was drawn, each card gets the wordiest perk's texts.
  await page.locator("[data-perk]").evaluateAll((cards, texts) => {
    for (const card of cards) {
      for (const [index, line] of card.querySelectorAll("b, .hint").entries()) line.lastChild.textContent = texts[index];
    }
  }, ["Red de Seguridad", "Los errores no quitan tiempo", "Tiempo por pedido −15%"]);
  await onEveryScreen(page, ".offer > *");
});

test("Start and Retry are in sight on a phone held sideways", async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await open(page);
  for (const mode of ["daily", "rush"]) {
    await visit(page, mode);
    await expect(action(page, "start")).toBeInViewport({ ratio: 1 });
    await play(page);
    await expect(action(page, "retry")).toBeInViewport({ ratio: 1 });
  }
});

test("nothing widens a phone's page as it flies in", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.setViewportSize({ width: 320, height: 568 });
  await seedProgress(page, progress([3]));
  await page.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { animation-play-state: paused !important }");
    document.adoptedStyleSheets = [sheet];
  });
  const widest = () =>
    page.evaluate(() => {
      const widths = [0, 0.25, 0.5, 0.75].map((part) => {
        for (const animation of document.getAnimations()) {
          const { delay, duration } = animation.effect.getTiming();
          animation.currentTime = delay + part * duration;
        }
        return document.documentElement.scrollWidth;
      });
      return Math.max(...widths);
    });
  await open(page);
  for (const name of ["shop", "settings", "together", "map", "home"]) {
    await visit(page, name);
    expect(await widest(), name).toBe(320);
  }
  await startLevel(page, 1);
  await serve(page, { orders: 4 });
  await finishEarly(page);
  expect(await stat(page, "stars")).toBe(3);
  expect(await widest(), "results").toBe(320);
});
