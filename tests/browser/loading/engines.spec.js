import { action, press } from "../drivers/player.js";
import { winLevelOne } from "../drivers/real-time.js";
import { host } from "../drivers/rooms.js";
import { test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";
import { WebDriver } from "../drivers/webdriver.js";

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
  test(`a new player wins level 1 in ${engine}, finds the stars after a reload, and joins a room @desktop`, async ({ server, device }, info) => {
    test.skip(process.env.CHEFDASH_SKIP_ENGINES?.includes(engine) ?? false, "not installed");
    test.slow();
    const driver = new WebDriver();
    try {
      await start(driver);
      await driver.goto(server.url);
      await driver.evaluate(listenForFaults);
      await winLevelOne(driver);
      expect(await driver.evaluate(() => window.faults)).toEqual([]);
      await expect.poll(() => driver.evaluate(() => "saving" in document.documentElement.dataset)).toBe(false);

      await driver.goto("about:blank");
      await driver.goto(`${server.url}#/map`);
      await expect.poll(() => driver.evaluate(() => document.querySelector("[data-level='1']")?.dataset.stars)).toBe("3");

      const [page, code] = await host(device, server);
      await driver.goto(`${server.url}#/room/${code}`);
      await driver.evaluate(listenForFaults);
      await driver.click("[data-action=join]");
      await expect(page.locator("[data-seat]")).toHaveCount(2);
      await press(action(page, "start"));
      await expect.poll(() => driver.evaluate(() => document.querySelector("[data-room] [data-phase]")?.dataset.phase)).toBe("cooking");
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
