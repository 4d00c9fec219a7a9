import { noteMemory } from "../../../tools/stage.js";
import { phase, press } from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { SOUND, expect, test } from "../drivers/test.js";

test.use(SOUND);

/** Restarts the round so many `times`, and returns the size of WebAssembly's memory. */
const restart = (page, times) =>
  page.evaluate(async (count) => {
    for (let done = 0; done < count; done += 1) {
      const kitchen = document.querySelector("[data-screen=kitchen]");
      for (const type of ["keydown", "keyup"]) {
        document.body.dispatchEvent(new KeyboardEvent(type, { code: "Backspace", bubbles: true }));
      }
      while (kitchen.isConnected) await new Promise((next) => setTimeout(next));
    }
    return window.wasmMemory.buffer.byteLength;
  }, times);

test("screens that have gone leave no memory behind", async ({ page }) => {
  await page.addInitScript(noteMemory);
  await seedProgress(page, progress([1]));
  await page.goto("./#/map/2");
  await press(page.locator("dialog [data-action=start]"));
  await expect.poll(() => phase(page)).toBeTruthy();

  const settled = await restart(page, 20);
  // The memory grows by pages of 64 KiB, and the allocator may need one more.
  expect(await restart(page, 400)).toBeLessThanOrEqual(settled + 65_536);
});
