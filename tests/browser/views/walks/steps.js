// The steps that lead from one view of a walk to the next.
import { expect } from "@playwright/test";
import { go, press, wait } from "../../drivers/player.js";
import { closeDialog, dialog } from "../../drivers/screens.js";

export const shown = (page, selector) => expect(page.locator(selector).first()).toBeVisible();
export const named = (page, name) => page.getByRole("button", { name }).first();

/** Goes to a route, and waits for the `sign` that all of it is drawn. */
export const at = (route, sign = `[data-screen=${route}]`) => async (page) => {
  await go(page, `#/${route}`);
  await shown(page, sign);
};

/** Presses a control after a wait, so that the game cannot take the press for the second half of a double tap. */
export async function pressAfterWait(control) {
  await wait(control.page(), 400);
  await press(control);
}

/** Presses a button, given by selector or by its name, and waits for its dialog. */
export const opening = (button) => async (page) => {
  if (await dialog(page).count()) await closeDialog(page);
  await pressAfterWait(button instanceof RegExp ? named(page, button) : page.locator(button).first());
  await expect(dialog(page)).toBeVisible();
};

export const inTurn = (...steps) => async (page) => {
  for (const step of steps) await step(page);
};
