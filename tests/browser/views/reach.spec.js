import { axeViolations } from "../drivers/audit.js";
import { action, finishEarly, go, open, screen, serve, startLevel } from "../drivers/player.js";
import { checkReach, reachFaults } from "../drivers/reach.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { offered } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";
import { LONG_NAME } from "./walks/all.js";

test("the title and the message after a crash are within reach and legible at every size", async ({ page, guard }) => {
  guard.allowFault(/the game crashed/);
  // A download that never ends keeps the title on show.
  await page.route("**/game_bg.wasm", () => {});
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await expect(page.locator("#title")).toBeVisible();
  await checkReach(page, "the title");
  await page.unrouteAll();
  await open(page);
  await page.evaluate(() => dispatchEvent(new Event("chefdash:crash")));
  await expect(page.locator("[data-trouble]")).toBeVisible();
  await checkReach(page, "the message after a crash");
});

// The walks accept a button that has to be scrolled to, and so would let a name fill the screen.
test("a name of 120 letters leaves an invitation's Accept on the first screen of a small phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await seedProgress(page, progress([1], { name: LONG_NAME }));
  await open(page);
  await startLevel(page, 1);
  await serve(page);
  await finishEarly(page);
  await go(page, new URL(await offered(page, action(page, "challenge"))).hash);
  await expect(screen(page, "challenge")).toContainText(LONG_NAME);
  await expect(action(page, "start")).toBeInViewport({ ratio: 1 });
});

test.describe("the check itself", () => {
  const TALL = '<div style="height:900px"></div>';
  const GO = '<button style="height:44px">Go</button>';
  const BAR = '<nav style="position:fixed;inset:auto 0 0;height:20px"></nav>';
  const DIALOG = `<dialog open style="position:fixed;top:0;height:200px;overflow:auto"`;
  const PAGES = {
    "passes a control that scrolls clear of a bar": [TALL + GO + TALL + BAR],
    "passes small text that only screen readers get": [`${GO}<p style="font-size:5px;clip-path:inset(50%)">Hi</p>`],
    "passes a dialog whose cue goes at its end": [`${DIALOG} data-more onscroll="this.toggleAttribute('data-more', this.scrollTop < 700)">${TALL}${GO}</dialog>`],
    "finds a control that stays partly under a bar": [TALL + GO + BAR, /^320×568: button "Go" stays under nav$/],
    "finds a control that only script can scroll to": [`<div style="height:99px;overflow:hidden">${TALL}${GO}</div>`, /"Go" stays \d+ px past the bottom/],
    "finds a page that scrolls sideways": [`${GO}<div style="width:400px;height:9px"></div>`, /scrolls sideways by 80 px/],
    "finds text that a transform shrinks": [`${GO}<div style="scale:.5"><p>Hi</p></div>`, /p has text of 8.0 px/],
    "finds text that a view box shrinks": [`${GO}<svg width="50" viewBox="0 0 100 100"><text y="20">Hi</text></svg>`, /text has text of 8.0 px/],
    "finds a dialog with no cue of more": [`${DIALOG}>${TALL}${GO}</dialog>`, /no data-more/],
    "finds a cue of more that stays at the end": [`${DIALOG} data-more>${TALL}${GO}</dialog>`, /nothing below/],
  };

  test("the audit finds a button with no name and a text with too little contrast", async ({ page }) => {
    await page.setContent('<!doctype html><html lang="en"><title>Test</title><main><h1 style="color:#eee">Hi</h1><button></button></main>');
    expect((await axeViolations(page)).map((line) => line.split(":")[0])).toEqual(["button-name", "color-contrast"]);
  });

  for (const [claim, [markup, fault]] of Object.entries(PAGES)) {
    test(claim, async ({ page }) => {
      await page.setContent(`<!doctype html><meta name="viewport" content="width=device-width,initial-scale=1"><body style="margin:0">${markup}`);
      expect(await reachFaults(page, [[320, 568]])).toEqual(fault ? [expect.stringMatching(fault)] : []);
    });
  }
});
