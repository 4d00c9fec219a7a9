// Tests what becomes of a published pack on its author's device.
import { level, pack, paste } from "../drivers/packs.js";
import { action, button, go, press, visit, wait } from "../drivers/player.js";
import { closeDialog, dialog, play } from "../drivers/screens.js";
import { join, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

async function publishFrom(page, map) {
  await go(page, map);
  await wait(page, 400);
  await press(page.locator("[data-screen=map] [data-action=publish]"));
  await wait(page, 400);
  await press(dialog(page).locator("[data-action=publish]"));
}

test("a pack is published in its own order of languages, and can be again once it has left the gallery", async ({ device, server }) => {
  const page = await device();
  await join(page);
  await visit(page, "packs");
  await paste(page, JSON.stringify(pack({ levels: [level({ name: { es: "Mediodía", en: "Noon" } })] })));
  await press(button(page, "Play"));
  await press(page.locator("[data-level='1']"));
  const map = new URL(page.url()).hash.replace(/\/1$/, "");
  await play(page, { orders: 2, pace: 300 });
  await publishFrom(page, map);
  await expect(page).toHaveURL(/#\/gallery\//);
  const id = page.url().split("/").pop();
  await wait(page, 400);
  await press(action(page, "start"));
  await expect(page, "the gallery's copy is the author's pack").toHaveURL(new RegExp(`${map}$`));

  server.admin("hide", "pack", id);
  await visit(page, "home");
  await publishFrom(page, map);
  await expect(dialog(page)).toContainText("has hidden this pack");
  await closeDialog(page);

  server.admin("restore", "pack", id);
  await visit(page, "home");
  await go(page, map);
  await expect(page.locator(`[data-screen=map] a[href$="${id}"]`), "it has its page and its boards again").toBeVisible();

  await visit(page, "online");
  await press(action(page, "delete-me"));
  await wait(page, 400);
  await press(dialog(page).locator(".danger"));
  await join(page);
  await publishFrom(page, map);
  await expect(page).toHaveURL(new RegExp(`#/gallery/${id}$`));
});
