import { audit } from "./audit.js";
import { expect, test } from "./fixtures.js";
import { cookByEar } from "./hands.js";
import { setAssists, watchToEnd } from "./modes.js";
import { drafts, enter, level, pack, traveller } from "./pack-maker.js";
import {
  action, finishEarly, open, phase, press, seed, serve, stack, startLevel, stat, tap, ticket, untilCooking, wait,
} from "./player.js";

const LINE = level({
  recipes: [["bun", "patty"], ["bun", "cheese", "cheese"]],
  target: 9,
  time_s: 60,
  twists: { line: { seats: 2, patience_ms: 6000 } },
});
const seats = (page) =>
  page.locator(".line > li").evaluateAll((all) => all.map((seat) => ({
    layers: [...seat.querySelectorAll("[data-layer]")].map((own) => own.dataset.layer),
    dim: seat.hasAttribute("data-dim"),
  })));

test("the taps choose the ticket, the other dims, and data-ticket stays on one", async ({ page }) => {
  await enter(page, LINE);
  const [older, newer] = await seats(page);
  await tap(page, "bun");
  expect(await ticket(page)).toEqual(older.layers);
  await tap(page, newer.layers[1]);
  expect((await seats(page)).map(({ dim }) => dim)).toEqual([true, false]);
  await expect(page.locator("[data-ticket]")).toHaveCount(1);
  expect(await ticket(page)).toEqual(newer.layers);
  await serve(page);
  expect(await stat(page, "coins")).toBe(25 + newer.layers.length * (newer.layers.length + 1));
  expect(await ticket(page)).toEqual(older.layers);
});

test("a walkout clears its stack with no mistake, and the round is watched to the same end", async ({ page }) => {
  await enter(page, LINE);
  await serve(page);
  const long = (await seats(page)).find(({ layers }) => layers.length === 3);
  for (const id of long.layers.slice(0, 2)) await tap(page, id);
  while ((await stack(page)).length) await wait(page, 400);
  await untilCooking(page);
  expect(await stat(page, "combo")).toBe(1);
  await serve(page);
  await finishEarly(page);
  const coins = await stat(page, "coins");
  await press(action(page, "watch"));
  await watchToEnd(page);
  expect([await stat(page, "orders"), await stat(page, "coins")]).toEqual([2, coins]);
});

test("a Line level is won from the announcements alone, with no clock @desktop", async ({ page }) => {
  await seed(page, "progress", traveller(6));
  await open(page);
  await setAssists(page, { clock: 7 });
  await startLevel(page, 3, "tour-noodles");
  await audit(page, "the line");
  expect(await cookByEar(page, "over")).toMatch(/Tip \d+\..*, [A-Z]; or /);
  expect([await phase(page), await stat(page, "orders")]).toEqual(["over", 10]);
});

test("the editor has the Line and the fight, and names a mix that is refused", async ({ page }) => {
  await seed(page, "packs", drafts(pack()));
  await open(page, "#/editor/d1/1");
  const twist = (name) => page.getByRole("switch", { name });
  for (const name of [/^The line/, /^Boss fight/, /^Memory/]) await twist(name).check();
  await expect(page.locator(".fault").first()).toContainText("“The line” and “Memory” cannot be mixed");
  await twist(/^Memory/).uncheck();
  await press(action(page, "try"));
  await untilCooking(page);
  await expect(page.locator("[data-seats='2'][data-attack=fire]")).toBeVisible();
});
