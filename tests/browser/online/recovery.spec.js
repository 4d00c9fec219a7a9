// A player can get a synced save back, and is told when a part of it cannot be sent.
import fs from "node:fs";
import { startHttpsProxy } from "../drivers/https-proxy.js";
import { action, finishEarly, go, press, screen, serve, startLevel, visit, wait } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedLibrary, seedProgress } from "../drivers/saves.js";
import { closeDialog, dialog, wallet } from "../drivers/screens.js";
import { account, eventually, join, submit, test as base } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

/** `behindProxy` serves the test's own server at `/school/`, and the default one at `/club/`. */
const test = base.extend({
  behindProxy: async ({ server, baseURL, guard }, use) => {
    const proxy = await startHttpsProxy({ "/school/": server.url, "/club/": baseURL }, { bodyLimit: "8k" });
    guard.allowOrigin(proxy.origin);
    await use((at) => ({ url: proxy.origin + at, options: { ignoreHTTPSErrors: true } }));
    await proxy.stop();
  },
});

const rich = (page) => seedProgress(page, progress([3], { wallet: 900 }));
const inSync = (page) => expect(screen(page, "online")).toContainText("Your save is in sync");

test("Join shows a recovery code until it is kept, and sends the round that led to it @smoke", async ({ device }) => {
  const [page, fresh] = [await device({ before: rich }), await device()];
  await startLevel(page, 1);
  await serve(page, { pace: 300 });
  await finishEarly(page);
  await press(action(page, "boards"));
  await press(action(page, "join-online"));
  const code = await dialog(page).locator("[data-code]").getAttribute("data-code");
  const [file] = await Promise.all([page.waitForEvent("download"), press(action(page, "save-code"))]);
  expect(fs.readFileSync(await file.path(), "utf8")).toContain(code);
  await closeDialog(page);
  await expect(page.locator(".sent")).toContainText("only your clubs list it");

  await visit(page, "online");
  await page.reload();
  await press(action(page, "show-code"));
  await expect(dialog(page).locator("[data-code]")).toHaveValue(code);
  await press(action(page, "code-kept"));
  await expect(action(page, "show-code")).toHaveCount(0);
  await inSync(page);
  await visit(fresh, "online");
  await submit(fresh, "Code", code);
  await eventually(fresh, async () => (await stored(fresh, "progress"))?.wallet).toBe(925);
});

test("a joined device types a code, and its player's club comes along", async ({ device }) => {
  const [phone, laptop] = [await device(), await device()];
  await Promise.all([join(phone, "Ana"), visit(laptop, "online")]);
  await press(action(laptop, "join-online"));
  await expect(laptop.locator("[data-code]")).toBeInViewport();
  await press(action(laptop, "pair"));
  await expect(laptop.locator("[data-code]"), "one code is on show at a time").toHaveText(/^\w{4}-\w{4}$/);
  await closeDialog(laptop);
  await submit(laptop, /^Name$/, "Ben");
  await expect(laptop.locator(".who h2")).toHaveText("Ben");
  await submit(laptop, "A new club's name", "Class 5b");
  await expect(laptop.locator(".club-head h2")).toHaveText("Class 5b");
  await press(action(phone, "pair"));
  await go(laptop, "#/online");
  await press(action(laptop, "enter-code"));
  await submit(laptop, /^Code$/, await dialog(phone).locator("[data-code]").getAttribute("data-code"));
  await expect(dialog(laptop)).toContainText("already plays as Ben");
  await press(action(laptop, "bring-along"));
  await expect(laptop.locator(".who h2")).toHaveText("Ana");
  await expect(laptop.locator("dialog[open]")).toHaveCount(0);
  await expect(screen(laptop, "online")).toContainText("Class 5b");
});

test("after the browser clears its storage, a cookie offers the save back, and waits for a tap", async ({ device, behindProxy }) => {
  const site = behindProxy("/school/");
  const page = await device({ ...site, before: rich });
  await join(page, "Ana");
  await inSync(page);
  const cookies = () => page.context().cookies();
  await expect.poll(cookies).toMatchObject([{ httpOnly: true, secure: true, sameSite: "Strict", path: "/school/api/v1/remembered" }]);

  const cleared = await device({ ...site, options: { ...site.options, storageState: { cookies: await cookies(), origins: [] } } });
  await wait(cleared, 2000);
  await expect(action(cleared, "come-back")).toHaveText("Continue as Ana");
  expect(await account(cleared)).toBeUndefined();
  await press(action(cleared, "come-back"));
  await eventually(cleared, () => wallet(cleared).textContent()).toBe("900");
  await expect(action(cleared, "come-back")).toHaveCount(0);
});

test("two servers under one origin are each sent only their own token", async ({ device, behindProxy }) => {
  const tokens = { school: new Set(), club: new Set() };
  const note = (request) => {
    const { authorization } = request.headers();
    if (authorization) tokens[new URL(request.url()).pathname.split("/")[1]].add(authorization);
  };
  const page = await device({ ...behindProxy("/school/"), before: (opened) => opened.on("request", note) });
  await join(page, "Ana");
  await page.goto(`${behindProxy("/club/").url}#/online`);
  await join(page, "Ben");
  await page.goto(`${behindProxy("/school/").url}#/online`);
  await expect(page.locator(".who h2")).toHaveText("Ana");
  await inSync(page);
  expect([tokens.school.size, tokens.club.size]).toEqual([1, 1]);
  expect(tokens.school).not.toEqual(tokens.club);
});

test("a draft that a proxy finds too large is named as the cause, and progress still syncs", async ({ device, behindProxy, server }) => {
  const drafts = [{ id: "d1", json: JSON.stringify({ format: 1, name: "x".repeat(9000), levels: [] }) }];
  const before = (page) => Promise.all([rich(page), seedLibrary(page, { drafts })]);
  const page = await device({ ...behindProxy("/school/"), before });
  await join(page);
  await expect(screen(page, "online")).toContainText("Packs and drafts: Something between you and the server refuses a request this large");
  const data = await fetch(`${server.url}api/v1/me/data`, { headers: { authorization: `Bearer ${(await account(page)).token}` } });
  expect(JSON.parse((await data.json()).save[0].career).records).toHaveLength(1);
});

test("an answer that keeps arriving is waited for, however long it takes", async ({ device, host, server }) => {
  const { url } = host.put("", "--server", server.url);
  let answer;
  host.intercept = (path, response) => path === "/online.json" && (answer ??= response.writeHead(200));
  const countReads = () => {
    const { read } = ReadableStreamDefaultReader.prototype;
    window.reads = 0;
    ReadableStreamDefaultReader.prototype.read = function () {
      window.reads += 1;
      return read.call(this);
    };
  };
  const page = await device({ url: `${url}#/shop`, before: (opened) => opened.addInitScript(countReads) });
  await expect.poll(() => answer).toBeTruthy();
  for (let piece = 1; piece <= 4; piece += 1) {
    answer.write(" ".repeat(2000));
    await expect.poll(() => page.evaluate(() => window.reads)).toBeGreaterThan(piece);
    await wait(page, 10_000);
  }
  answer.end(JSON.stringify({ server: server.url }));
  await visit(page, "home");
  await expect(page.locator("[data-go=online]")).toBeVisible();
});
