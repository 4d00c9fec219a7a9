// Takes a picture of every view, at each size.
import path from "node:path";
import { test } from "../../drivers/server.js";
import { WALKS } from "../walks/all.js";
import { SIZES, shotsOf } from "./config.js";

for (const [number, [walk, { begin, views }]] of Object.entries(WALKS).entries()) {
  test(walk, async ({ page, server }) => {
    test.slow();
    await begin(page, server);
    for (const [index, [name, arrive]] of Object.entries(views).entries()) {
      await arrive(page);
      for (const size of SIZES) {
        const [width, height] = size.split("x").map(Number);
        await page.setViewportSize({ width, height });
        const file = `${100 + number}-${100 + index} ${walk}, ${name}.png`;
        await page.screenshot({ path: path.join(shotsOf(size), file), animations: "disabled" });
      }
    }
  });
}
