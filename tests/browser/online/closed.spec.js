// Tests what players meet on a server that has a join code, a contact and a notice.
import fs from "node:fs";
import { audit } from "../drivers/audit.js";
import { action, go, press, wait } from "../drivers/player.js";
import { checkReach } from "../drivers/reach.js";
import { enter } from "../drivers/rooms.js";
import { closeDialog, dialog } from "../drivers/screens.js";
import { account, eventually, join, submit, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const NOTICE = "Be kind. <img src=x onerror=alert(1)>";
const CONTACT = "<b>ana@school.example</b>";

test.beforeEach(async ({ server }) => {
  const notice = `${server.folder}/notice.txt`;
  fs.writeFileSync(notice, `${NOTICE}\nAnd have fun.`);
  await server.restartWith("--join-code", "Crêpes 4 all", "--contact", CONTACT, "--notice", notice);
});

test("Join asks for the code, and the operator's words show as text there, in Online and after a ban", async ({ device, server }) => {
  const page = await device({ url: `${server.url}#/online` });
  const words = page.locator("main .operators-words");
  await expect(words).toContainText(NOTICE);
  await press(action(page, "join-online"));
  await wait(page, 400);
  await closeDialog(page);
  await wait(page, 400);
  await press(action(page, "join-online"));
  await submit(page, "Join code", "pancakes");
  await expect(dialog(page).getByRole("alert")).toHaveText("That is not this server's code.");
  await expect(dialog(page).getByRole("textbox")).toHaveValue("pancakes");
  await audit(page, "the join code");
  await checkReach(page, "the join code");
  await submit(page, "Join code", "CREPES4ALL");
  await press(action(page, "code-kept"));
  await expect(page.locator(".who h2")).toBeVisible();
  await expect(words).toContainText(`Contact: ${CONTACT}`);

  server.admin("ban", (await account(page)).name);
  await page.reload();
  await eventually(page, () => page.locator("main [role=status]").first().textContent()).toContain(`banned this player. Contact: ${CONTACT}`);
});

test("a link's code and a club's invitation each let a player in without typing", async ({ device, server }) => {
  const owner = await device({ url: `${server.url}#/online/join/Cr%C3%AApes4all?from=chat` });
  await press(action(owner, "join-online"));
  await expect(action(owner, "code-kept")).toBeVisible();
  const { invitation } = await server.post("clubs", { name: "Year 4" }, (await account(owner)).token);

  const invited = await device({ url: `${server.url}#/online/invite/${invitation.code}` });
  await press(action(invited, "join-online"));
  await expect(action(invited, "code-kept")).toBeVisible();

  // This player never had the server's code, so their token must be what opens a room.
  await go(invited, "#/together");
  await press(action(invited, "host"));
  await expect(invited.locator("[data-room]")).toBeVisible();
});

test("hosting a room needs the code once, and a room's code gives only a seat", async ({ device, server }) => {
  const page = await device({ url: `${server.url}#/together`, live: true });
  await press(action(page, "host"));
  await submit(page, "Join code", "crepes4all");
  const code = await page.locator("[data-room]").getAttribute("data-room");

  const seated = await enter(device, server, code, "Ana");
  await go(seated, "#/online");
  await press(action(seated, "join-online"));
  await expect(seated.getByRole("textbox", { name: "Join code" })).toBeVisible();
  await join(page);
});
