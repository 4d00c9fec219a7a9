import { test, expect } from "@playwright/test";
import { winLevelOne } from "./first-round.js";
import { WebDriver } from "./webdriver.js";

const ENGINES = {
  firefox: (driver) =>
    driver.start("geckodriver", ["--websocket-port=0"], {
      "moz:firefoxOptions": { args: ["-headless"] },
    }),
  webkit: async (driver) => {
    await driver.startDisplay();
    await driver.start("WebKitWebDriver", [], {});
  },
};

function listenForFaults() {
  window.faults = [];
  addEventListener("error", (event) => window.faults.push(event.message));
  addEventListener("unhandledrejection", (event) => window.faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (e) => window.faults.push(e.violatedDirective), true);
}

for (const [engine, start] of Object.entries(ENGINES)) {
  test(`a new player wins level 1 in ${engine} @desktop`, async ({ baseURL }, info) => {
    test.skip(process.env.CHEFDASH_SKIP_ENGINES?.includes(engine) ?? false, "not installed");
    test.slow();
    const driver = new WebDriver();
    try {
      await start(driver);
      await driver.goto(baseURL);
      await driver.evaluate(listenForFaults);
      await winLevelOne(driver);
      expect(await driver.evaluate(() => window.faults)).toEqual([]);
    } catch (error) {
      const body = await driver.screenshot().catch(() => null);
      if (body) await info.attach("screen", { body, contentType: "image/png" });
      throw error;
    } finally {
      await driver.quit();
    }
  });
}
