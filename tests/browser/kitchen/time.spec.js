import { action, open, phase, press, screen, stack, startLevel, stat, ticket, wait } from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

test.beforeEach(({ page }) => seedProgress(page, progress([1])));

async function expectHidden(page, name) {
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", name);
  await expect(page.locator("[data-ticket]")).toBeHidden();
  await expect(page.locator("[data-tile]").first()).toBeHidden();
}

for (const gap of [33, 1500]) {
  test(`the clock is the same with a tick every ${gap} ms`, async ({ page }) => {
    await open(page);
    await startLevel(page, 2);
    await page.evaluate((ms) => {
      const later = setTimeout;
      window.requestAnimationFrame = window.setTimeout = (tick) => later(tick, ms);
    }, gap);
    await wait(page, 10_600);
    // The last tick may be a whole gap ago. Pressing the key that says the time makes the game read the clock.
    if (gap > 100) await page.keyboard.press("p");
    expect([await phase(page), await stat(page, "time")]).toEqual(["cooking", 35]);
  });
}

const interruptions = {
  "a hidden tab": () => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },
  "lost focus": () => dispatchEvent(new Event("blur")),
};

for (const [name, interrupt] of Object.entries(interruptions)) {
  test(`${name} pauses the round, which resumes with a countdown`, async ({ page }) => {
    await open(page);
    await startLevel(page, 2);
    await wait(page, 2400);
    await page.evaluate(interrupt);
    await expectHidden(page, "paused");
    await wait(page, 60_000);
    await press(action(page, "resume"));
    await expectHidden(page, "countdown");
    await wait(page, 1600);
    expect([await phase(page), await stat(page, "time")]).toEqual(["cooking", 43]);
  });
}

test("sleep, which fires no event, is a pause from the last frame", async ({ page }) => {
  await open(page);
  await startLevel(page, 2);
  await wait(page, 2400);
  await page.clock.fastForward(600_000);
  await expectHidden(page, "paused");
  expect(await stat(page, "time")).toBe(43);
});

test("taps with equal or backward timestamps all count, in order of arrival", async ({ page }) => {
  await open(page);
  await startLevel(page, 2);
  await wait(page, 2400);
  const order = (await ticket(page)).slice(0, 3);
  await page.evaluate((ids) => {
    const stamps = [performance.now(), performance.now(), performance.now() - 2000];
    ids.forEach((id, index) => {
      const event = new PointerEvent("pointerdown", { bubbles: true });
      Object.defineProperty(event, "timeStamp", { value: stamps[index] });
      document.querySelector(`[data-tile=${id}]`).dispatchEvent(event);
    });
  }, order);
  expect([await stack(page), await stat(page, "time")]).toEqual([order, 43]);
});

test("a tap or a key that is stamped in the future counts now, and the clock runs on", async ({ page }) => {
  await open(page);
  await startLevel(page, 2);
  const [order, time] = [(await ticket(page)).slice(0, 2), await stat(page, "time")];
  await page.evaluate(([first, second]) => {
    const send = (target, event) => target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: Date.now() }));
    send(document.querySelector(`[data-tile=${first}]`), new PointerEvent("pointerdown", { bubbles: true }));
    send(window, new KeyboardEvent("keydown", { code: `Key${document.querySelector(`[data-tile=${second}] kbd`).textContent}` }));
  }, order);
  await wait(page, 2000);
  expect([await stack(page), await stat(page, "time")]).toEqual([order, time - 2]);
});

test("no script runs each frame on a menu or in a pause", async ({ page }) => {
  await open(page);
  await startLevel(page, 2);
  await page.evaluate(() => {
    for (const name of ["requestAnimationFrame", "setTimeout"]) {
      const request = window[name];
      window[name] = (...asked) => ((window.requested += 1), request(...asked));
    }
  });
  const ticksInASecond = async () => {
    await wait(page, 100);
    await page.evaluate(() => (window.requested = 0));
    await wait(page, 1000);
    return page.evaluate(() => window.requested);
  };
  expect(await ticksInASecond()).toBeGreaterThan(15);
  await press(action(page, "pause"));
  expect(await ticksInASecond()).toBe(0);
  await press(action(page, "finish"));
  expect(await ticksInASecond()).toBe(0);
});
