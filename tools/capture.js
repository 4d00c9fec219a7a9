// Remakes pictures by playing the game: the README's film, the preview card, and the cover for portals.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { cook, openCard, sleep, start } from "./stage.js";

const docs = path.join(import.meta.dirname, "../docs/pictures");
const scratch = mkdtempSync(path.join(tmpdir(), "chefdash-capture-"));
const stage = await start();

const POSTER_STYLE = `
  .dock, .home .menu, .home .bar, .home .online-links { display: none !important; }
  .home .hero { position: fixed !important; inset: 0; height: auto !important; }`;

/** @param {string[]} options */
const ffmpeg = (...options) => execFileSync("ffmpeg", ["-y", "-v", "error", ...options], { cwd: scratch });

async function film() {
  const tab = await stage.newTab({ viewport: { width: 840, height: 620 }, hasTouch: true });
  await openCard(tab.page, stage.url, 3);
  await tab.page.locator("dialog [data-action=start]").click();
  await tab.page.locator("[data-phase=cooking]").waitFor();
  /** @type {number[]} */
  const times = [];
  tab.cdp.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    writeFileSync(path.join(scratch, `${times.length}.png`), data, "base64");
    times.push(metadata.timestamp ?? Date.now() / 1000);
    tab.cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
  });
  await tab.cdp.send("Page.startScreencast", { format: "png" });
  while ((await tab.page.locator("[data-stat=stars]").getAttribute("data-value")) !== "3") await cook(tab, 1, 190);
  await sleep(600);
  await tab.page.context().close();
  const shots = times.slice(1).map((time, index) => `file ${index}.png\nduration ${Math.max(time - times[index], 0.001)}\n`);
  writeFileSync(path.join(scratch, "film.txt"), shots.join(""));
  const palette = "fps=16,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle";
  ffmpeg("-f", "concat", "-i", "film.txt", "-filter_complex", palette, path.join(docs, "play.gif"));
}

/**
 * Photographs the diner of the home screen, without its buttons.
 * @param {number} width
 * @param {number} height
 * @param {string} file The picture's path in the project.
 */
async function poster(width, height, file) {
  const { page } = await stage.newTab({ viewport: { width, height }, bypassCSP: true, reducedMotion: "reduce" });
  await page.goto(stage.url);
  await page.locator("[data-screen=home]").waitFor();
  await page.addStyleTag({ content: POSTER_STYLE });
  await sleep(1500);
  await page.screenshot({ path: path.join(scratch, "poster.png") });
  const fewColours = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none";
  ffmpeg("-i", "poster.png", "-filter_complex", fewColours, path.join(import.meta.dirname, "..", file));
}

await poster(1200, 630, "crates/web/page/chefdash-card.png");
await poster(630, 500, "crates/host/cover.png");
await film();
await stage.stop();
rmSync(scratch, { recursive: true });
