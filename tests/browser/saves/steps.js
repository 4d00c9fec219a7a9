// The steps that the tests of storage and of the migration share.
import { button, finishEarly, open, press, serve, startLevel, visit } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { dialog, pasteSave } from "../drivers/screens.js";

export const notice = (page, text) => page.getByRole("alert").filter({ hasText: text });

export async function playLevel(page, level, orders) {
  await startLevel(page, level);
  await serve(page, { orders });
  await finishEarly(page);
  await visit(page, "shop");
}

export async function exportFromNotice(page) {
  await press(button(page.getByRole("complementary"), "Export"));
  return dialog(page).getByRole("textbox").inputValue();
}

export async function coinsIn(browser, text) {
  const other = await browser.newPage();
  await open(other, "#/settings");
  await pasteSave(other, text);
  await press(button(other, "Replace my save"));
  const coins = (await stored(other, "progress")).wallet;
  await other.close();
  return coins;
}
