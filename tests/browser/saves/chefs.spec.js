import { field } from "../drivers/packs.js";
import { action, button, open, press, screen, stat, visit, wait } from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { dialog, newTab, play } from "../drivers/screens.js";
import { eventually, join, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const switcher = (page) => screen(page, "home").locator("[data-action=chefs]");
const seedAna = (page) => seedProgress(page, progress([3, 3], { name: "Ana", wallet: 900 }));

/** Runs `step`, which changes the chef, and waits for the page that it loads. */
async function untilCookingAs(page, name, step) {
  await Promise.all([page.waitForEvent("load"), step()]);
  await expect(page.locator("#title")).toHaveCount(0);
  if (name) await expect(switcher(page)).toHaveAccessibleName(new RegExp(name));
}

async function addChef(page, name) {
  await visit(page, "profile");
  await press(action(page, "chefs"));
  await field(page, "A new chef’s name").fill(name);
  await untilCookingAs(page, name, () => action(page, "add-chef").click());
}

async function switchTo(page, name) {
  await visit(page, "home");
  await press(switcher(page));
  await untilCookingAs(page, name, () => dialog(page).locator("[data-cook]", { hasText: name }).click());
}

test("a second chef has their own save and language, and two taps switch back @smoke", async ({ page }) => {
  await seedAna(page);
  await open(page);
  await expect(switcher(page)).toBeHidden();
  await addChef(page, "<b>Ben</b>");
  expect(await stat(page, "wallet")).toBe(150);
  await play(page);
  await visit(page, "settings");
  await press(button(page, "Deutsch"));
  await expect(page.locator("html")).toHaveAttribute("lang", "de");

  await switchTo(page, "Ana");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  expect(await stat(page, "wallet")).toBe(900);
  await switchTo(page, "<b>Ben</b>");
  await expect(page.locator("html")).toHaveAttribute("lang", "de");
  expect(await stat(page, "wallet")).toBe(175);
});

test("deleting a chef asks first, moves their tabs on, and can be undone", async ({ page, context }) => {
  await seedAna(page);
  await open(page);
  await addChef(page, "Ben");
  await play(page);
  const other = await newTab(context);
  await switchTo(other, "Ana");
  await press(switcher(other));
  await press(button(other, "Delete Ben"));
  await wait(other, 400);
  await untilCookingAs(page, "", () => dialog(other).locator(".danger").click());
  await visit(page, "home");
  await expect(switcher(page)).toBeHidden();
  expect(await stat(page, "wallet")).toBe(900);

  await wait(other, 400);
  await press(action(other, "restore-chef"));
  await switchTo(page, "Ben");
  expect(await stat(page, "wallet")).toBe(175);
});

test("two chefs in two tabs each sync to their own player, and get nothing of the other's", async ({ device, server }) => {
  const ana = await device({ before: seedAna });
  await join(ana, "Ana");
  const ben = await ana.context().newPage();
  await ben.goto(server.url);
  await addChef(ben, "Ben");
  await join(ben, "Ben");
  for (const [page, orders] of [[ana, 1], [ben, 2]]) {
    await page.bringToFront();
    await visit(page, "home");
    await play(page, { orders, pace: 250 });
    await visit(page, "online");
  }
  await ana.reload();
  for (const [page, name, wallet] of [[ana, "Ana", 925], [ben, "Ben", 225]]) {
    await page.bringToFront();
    await expect(page.locator(".who h2")).toHaveText(name);
    await wait(page, 400);
    await press(action(page, "pair"));
    const code = await dialog(page).locator("[data-code]").getAttribute("data-code");
    const laptop = await device({ url: `${server.url}#/online/pair/${code}` });
    await laptop.locator("form [type=submit]").click();
    await eventually([page, laptop], () => stat(laptop, "wallet")).toBe(wallet);
    expect(await stat(page, "wallet")).toBe(wallet);
  }
});
