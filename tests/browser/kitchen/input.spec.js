import { keyOf, plugInPad } from "../drivers/keys-and-pad.js";
import {
  action, go, open, phase, press, screen, serve, stack, startLevel, stat, tap, ticket, tiles, untilCooking, untilResults,
  wait,
} from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { MOTION, SOUND, expect, test } from "../drivers/test.js";

test.use({ ...SOUND, ...MOTION });

const tile = (page, id) => page.locator(`[data-tile=${id}]`);

async function levelTwo(page) {
  await seedProgress(page, progress([1]));
  await open(page);
  await startLevel(page, 2);
}

test("one touch or click is one tap, made on the way down @both @smoke", async ({ page }) => {
  await levelTwo(page);
  await tap(page, "bun");
  expect([await stack(page), await phase(page)]).toEqual([["bun"], "cooking"]);
  await tile(page, (await ticket(page))[1]).hover();
  await page.mouse.down();
  expect(await stack(page)).toHaveLength(2);
  await wait(page, 1500);
  await page.mouse.up();
  expect(await stack(page)).toHaveLength(2);
});

test("a click with no pointer behind it taps, and the focus survives the shuffle", async ({ page }) => {
  await levelTwo(page);
  const order = await ticket(page);
  await tile(page, "bun").evaluate((button) => button.click());
  await tile(page, order[1]).focus();
  const place = (await tiles(page)).indexOf(order[1]);
  await page.keyboard.press("Enter");
  expect(await stack(page)).toEqual(order.slice(0, 2));
  await expect(page.locator("[data-tile]").nth(place)).toBeFocused();
});

test("a screen reader's press and the click after it are one tap", async ({ page }) => {
  await levelTwo(page);
  await tile(page, "bun").evaluate((button) => {
    for (const type of ["pointerdown", "pointerup"]) button.dispatchEvent(new PointerEvent(type, { bubbles: true }));
    button.click();
  });
  expect([await stack(page), await phase(page)]).toEqual([["bun"], "cooking"]);
});

test("with Act on release, a press that ends off the grid is over @desktop", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await open(page);
  await press(page.getByRole("button", { name: "Assists" }));
  await press(page.getByRole("switch", { name: "Act on release" }));
  await startLevel(page, 2);
  for (const [from, to] of [[tile(page, "bun"), page.locator(".ticket")], [page.locator(".ticket"), tile(page, "bun")]]) {
    await from.hover();
    await page.mouse.down();
    await to.hover();
    await page.mouse.up();
  }
  expect(await stack(page)).toEqual([]);
  await tap(page, "bun");
  expect(await stack(page)).toEqual(["bun"]);
});

test("double taps, long presses and drags on the grid neither zoom, scroll nor select", async ({ page }) => {
  await levelTwo(page);
  const cdp = await page.context().newCDPSession(page);
  const { x, y } = await page.locator(".grid").boundingBox();
  const spot = { x: x + 40, y: y + 40, gestureSourceType: "touch" };
  await cdp.send("Input.synthesizeTapGesture", { ...spot, tapCount: 2 });
  await cdp.send("Input.synthesizeTapGesture", { ...spot, duration: 800 });
  await cdp.send("Input.synthesizeScrollGesture", { ...spot, yDistance: -200 });
  expect(await page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection())])).toEqual([1, 0, ""]);
  const menu = (button) => button.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
  expect(await tile(page, "bun").evaluate(menu)).toBe(false);
  await expect(tile(page, "bun")).toHaveCSS("touch-action", "none");
  await expect(page.locator("body")).toHaveCSS("touch-action", "auto");
});

test("the results ignore input for their first 800 ms", async ({ page }) => {
  await levelTwo(page);
  await press(action(page, "pause"));
  await press(action(page, "finish"));
  await expect(screen(page, "results")).toBeVisible();
  await wait(page, 780);
  await action(page, "retry").tap({ force: true });
  await page.keyboard.press("Enter");
  await page.keyboard.press("Backspace");
  await expect(screen(page, "results")).toBeVisible();
  await wait(page, 30);
  await page.keyboard.press("Backspace");
  await expect(screen(page, "kitchen")).toBeVisible();
});

test("Back pauses a round, and Back again leaves it in hand", async ({ page }) => {
  await levelTwo(page);
  await serve(page);
  await page.evaluate(() => history.back());
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  await expect(page).toHaveURL(/#\/kitchen$/);
  await page.evaluate(() => history.back());
  await expect(page.locator(".notice")).toContainText("Green Diner, 1 order");
  expect((await stored(page, "progress")).wallet).toBe(175);
});

test("a held key is one tap, and a shortcut is none @desktop", async ({ page }) => {
  await levelTwo(page);
  const key = `Key${await keyOf(page, "bun")}`;
  for (const modifier of ["ctrlKey", "altKey", "metaKey"]) {
    const kept = await page.evaluate(
      (init) => dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })),
      { code: key, [modifier]: true },
    );
    expect(kept, "the browser keeps its shortcut").toBe(true);
  }
  expect(await stack(page)).toEqual([]);
  for (let repeat = 0; repeat < 4; repeat += 1) await page.keyboard.down(key);
  expect([await stack(page), await phase(page)]).toEqual([["bun"], "cooking"]);
});

test("keys go by position, and tiles show the player's own letters @desktop", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"], ["KeyW", "z"], ["KeyA", "q"]]);
  });
  await levelTwo(page);
  const caps = page.locator("[data-tile] kbd");
  await expect(caps.first(), "a desktop shows the keys before one is pressed").toBeVisible();
  const third = (await tiles(page))[2];
  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyE", key: "у" })));
  expect(await stack(page)).toEqual([third]);
  await expect(caps).toHaveText(["A", "Z", "У", "Q", "S"]);
  await expect(caps.first()).toBeVisible();
});

