import { button, finishEarly, makeMistake, open, press, screen, serve, startLevel, visit } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

const field = (page) => page.getByRole("textbox", { name: "Name" });
const shown = (page) => page.locator(".nameplate h2");
const figure = (page, name) => page.locator(".figure").filter({ hasText: name }).locator("b");
const item = (page, name) => page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });

test("a name is saved by Enter, by leaving the field and by its button @both", async ({ page }) => {
  await open(page, "#/profile");
  await expect(shown(page)).toHaveText("Rookie Chef");
  const ways = {
    Ana: () => field(page).press("Enter"),
    Bo: () => press(page.getByRole("heading", { name: "Profile" })),
    Cy: () => press(button(page, "Save")),
  };
  for (const [name, save] of Object.entries(ways)) {
    await field(page).fill(name);
    await save();
    await page.reload();
    await expect(shown(page)).toHaveText(name);
  }
});

test("emoji, right-to-left text and markup stay text, and a long name is refused whole", async ({ page }) => {
  await open(page, "#/profile");
  const cook = "👩🏽‍🍳";
  for (const name of ["<img src=x><b>{0}</b>", "שלום طاهٍ", "W".repeat(120), cook.repeat(8)]) {
    await field(page).fill(name);
    await field(page).press("Enter");
    await expect(shown(page)).toHaveText(name);
    await expect(shown(page).locator("bdi *")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  await field(page).fill(cook.repeat(9));
  await field(page).press("Enter");
  await expect(page.getByRole("alert")).toHaveText("That name is too long.");
  await expect(field(page)).toHaveValue(cook.repeat(9));
  expect((await stored(page, "progress")).name).toBe(cook.repeat(8));
});

test("Enter while composing does not submit the name @desktop", async ({ page, context }) => {
  await open(page, "#/profile");
  await field(page).fill("");
  const input = await context.newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "すし", selectionStart: 2, selectionEnd: 2 });
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await input.send("Input.insertText", { text: "寿司" });
  // Safari ends the composition first, and then sends its Enter with this code.
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  expect(await stored(page, "progress")).toBeNull();
  await page.keyboard.press("Enter");
  await expect(shown(page)).toHaveText("寿司");
});

test("a name and an avatar can be picked with buttons alone", async ({ page }) => {
  await open(page, "#/profile");
  await press(button(page, "Surprise me"));
  await press(button(page, "Chef 6"));
  await page.reload();
  const { name } = await stored(page, "progress");
  expect(name).toMatch(/^\w+ \w+$/);
  await expect(field(page)).toHaveValue(name);
  await expect(button(page, "Chef 6")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator('.nameplate use[href="#avatar-5"]')).toBeAttached();
});

test("a round adds to the totals, and its trophies and full cards are news once", async ({ page }) => {
  const loyalty = [9, ...Array(11).fill(0)];
  await seedProgress(page, progress([1], { loyalty }));
  await open(page, "#/profile");
  await expect(item(page, "Rosa")).toContainText("Served: 9/10");
  await startLevel(page, 1);
  await makeMistake(page);
  // Every regular comes once in twelve orders.
  await serve(page, { orders: 12 });
  await finishEarly(page);
  await expect(screen(page, "results")).toContainText("Trophy: On Fire");
  await expect(screen(page, "results")).toContainText("Loyalty card filled: Rosa");

  await visit(page, "profile");
  const { taps } = (await stored(page, "progress")).totals;
  const accuracy = `${Math.floor(((taps - 1) * 100) / taps)}%`;
  const totals = { Stars: "3", Rounds: "1", Orders: "12", earned: "1,250", Accuracy: accuracy, combo: "×5" };
  for (const [name, value] of Object.entries(totals)) await expect(figure(page, name)).toHaveText(value);
  await expect(item(page, "On Fire")).toContainText("Won");
  await expect(item(page, "Order Up!")).toContainText("12/25");
  await expect(item(page, "Rosa")).toContainText("I opened this diner");
  await expect(item(page, "Duke")).toContainText("Served: 1/20");

  await startLevel(page, 1);
  await serve(page, { orders: 5 });
  await finishEarly(page);
  await expect(screen(page, "results")).not.toContainText(/Trophy|Loyalty/);
  await visit(page, "profile");
  await press(page.getByRole("link", { name: "Replays" }));
  await expect(page).toHaveURL(/#\/replays$/);
});
