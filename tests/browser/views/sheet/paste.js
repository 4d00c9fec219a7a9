// Clears the last pictures away, and afterwards pastes the new ones on one sheet for each size.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../../../playwright.config.js";
import { SIZES, shotsOf } from "./config.js";

const STYLE = `body { margin: 0; display: grid; grid-template-columns: repeat(auto-fill, var(--wide)); gap: 16px; padding: 16px;
  background: #555; color: #fff; font: 14px sans-serif } figure { margin: 0 } img { width: 100% }`;

async function paste() {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 4800, height: 600 } });
  for (const size of SIZES) {
    const folder = shotsOf(size);
    const figure = (file) => `<figure><img src="${encodeURIComponent(file)}"><figcaption>${file.slice(8, -4)}</figcaption></figure>`;
    const figures = fs.readdirSync(folder).sort().map(figure).join("");
    const index = path.join(folder, "index.html");
    fs.writeFileSync(index, `<!doctype html><style>${STYLE}</style><body style="--wide: ${Math.min(parseInt(size), 460)}px">${figures}`);
    await page.goto(pathToFileURL(index).href);
    await page.screenshot({ path: `${folder}.png`, fullPage: true });
    console.log(`Wrote ${folder}.png`);
  }
  await browser.close();
}

export default function prepare() {
  for (const size of SIZES) fs.rmSync(shotsOf(size), { recursive: true, force: true });
  return paste;
}
