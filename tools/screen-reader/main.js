// Plays the game by ear. Each key is chosen from what Orca has said, and nothing reads the page or its pixels.
import { startServer } from "../stage.js";
import { openDesktop } from "./desktop.js";

const MOST_TABS = 60;

const { url } = await startServer();
const { listen, press } = await openDesktop(url, process.argv[2]);

/**
 * Presses a key, and returns what Orca says in answer.
 * @param {string} key
 * @param {RegExp} [wanted]
 */
function ask(key, wanted) {
  press(key);
  return listen(wanted);
}

/**
 * Presses Tab until Orca names the control.
 * @param {RegExp} name
 */
async function tabTo(name) {
  for (let count = 0; count < MOST_TABS; count += 1) {
    if (name.test(await ask("Tab"))) return;
  }
  throw new Error(`Tab never reached ${name}`);
}

/**
 * Goes to a control and presses it.
 * @param {RegExp} name
 * @param {RegExp} answer What Orca should say next.
 */
async function choose(name, answer) {
  await tabTo(name);
  return ask("Return", answer);
}

/** The kitchen names the next layer and its key, such as "cheese, D". */
const NEXT_KEY = /, ([A-Z])\s*$/m;

async function winLevelOne() {
  await listen(/Play/);
  await ask("Return", NEXT_KEY);
  await ask("Escape", /Resume/);
  let speech = await ask("Return", NEXT_KEY);
  while (!/Three stars/.test(speech)) {
    const key = [...speech.matchAll(new RegExp(NEXT_KEY, "gm"))].at(-1)?.[1];
    speech = key ? await ask(key.toLowerCase()) : await listen();
  }
  await listen(/Kitchen legend! 3 stars/);
}

async function buyAnUpgrade() {
  await choose(/Map/, /stars/);
  await choose(/Shop/, /Shop/);
  await choose(/Buy .* for \d+ coins/, /Bought/);
}

/** The times tables give a clue such as "7 × 8", which Orca reads as "7 times 8". */
const SUM = /(\d+) (?:×|times) (\d+)/;

async function cookAWord() {
  await choose(/Home/, /Play/);
  await choose(/Level packs/, /Level packs/);
  await choose(/from a list/, /dialog/);
  await choose(/Times tables/, /Times tables/);
  await choose(/Play/, /Times tables/);
  // The focus is on Play in the pack's preview, on level 1 in its map, and on Start in the level's card.
  await ask("Return", /Map/);
  await ask("Return", /Start/);
  const [, first, second] = SUM.exec(await ask("Return", SUM)) ?? [];
  const digits = [...String(Number(first) * Number(second))];
  for (const digit of digits.slice(0, -1)) await ask(digit, /So far/);
  await ask(digits[digits.length - 1], /\d+ coins/);
}

for (const task of [winLevelOne, buyAnUpgrade, cookAWord]) {
  await task();
  console.log(`${task.name}: done by ear`);
}
process.exit();
