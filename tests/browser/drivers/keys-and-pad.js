// Plays with the keyboard, a gamepad or the announcements, through any twist.
import { expect } from "@playwright/test";
import { clickTiles, phase, stack, wait } from "./player.js";

export const keyOf = (page, id) => page.locator(`[data-tile=${id}] kbd`).textContent();
export const byKey = async (page, id) => page.keyboard.press(`Key${await keyOf(page, id)}`);

const PAD = { A: 0, B: 1, X: 2, Y: 3, LB: 4, RB: 5, Select: 8, Start: 9, "↑": 12, "↓": 13, "←": 14, "→": 15 };

/** Connects a fake gamepad, and returns a function that presses its buttons. */
export async function plugInPad(page) {
  await page.evaluate(() => {
    window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [null, window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  return async (...names) => {
    for (const name of names) {
      for (const pressed of [true, false]) {
        await page.evaluate(([index, down]) => (window.pad.buttons[index].pressed = down), [PAD[name], pressed]);
        await wait(page, 34);
      }
    }
  };
}

/** Runs in the page. Returns the layer to tap, or nothing if there is a reason to wait. */
function dueLayer() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const { phase, attack } = document.querySelector("[data-phase]")?.dataset ?? {};
  const layer = all("[data-ticket] [data-layer]")[all("[data-stack] [data-layer]").length]?.dataset.layer;
  const place = all("[data-tile]").findIndex((tile) => tile.dataset.tile === layer);
  const burns = attack === "fire" && all("[data-cover]")[place]?.dataset.cover === "on";
  const stuns = ["stomp", "bite"].includes(attack) && all("[data-stance=striking]").length;
  const cooks = all(".gauge.pan:not([data-ready], [hidden])").length;
  return phase === "cooking" && !burns && !stuns && !cooks ? layer : undefined;
}

/** Cooks until the kitchen is in the phase `end`. `take` makes each tap, `pace` ms after the last. */
export async function cookUntil(page, end, { take = clickTiles, pace = 0 } = {}) {
  for (let turn = 0; (await phase(page)) !== end; turn += 1) {
    expect(turn, `turns until ${end}`).toBeLessThan(400);
    const layer = await page.evaluate(dueLayer);
    if (layer) await take(page, layer);
    if (pace || !layer) await wait(page, layer ? pace : 416);
  }
}

/** Cooks from the announcements alone: it presses the first key that is named, or goes by memory. Gives all that it heard. */
export async function cookByEar(page, end) {
  let [all, order] = ["", []];
  for (let turn = 0; (await phase(page)) !== end; turn += 1) {
    expect(turn, `turns until ${end}`).toBeLessThan(400);
    const text = (await page.locator("#announcer").textContent()).trim();
    all += text;
    order = /with ([a-z, ]+)\./.exec(text)?.[1].split(", ") ?? order;
    const wanted = text.includes("From memory.") ? order[(await stack(page)).length] : "";
    const key = !/Wait…|Wait for/.test(text) && new RegExp(`${wanted}, ([A-Z])(;|\\.?$)`).exec(text)?.[1];
    await (key ? page.keyboard.press(`Key${key}`) : wait(page, 208));
  }
  expect(all).not.toContain("Mistake");
  return all;
}
