// Takes the pictures of the README and the manual. Each is a row of phone screens from the real game.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { cookUntil } from "../drivers/keys-and-pad.js";
import { says } from "../drivers/languages.js";
import { DISHES, chooseFile } from "../drivers/packs.js";
import {
  action, finishEarly, go, open, press, serve, tap, ticket, untilCooking, wait, waitOutGuard,
} from "../drivers/player.js";
import { enter, host } from "../drivers/rooms.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { start } from "../drivers/screens.js";
import { join, link, playTimed, pretendLan, submit, test } from "../drivers/server.js";
import { MOTION } from "../drivers/test.js";
import { pasteList, startList } from "../drivers/words.js";
import { at, inTurn, named, opening, pressAfterWait, shown } from "../views/walks/steps.js";

test.use(MOTION);

const FOLDER = path.join(import.meta.dirname, "../../../docs/pictures");
const LESSONS = "requests spoiled vip timing memory line fire stomp dark bite freeze steam".split(" ");

/** Seeds the save of a player who has come most of the way. */
function seedRegular(page) {
  const passed = (pack, count) =>
    Array.from({ length: count }, (_, index) => ({ pack, level: index + 1, stars: 3 - (index % 2), crown: false, bests: [] }));
  const figures = progress([], {
    name: "Ana",
    wallet: 8450,
    records: [...passed("campaign", 14), ...DISHES.flatMap((dish) => passed(`tour-${dish}`, 8))],
    calendar: [163, 164, 165].map((day) => [day, 12, 1, 2, 3, 1]),
    totals: { ...progress().totals, rounds: 90, orders: 940, coins: 61_000, seconds: 4100, taps: 4200, mistakes: 130, best_combo: 5 },
    loyalty: Array(12).fill(35),
  });
  return seedProgress(page, figures, LESSONS.map((id) => `lesson-${id}`));
}

/** Declares the picture of this name. `take` calls `shoot(page)` once for each screen in its row. */
function picture(name, take) {
  test(name, async ({ page, server, device }, info) => {
    const files = [];
    async function shoot(shownPage) {
      files.push(info.outputPath(`${files.length}.png`));
      await shownPage.screenshot({ path: files.at(-1), animations: "disabled" });
    }
    await take({ page, server, device, shoot });
    // Flat art loses little in 256 colours, and the file becomes a third of the size.
    const filter = `hstack=inputs=${files.length},split[a][b];[a]palettegen[p];[b][p]paletteuse`;
    const inputs = files.flatMap((file) => ["-i", file]);
    execFileSync("ffmpeg", ["-y", "-v", "error", ...inputs, "-filter_complex", filter, path.join(FOLDER, `${name}.png`)]);
  });
}

async function openAsRegular(page) {
  await seedRegular(page);
  await open(page);
}

async function startLevel(page, route) {
  await at("home")(page);
  await at(`map/${route}`, "dialog [data-action=start]")(page);
  await start(page);
}

const scrollTo = (page, selector) =>
  page.locator(selector).first().evaluate((element) => element.scrollIntoView({ block: "center" }));

async function tapPieces(page, pieces) {
  for (const piece of pieces) {
    await press(page.getByRole("button", { name: piece, exact: true }).first());
    await wait(page, 400);
  }
}

/** Taps the first layers of the order, so that a picture has something on the plate. */
async function beginOrder(page, count) {
  for (const layer of (await ticket(page)).slice(0, count)) {
    await tap(page, layer);
    await wait(page, 400);
  }
}

picture("screens", async ({ page, shoot }) => {
  await openAsRegular(page);
  await startLevel(page, "tour-pizza/8");
  await serve(page, { orders: 2, pace: 300 });
  await beginOrder(page, 3);
  // The last serve's coins float away in real time.
  await page.waitForTimeout(1500);
  await shoot(page);
  await finishEarly(page);
  await startLevel(page, "tour-noodles/4");
  await serve(page, { orders: 2, pace: 500 });
  await beginOrder(page, 2);
  await shoot(page);
  await finishEarly(page);
  await at("packs")(page);
  await startList(page, "the library = bibliothèque");
  await tapPieces(page, "biblio");
  await shoot(page);
  await finishEarly(page);
  await at("truck/111/7", "[data-seed='7']")(page);
  await press(page.locator("[data-seed='7']"));
  await untilCooking(page);
  await cookUntil(page, "choosing");
  await waitOutGuard(page);
  await shoot(page);
});

picture("playing", async ({ page, shoot }) => {
  await openAsRegular(page);
  await startLevel(page, 2);
  await shoot(page);
  const layers = await ticket(page);
  for (const [index, layer] of layers.entries()) {
    await tap(page, layer);
    await wait(page, 300);
    if (index === 1) await shoot(page);
  }
  // Left to run, the serve's animation would carry the burger off the screen.
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.cancel()));
  await shoot(page);
});

picture("daily-and-rush", async ({ page, shoot }) => {
  await openAsRegular(page);
  await at("daily")(page);
  await shoot(page);
  await at("rush")(page);
  await start(page);
  await serve(page, { orders: 3, pace: 500 });
  await tap(page, (await ticket(page))[0]);
  await wait(page, 300);
  await shoot(page);
  await cookUntil(page, "choosing");
  await waitOutGuard(page);
  await shoot(page);
});

picture("world-tour", async ({ page, shoot }) => {
  await openAsRegular(page);
  await at("tour", "[data-restaurant=icecream] .dish")(page);
  await shoot(page);
  await startLevel(page, "tour-noodles/4");
  await serve(page, { pace: 400 });
  await shoot(page);
  await finishEarly(page);
  await startLevel(page, "tour-tacos/8");
  await serve(page, { pace: 400 });
  while (!(await page.locator("[data-stance=striking]").count())) await wait(page, 200);
  await shoot(page);
});

