import fs from "node:fs";
import { field, level, pack, paste } from "../drivers/packs.js";
import {
  NOON, action, button, finishEarly, go, press, screen, serve, startLevel, stat, stepClock, untilCooking, visit, wait,
  waitOutGuard,
} from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { closeDialog, dialog, play, start, watchToEnd } from "../drivers/screens.js";
import { account, eventually, join, link, playTimed, submit, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const MARKUP = "=<img src=x data-made>&amp;{0}";
const rows = (page) => page.locator("[data-board] [data-rank]");
const names = (page) => rows(page).locator("bdi");
const past = (stars) => ({ before: (page) => seedProgress(page, progress(stars)) });

async function finishLevel(page, id, orders) {
  await startLevel(page, id);
  await serve(page, { orders, pace: 250 });
  await finishEarly(page);
}

async function pair(first, second) {
  await go(first, "#/online");
  await press(action(first, "pair"));
  expect(await link(first)).toMatch(/pair\/(\w{4}-){4}\w{4}$/);
  await go(second, new URL(await link(first)).hash);
  await press(button(second, "Pair"));
  await expect(second.locator(".who h2")).toHaveText((await account(first)).name);
  await closeDialog(first);
}

test("until the player joins, the API is asked only for the operator's notice", async ({ device }) => {
  const asked = [];
  const page = await device({ before: (opened) => opened.on("request", (request) => asked.push(request.url())) });
  await finishLevel(page, 1, 1);
  await expect(action(page, "boards")).toBeVisible();
  for (const name of ["daily", "rush", "gallery", "online"]) await visit(page, name);
  await expect(screen(page, "online")).toContainText("are sent to this game's server");
  expect(asked.filter((url) => url.includes("/api/") && !url.endsWith("/server"))).toEqual([]);
  await action(page, "join-online").dblclick();
  await expect(page.locator(".who")).toBeVisible();
  expect(asked.filter((url) => url.endsWith("/players"))).toHaveLength(1);
});

test("a copy with no server offers nothing online, and still has the showcase", async ({ page, host }) => {
  await stepClock(page, NOON);
  await page.goto(`${host.put("").url}#/gallery`);
  await expect(page.locator("a.postcard")).toHaveCount(6);
  await press(page.locator("a.postcard").first());
  await press(action(page, "start"));
  await press(page.locator("[data-level='1']"));
  await play(page);
  await expect(page.locator("[data-action=boards], [data-board]")).toHaveCount(0);
  await visit(page, "home");
  await expect(page.locator("[data-go=online]")).toBeHidden();
});

test("two players meet on a board, and watch, race and report each other", async ({ device, server }) => {
  test.slow();
  const [ana, ben] = [await device(past([1])), await device(past([1]))];
  await Promise.all([join(ana, MARKUP), join(ben, "Ben")]);
  for (const page of [ana, ben]) await go(page, "#/map/1");
  await expect(ana.locator("[data-board]")).toContainText("Nobody yet");
  await Promise.all([playTimed(ana, { orders: 3, pace: 300 }), playTimed(ben, { orders: 2, pace: 350 })]);
  await expect(ana.locator("[data-stat=rank]")).toHaveText("#1");

  await go(ben, "#/map/1");
  await expect(names(ben)).toHaveText([MARKUP, "Ben"]);
  await press(rows(ben).first());
  await expect(dialog(ben).locator("h2")).toHaveText(MARKUP);
  await expect(ben.locator("[data-made]")).toHaveCount(0);
  await press(button(ben, "Report name"));
  await submit(ben, "What is wrong?", "It is not a name");
  await expect.poll(() => server.admin("reports")).toContain("It is not a name");

  await go(ben, "#/home");
  await go(ben, "#/map/1");
  await press(rows(ben).first());
  await press(dialog(ben).locator("[data-action=watch]"));
  await watchToEnd(ben);
  expect(await stat(ben, "orders")).toBe(3);
  await go(ben, "#/map/1");
  await press(rows(ben).first());
  await press(dialog(ben).locator("[data-action=race]"));
  await untilCooking(ben);
  await serve(ben, { orders: 4, pace: 200 });
  await finishEarly(ben);
  await expect(screen(ben, "results")).toContainText(MARKUP);
  await expect(ben.locator("[data-made]")).toHaveCount(0);
});

test("a club is joined by its link, lists untimed rounds, and is its owner's to run", async ({ device }) => {
  const [owner, pupil] = [await device(past([1])), await device(past([1]))];
  await join(owner, "Ana");
  await submit(owner, "A new club's name", MARKUP);
  await press(action(owner, "invite"));
  await expect(dialog(owner)).toContainText("This address works only on this computer");
  await expect(dialog(owner).locator("svg.qr")).toHaveCount(0);
  const invitation = new URL(await link(owner)).hash;
  await go(pupil, invitation.toLowerCase());
  await press(action(pupil, "join-online"));
  await press(button(pupil, "Join club"));
  await expect(pupil.locator(".club-head h2")).toHaveText(MARKUP);
  await expect(action(pupil, "invite")).toHaveCount(0);
  await go(pupil, "#/online");
  await submit(pupil, /^Name$/, MARKUP);
  await expect(pupil.locator(".who h2")).toHaveText(MARKUP);

  await visit(pupil, "daily");
  await start(pupil);
  // A pause is what makes the round untimed.
  for (const name of ["pause", "resume"]) await press(action(pupil, name));
  await untilCooking(pupil);
  await serve(pupil, { pace: 300 });
  await finishEarly(pupil);
  await expect(pupil.locator(".sent")).toContainText("only your clubs list it");
  await press(action(owner, "renew"));
  await expect.poll(async () => new URL(await link(owner)).hash).not.toBe(invitation);
  await closeDialog(owner);
  await expect(rows(owner)).toContainText([MARKUP]);
  await expect(rows(owner)).toContainText(["Untimed"]);
  await expect(owner.locator(".week tbody th")).toHaveText([MARKUP, "Ana"]);
  const [file] = await Promise.all([owner.waitForEvent("download"), press(action(owner, "csv"))]);
  expect(fs.readFileSync(await file.path(), "utf8")).toContain(`'${MARKUP}`);
  await expect(owner.locator("[data-made]")).toHaveCount(0);

  await press(button(owner, `Remove ${MARKUP}`));
  await press(dialog(owner).locator(".danger"));
  await expect(owner.locator(".week tbody th")).toHaveText(["Ana"]);
  await go(pupil, invitation);
  await press(button(pupil, "Join club"));
  await expect(pupil.getByRole("alert")).toContainText("wrong, used or expired");
});

test("two devices play and edit apart, offline, and end with the same progress", async ({ device, server, host }) => {
  test.slow();
  const { url } = host.put("", "--server", server.url);
  const both = [await device({ url, ...past([1, 1]) }), await device({ url })];
  const [phone, laptop] = both;
  const all = (read) => Promise.all(both.map(read));
  const draftNames = async (page) => (await stored(page, "packs")).drafts.map((work) => JSON.parse(work.json).name).sort();
  await visit(phone, "editor");
  await press(button(phone, "New pack"));
  await field(phone, "Name in English").fill("Lunch");
  const draft = new URL(phone.url()).hash;
  await join(phone);
  await eventually(phone, async () => (await account(phone)).sync.revision).toBeGreaterThan(0);
  await pair(phone, laptop);
  await eventually(both, () => draftNames(laptop)).toEqual(["Lunch"]);

  await server.kill();
  const { wallet } = await stored(phone, "progress");
  let earned = 0;
  for (const [index, page] of both.entries()) {
    await finishLevel(page, index + 2, index + 2);
    await expect(page.locator(".sent")).toContainText("will be sent when the server is back");
    earned += (await stored(page, "progress")).wallet - wallet;
    await go(page, draft);
    await field(page, "Name in English").fill(`Lunch ${index}`);
  }
  await laptop.reload();
  await server.start();
  await eventually(both, async () => {
    for (const page of both) await go(page, page.url().endsWith("online") ? "#/home" : "#/online");
    return all(draftNames);
  }).toEqual(Array(2).fill(["Lunch 0", "Lunch 1"]));
  const [first, second] = await all((page) => stored(page, "progress"));
  expect(first).toEqual(second);
  expect([first.wallet, first.totals.orders]).toEqual([wallet + earned, 5]);
  expect(await all(async (page) => (await account(page)).outbox)).toEqual([[], []]);

  await go(phone, "#/online");
  await press(button(phone, "Remove device"));
  await press(dialog(phone).locator(".danger"));
  await expect(button(phone, "Remove device")).toHaveCount(0);
  await visit(laptop, "home");
  await visit(laptop, "online");
  await expect(screen(laptop, "online")).toContainText("This device has been removed");
  expect(await stored(laptop, "progress")).toEqual(second);
});

test("a recovery code brings a player back, and deleting them leaves the device its progress", async ({ device }) => {
  const [lost, fresh] = [await device(past([3, 2])), await device()];
  await join(lost, "Ana");
  await expect(screen(lost, "online")).toContainText("Your save is in sync");
  await press(action(lost, "recovery"));
  await press(dialog(lost).locator(".danger"));
  await visit(fresh, "online");
  await submit(fresh, "Code", ` ${(await link(lost)).toLowerCase()} `);
  const stars = async () => (await stored(fresh, "progress"))?.records.map((record) => record.stars);
  await eventually(fresh, stars).toEqual([3, 2]);

  await visit(fresh, "settings");
  await press(button(fresh, "Export"));
  const exported = Buffer.from((await link(fresh)).replace(/\[.*\]/g, ""), "base64url").toString();
  expect(exported).toContain("campaign");
  expect(exported).not.toContain((await account(fresh)).token);

  await visit(fresh, "online");
  await press(action(fresh, "delete-me"));
  await press(dialog(fresh).locator(".danger"));
  await expect(action(fresh, "join-online")).toBeVisible();
  expect([await account(fresh), await stars()]).toEqual([undefined, [3, 2]]);
});

test("a pack is published, found, liked, beaten and remixed", async ({ device }) => {
  test.slow();
  const [author, fan] = [await device(), await device()];
  await Promise.all([join(author, "Ana"), join(fan, "Ben")]);
  await visit(author, "packs");
  await paste(author, JSON.stringify(pack({ name: MARKUP, levels: [level({ name: "Brunch", time_s: 20 })] })));
  await press(button(author, "Play"));
  await press(action(author, "publish"));
  await expect(dialog(author)).toContainText("First win three stars");
  await closeDialog(author);
  const map = new URL(author.url()).hash;
  await press(author.locator("[data-level='1']"));
  await play(author, { orders: 2, pace: 300 });
  await go(author, map);
  await press(action(author, "publish"));
  await press(dialog(author).locator("[data-action=publish]"));
  await expect(author).toHaveURL(/#\/gallery\/[0-9a-f]{10}$/);

  await visit(fan, "gallery");
  await submit(fan, "A pack, level or author", "supper");
  await expect(screen(fan, "gallery")).toContainText("No pack matches");
  await submit(fan, "A pack, level or author", "BRUNCH");
  await press(fan.locator("a.postcard", { hasText: MARKUP }));
  await expect(fan).toHaveURL(author.url());
  await press(action(fan, "like"));
  await expect(action(fan, "like")).toHaveAttribute("aria-pressed", "true");
  await expect(fan.locator("[data-made]")).toHaveCount(0);
  await press(action(fan, "start"));
  await press(fan.locator("[data-level='1']"));
  await playTimed(fan, { orders: 3, pace: 250 });
  expect([await stat(fan, "stars"), await stat(fan, "rank")]).toEqual([3, 1]);
  await press(action(fan, "author"));
  await press(dialog(fan).locator("[data-action=race]"));
  await untilCooking(fan);
  await finishEarly(fan);
  await expect(screen(fan, "results")).toContainText("Ana");

  await go(fan, new URL(author.url()).hash);
  await press(action(fan, "remix"));
  await field(fan, "Name in English").fill("Second helping");
  await press(button(fan, "Add to my packs"));
  await press(button(dialog(fan), "Play"));
  await press(fan.locator("[data-level='1']"));
  await play(fan, { orders: 2, pace: 280 });
  await press(fan.locator("[data-go=map]").first());
  await press(action(fan, "publish"));
  await press(dialog(fan).locator("[data-action=publish]"));
  await expect(screen(fan, "gallery")).toContainText(`A remix of ${MARKUP}, by Ana`);
});

test("with the server hanging only a countdown waits for it, and the round arrives once it is back", async ({ device, server, host }) => {
  const page = await device({ url: host.put("", "--server", server.url).url, ...past([1]) });
  await join(page);
  server.hang();
  // The page's clock stands still between steps, so whatever waited for a timeout would never show.
  for (const name of ["home", "daily", "rush", "truck", "shop", "gallery", "editor"]) await visit(page, name);
  await go(page, "#/map/1");
  await press(page.locator("dialog [data-action=start]"));
  await expect(screen(page, "kitchen")).toBeVisible();
  await wait(page, 1600);
  await waitOutGuard(page);
  await press(action(page, "unranked"));
  await untilCooking(page);
  await serve(page, { orders: 2, pace: 300 });
  await finishEarly(page);
  expect((await account(page)).outbox).toHaveLength(1);
  await page.reload();
  await expect(page.locator("[data-screen]")).toBeVisible();

  await server.kill();
  await server.start();
  await eventually(page, async () => (await account(page)).outbox).toEqual([]);
  await visit(page, "online");
  const [file] = await Promise.all([page.waitForEvent("download"), press(action(page, "download"))]);
  expect(JSON.parse(fs.readFileSync(await file.path(), "utf8")).scores).toHaveLength(1);
});

test("a player has one name, and a typed one goes online only when they agree", async ({ device }) => {
  const newcomer = await device();
  await go(newcomer, "#/online");
  await press(action(newcomer, "join-online"));
  const madeUp = await newcomer.locator(".who h2").textContent();
  await visit(newcomer, "profile");
  await expect(newcomer.locator(".nameplate h2")).toHaveText(madeUp);
  await field(newcomer, "Name").fill("Ana");
  await press(button(newcomer, "Save"));
  await expect(action(newcomer, "use-name")).toBeVisible();
  expect((await account(newcomer)).name).toBe(madeUp);
  await press(action(newcomer, "use-name"));
  await expect.poll(async () => (await account(newcomer)).name).toBe("Ana");
  await expect(action(newcomer, "use-name")).toHaveCount(0);

  for (const agrees of [false, true]) {
    const named = await device({ before: (page) => seedProgress(page, progress([1], { name: "Ben" })) });
    await go(named, "#/online");
    await named.getByRole("switch", { name: "Join as Ben" }).setChecked(agrees);
    await press(action(named, "join-online"));
    expect((await named.locator(".who h2").textContent()) === "Ben").toBe(agrees);
  }
});