test("a round is won, paused and retried by keyboard alone @desktop", async ({ page }) => {
  await open(page);
  await page.keyboard.press("Enter");
  await untilCooking(page);
  for (let order = 0; order < 3; order += 1) {
    for (const id of await ticket(page)) await page.keyboard.press(`Key${await keyOf(page, id)}`);
    await wait(page, 832);
  }
  await page.keyboard.press("Escape");
  await expect(action(page, "resume")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await untilResults(page);
  expect(await stat(page, "stars")).toBe(3);
  await page.keyboard.press("Enter");
  await untilCooking(page);
  await page.keyboard.press(`Key${await keyOf(page, "bun")}`);
  await page.keyboard.press("Backspace");
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "countdown");
});

test("a round is won, and the menus are walked, by gamepad alone @desktop", async ({ page }) => {
  await open(page);
  const push = await plugInPad(page);
  await push("A");
  await untilCooking(page);
  await expect(page.locator("[data-tile] kbd")).toHaveText(["X", "Y", "B"]);
  for (let order = 0; order < 3; order += 1) {
    for (const id of await ticket(page)) await push(await keyOf(page, id));
    await wait(page, 832);
  }
  await push("Start", "↓", "↓", "A");
  await untilResults(page);
  expect(await stat(page, "stars")).toBe(3);

  await push("B");
  await expect(screen(page, "map")).toBeVisible();
  await push("A");
  await expect(page.getByRole("dialog", { name: "Green Diner" })).toBeVisible();
  await push("←", "A");
  await expect(page.getByRole("dialog", { name: "Assists" })).toBeVisible();
  await push("↓", "→", "→");
  expect((await stored(page, "settings")).assists.clock_pct).toBe(200);
  await push("B", "B", "RB");
  await expect(screen(page, "shop")).toBeVisible();
  await push("↓", "A");
  expect((await stored(page, "progress")).stock).toEqual([1, 0, 0]);
  await push("B");
  await expect(screen(page, "home")).toBeVisible();
});

test("a pad with no standard mapping reaches every tile and Pause, and can be rebound @desktop", async ({ page }) => {
  await seedProgress(page, progress(Array(19).fill(1)));
  await open(page);
  await page.evaluate(() => {
    window.pad = { mapping: "", buttons: Array.from({ length: 10 }, () => ({ pressed: false })), axes: Array(10).fill(0) };
    navigator.getGamepads = () => [window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const push = async (name) => {
    const hat = { "↑": -1, "→": -3 / 7, "↓": 1 / 7, "←": 5 / 7 }[name];
    for (const down of [true, false]) {
      await page.evaluate(([index, way, pressed]) => {
        if (way === undefined) window.pad.buttons[index].pressed = pressed;
        else window.pad.axes[9] = pressed ? way : 9 / 7;
      }, [name - 1, hat, down]);
      await wait(page, 34);
    }
  };
  await push("↓");
  await startLevel(page, 20);
  await push("7");
  await expect(page.locator("[data-tile] kbd")).toHaveText(["3", "4", "2", "1", "←", "↑", "→", "↓"]);
  for (let order = 0; order < 3; order += 1) {
    for (const id of await ticket(page)) await push(await keyOf(page, id));
    await wait(page, 832);
  }
  await push("10");
  expect([await phase(page), await stat(page, "orders")]).toEqual(["paused", 3]);

  await go(page, "#/settings");
  const pause = page.getByRole("button", { name: /^Pause/ });
  await pause.focus();
  await push("1");
  await push("8");
  await expect(pause.locator("small")).toHaveText(/8$/);
  await startLevel(page, 1);
  await push("8");
  expect(await phase(page)).toBe("paused");
});

test("the pad's B does not leave a paused round by the hidden tab bar @desktop", async ({ page }) => {
  await levelTwo(page);
  const push = await plugInPad(page);
  await push("Start", "B");
  await wait(page, 100);
  await expect(page).toHaveURL(/#\/kitchen$/);
  expect(await phase(page)).toBe("paused");
});

test("a round is won from the announcements alone @desktop", async ({ page }) => {
  const said = async () => (await page.locator("#announcer").textContent()).trim();
  await seedProgress(page, progress([1]));
  await open(page, "#/map/2");
  await expect(action(page, "start")).toBeFocused();
  await page.keyboard.press("Enter");
  await untilCooking(page);
  expect(await said()).toMatch(/^Order: .+, with bun, .+\. bun, [A-Z]$/);

  await page.keyboard.press((await said()).endsWith("Q") ? "KeyW" : "KeyQ");
  expect(await said()).toMatch(/^Mistake.*3\ss lost/);
  await wait(page, 832);
  expect(await said()).toMatch(/^Start again from the bun\. bun, [A-Z]$/);
  await page.keyboard.press("KeyP");
  expect(await said()).toMatch(/^4[12] seconds left\. 0 orders served/);
  await page.keyboard.press("KeyO");
  expect(await said()).toMatch(/^Order: /);

  for (let step = 0; step < 40 && !(await said()).includes("Three stars!"); step += 1) {
    const key = (await said()).match(/, ([A-Z])$/)?.[1];
    await (key ? page.keyboard.press(`Key${key}`) : wait(page, 832));
  }
  expect(await said()).toMatch(/^Perfect! 100 coins\. Three stars!/);
  await wait(page, ((await stat(page, "time")) - 10) * 1000 + 20);
  await expect(page.locator("#mentioner")).toHaveText("10 seconds");
  await wait(page, 10_700);
  await expect(page.locator("#mentioner")).toContainText("3 stars, 4 orders");
});