picture("food-truck", async ({ page, shoot }) => {
  await openAsRegular(page);
  await at("truck", "[data-screen=truck] [data-action=start]")(page);
  await shoot(page);
  await at("truck/111/7", "[data-seed='7']")(page);
  await press(page.locator("[data-seed='7']"));
  await untilCooking(page);
  await serve(page, { orders: 3, pace: 400 });
  await shoot(page);
  await cookUntil(page, "choosing");
  await waitOutGuard(page);
  await shoot(page);
});

picture("together", async ({ page, server, device, shoot }) => {
  await openAsRegular(page);
  await at("together", "[data-action=host]")(page);
  await shoot(page);
  await pressAfterWait(action(page, "duel"));
  await shown(page, "[data-chef='2']");
  await wait(page, 4000);
  await shoot(page);
  const [hostPage, code] = await host(device, server, { before: inTurn(seedRegular, pretendLan) });
  for (const name of ["Ben", "Chloe"]) await enter(device, server, code, name);
  await shown(hostPage, "[data-seat='3']");
  await shoot(hostPage);
});

picture("rewards", async ({ page, shoot }) => {
  await openAsRegular(page);
  await at("shop")(page);
  await scrollTo(page, "[data-ware=theme-seaside]");
  await shoot(page);
  await at("profile")(page);
  await scrollTo(page, ".cup");
  await shoot(page);
});

picture("saves", async ({ page, device, shoot }) => {
  const laptop = await device({ before: (other) => seedProgress(other, progress([3, 3, 3, 2], { name: "Ana", wallet: 900 })) });
  await at("settings")(laptop);
  await opening(says("transfer.export"))(laptop);
  const exported = await link(laptop);
  await openAsRegular(page);
  await at("settings")(page);
  await named(page, says("transfer.import")).evaluate((button) => button.scrollIntoView({ block: "center" }));
  await shoot(page);
  await opening(says("transfer.import"))(page);
  await chooseFile(page, exported);
  await shown(page, "dialog table");
  await shoot(page);
});

picture("online", async ({ device, shoot }) => {
  const names = ["Ben", "Chloe", "Ana"];
  const pages = await Promise.all(names.map(() => device({ before: seedRegular })));
  await Promise.all(pages.map(async (page, index) => {
    await join(page, names[index]);
    await go(page, "#/map/1");
    await playTimed(page, { orders: [9, 5, 7][index], pace: 400 + 30 * index });
  }));
  const ana = pages.at(-1);
  await at("online", ".who h2")(ana);
  await shoot(ana);
  await at("map/1", "[data-rank='3']")(ana);
  await scrollTo(ana, "[data-rank='2']");
  await shoot(ana);
  await at("gallery", "a.postcard")(ana);
  await shoot(ana);
});

picture("editor", async ({ page, shoot }) => {
  await openAsRegular(page);
  await at("editor/new", "[data-action=try]")(page);
  while (!(await page.locator("[aria-busy=false] table").count())) await wait(page, 400);
  await shoot(page);
  for (const heading of ["Recipes", "Simulated difficulty"]) {
    await page.getByRole("heading", { name: heading }).evaluate((element) => {
      element.scrollIntoView();
      element.closest("main").scrollBy(0, -80);
    });
    await shoot(page);
  }
});

picture("operator", async ({ page, server, shoot }) => {
  const names = ["Ana", "Ben", "Chef Stinky", "Dee", "Emil", "Fay"];
  const players = await Promise.all(names.map((name) => server.post("players", { name })));
  await server.post("reports", { kind: "name", id: players[2].id, reason: "It is meant to tease Ben." }, players[0].token);
  await server.post("reports", { kind: "name", id: players[2].id, reason: "Not a nice name." }, players[3].token);
  await page.goto(server.admin("link").trim());
  await page.locator("article").waitFor();
  await shoot(page);
  await page.getByRole("link", { name: "Find" }).tap();
  await submit(page, "Player, club or pack", "ana");
  await page.getByRole("heading", { name: "Ana" }).waitFor();
  await shoot(page);
  await page.getByRole("link", { name: "Charts" }).tap();
  await page.locator(".columns").first().waitFor();
  await shoot(page);
});

picture("getting-better", async ({ page, shoot }) => {
  await openAsRegular(page);
  await startLevel(page, "2");
  for (let order = 0; order < 20; order += 1) {
    for (const id of await ticket(page)) {
      await wait(page, id === "tomato" ? 520 : 130 + (order % 4) * 30);
      await tap(page, id);
    }
    await wait(page, 832);
  }
  for (const id of (await ticket(page)).slice(0, 2)) await tap(page, id);
  await wait(page, 100);
  await shoot(page);
  await finishEarly(page);
  await page.locator(".coaching").evaluate((panel) => panel.scrollIntoView());
  await shoot(page);
  await startLevel(page, "2");
  await serve(page, { orders: 10, pace: 600 });
  await finishEarly(page);
  await at("profile")(page);
  await shoot(page);
});

picture("teachers", async ({ page, shoot }) => {
  const report = sampleFile("save/class-report-1.json");
  await page.addInitScript((text) => localStorage.setItem("chefdash.report.1.ROOM", text), report);
  await open(page, "#/packs");
  await pasteList(page, "Week 7\n\nthe school = école\nthe dog = el perro\n7 × 8 = 56");
  await shoot(page);
  await page.keyboard.press("Escape");
  await startList(page, "the school = école");
  await tapPieces(page, "éco");
  await shoot(page);
  await finishEarly(page);
  await at("packs")(page);
  await press(action(page, "class-report"));
  await page.locator("[data-word]").first().waitFor();
  await shoot(page);
});
