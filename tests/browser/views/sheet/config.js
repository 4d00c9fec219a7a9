// Playwright's settings for `scripts/sheet`.
import path from "node:path";
import usual from "../../../../playwright.config.js";

const { CHEFDASH_SIZES, CHEFDASH_LANGUAGE, CHEFDASH_SHEETS } = process.env;

export const SIZES = CHEFDASH_SIZES.split(",");
export const shotsOf = (size) => path.join(CHEFDASH_SHEETS, `${CHEFDASH_LANGUAGE}-${size}`);

const isTouched = SIZES.some((size) => parseInt(size) < 1000);

export default {
  ...usual,
  testDir: ".",
  testMatch: "pictures.js",
  outputDir: path.join(CHEFDASH_SHEETS, "failures"),
  globalSetup: "./paste.js",
  projects: [{ use: { locale: CHEFDASH_LANGUAGE, hasTouch: isTouched, isMobile: isTouched } }],
};
