import {
  action, finishEarly, makeMistake, open, press, serve, startLevel, stat, tap, ticket, untilCooking, wait,
} from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { MOTION, SOUND, expect, test } from "../drivers/test.js";

test.use({ ...SOUND, ...MOTION });

function countSounds() {
  window.contexts = [];
  window.notes = 0;
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      window.contexts.push(this);
    }
    createOscillator() {
      window.notes += 1;
      return super.createOscillator();
    }
  };
}

test("audio starts when a touch ends, and again after an interruption", async ({ page }) => {
  await page.addInitScript(countSounds);
  await open(page);
  const cdp = await page.context().newCDPSession(page);
  const states = () => page.evaluate(() => window.contexts.map((context) => context.state));
  await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 190, y: 300 }] });
  expect(await states()).toEqual([]);
  await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(states).toEqual(["running"]);
  await page.evaluate(() => window.contexts[0].suspend());
  await page.keyboard.press("KeyM");
  await expect.poll(states).toEqual(["running"]);
});

test("a round sounds until it is muted", async ({ page }) => {
  await page.addInitScript(countSounds);
  await open(page);
  await press(action(page, "start"));
  await untilCooking(page);
  await expect.poll(() => page.evaluate(() => window.contexts[0]?.state)).toBe("running");
  const notesOfAServe = async () => {
    await page.evaluate(() => (window.notes = 0));
    await serve(page);
    return page.evaluate(() => window.notes);
  };
  expect(await notesOfAServe()).toBeGreaterThan(3);
  await press(action(page, "pause"));
  await press(page.getByRole("button", { name: "Mute" }));
  await press(action(page, "resume"));
  await untilCooking(page);
  expect(await notesOfAServe()).toBe(0);
});

test("a mistake buzzes longer than a tap, and a browser with no vibration plays on", async ({ page }) => {
  await open(page);
  await page.evaluate(() => (navigator.vibrate = (ms) => (window.buzzes ??= []).push(ms)));
  await press(action(page, "start"));
  await untilCooking(page);
  await tap(page, "bun");
  await makeMistake(page);
  const [layer, mistake] = await page.evaluate(() => window.buzzes);
  expect(mistake).toBeGreaterThan(layer);
  await page.evaluate(() => (navigator.vibrate = undefined));
  await serve(page);
  expect(await stat(page, "orders")).toBe(1);
});

test("nothing moves once the system asks for reduced motion", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await open(page);
  await startLevel(page, 2);
  await wait(page, 36_000);
  const moving = () => page.evaluate(() => document.getAnimations().length);
  const alarm = () =>
    page.evaluate(() => [
      getComputedStyle(document.querySelector(".clock")).rotate,
      getComputedStyle(document.querySelector(".room"), "::after").opacity,
    ]);
  /** Whether the clock rocks, and whether the room's glow changes, over one second. */
  async function throbs() {
    const before = await alarm();
    await wait(page, 1000);
    return (await alarm()).map((now, index) => now !== before[index]);
  }
  const finishOrder = async () => {
    for (const id of await ticket(page)) await tap(page, id);
    await expect(page.locator(".flash")).toBeVisible();
  };

  expect(await throbs()).toEqual([true, true]);
  await finishOrder();
  expect(await moving()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(moving).toBe(0);
  expect(await throbs()).toEqual([false, false]);
  await finishOrder();
  expect(await moving()).toBe(0);
});

test("the game plays on after the browser translates the page", async ({ page }) => {
  const translate = () => {
    const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) text.replaceWith(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
  };
  await open(page);
  await page.evaluate(translate);
  await press(action(page, "start"));
  await untilCooking(page);
  await page.evaluate(translate);
  await serve(page, { orders: 2 });
  await expect(page.locator("[data-stat=orders]")).toHaveText("2");
  await finishEarly(page);
  await page.evaluate(translate);
  await press(action(page, "next"));
  await untilCooking(page);
  await expect(page.locator("[data-stat=orders]")).toHaveText("0");
});
