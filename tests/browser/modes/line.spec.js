import { cookByEar } from "../drivers/keys-and-pad.js";
import { drafts, enter, level, pack, tourProgress } from "../drivers/packs.js";
import { action, open, phase, press, serve, startLevel, stat, tap, ticket, untilCooking, wait } from "../drivers/player.js";
import { seedLibrary, seedProgress } from "../drivers/saves.js";
import { setAssists } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const LINE = level({
  recipes: [["bun", "patty"], ["bun", "cheese", "cheese"]],
  target: 9,
  time_s: 60,
  twists: { line: { seats: 2, patience_ms: 6000 } },
});
const seats = (page) =>
  page.locator(".line > li").evaluateAll((all) => all.map((seat) => ({
    layers: [...seat.querySelectorAll("[data-layer]")].map((layer) => layer.dataset.layer),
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

test("the lesson shows the two real choices, and a walkout marks the one who left", async ({ page }) => {
  await enter(page, LINE);
  const choices = await page.locator("[data-choice]").evaluateAll((all) => all.map((one) => one.dataset.choice));
  expect(choices).toEqual((await seats(page)).map(({ layers }) => layers[1]));
  const faces = () => page.locator(".waiting-guest use").evaluateAll((all) => all.map((one) => one.getAttribute("href").split("-")[1]));
  const before = await faces();
  expect(before).toHaveLength(2);
  while (!(await page.locator(".leaver").count())) await wait(page, 200);
  const after = await faces();
  const left = await page.locator(".leaver").evaluateAll((all) => all.map((one) => one.dataset.guest));
  expect(left).toEqual(before.filter((guest) => !after.includes(guest)));
  await expect(page.locator(".line")).not.toContainText("Walked out!");
});

test("a Line level is won from the announcements alone, with no clock @desktop", async ({ page }) => {
  await seedProgress(page, tourProgress(6));
  await open(page);
  await setAssists(page, { clock: 7 });
  await startLevel(page, 3, "tour-noodles");
  expect(await cookByEar(page, "over")).toMatch(/Tip \d+\..*, [A-Z]; or /);
  expect([await phase(page), await stat(page, "orders")]).toEqual(["over", 10]);
});

test("the editor has the Line and the fight, and names a mix that is refused", async ({ page }) => {
  await seedLibrary(page, drafts(pack()));
  await open(page, "#/editor/d1/1");
  const twist = (name) => page.getByRole("switch", { name });
  for (const name of [/^The line/, /^Boss fight/, /^Memory/]) await twist(name).check();
  await expect(page.locator(".fault").first()).toContainText("“The line” and “Memory” cannot be mixed");
  await twist(/^Memory/).uncheck();
  await press(action(page, "try"));
  await untilCooking(page);
  await expect(page.locator("[data-seats='2'][data-attack=fire]")).toBeVisible();
});
