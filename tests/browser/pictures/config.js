// Playwright's settings for taking the manual's pictures, which `scripts/capture` does.
import usual from "../../../playwright.config.js";

export default {
  ...usual,
  testDir: ".",
  testMatch: "manual.js",
  projects: usual.projects.filter((project) => project.name === "phone"),
};
