// Every online screen and dialog passes the checks that `views.js` holds the others to.
import { audit } from "./audit.js";
import { expect } from "./fixtures.js";
import { dialog, fixture } from "./keeper.js";
import { closeDialog, play } from "./modes.js";
import { chooseFile, level, pack } from "./pack-maker.js";
import { action, go, press, progress, seed } from "./player.js";
import { checkReach } from "./reach.js";
import { account, join, submit, test } from "./server.js";

const WIDEST = "W".repeat(40);
const NAMES = ["Zesty Dumpling 214", WIDEST, "Mika", "Señora Pérez", "Plucky Waffle 307"];

/** A board of a million, with the player far down it. Real boards are in `online.spec.js`. */
async function crowdBoards(page) {
  const { id, name } = await account(page);
  const entry = (rank, own) => {
    const orders = Math.round(24 - Math.log(rank));
    return { rank, score: 1, player: "", name: NAMES[rank % 5], orders, coins: orders * 555, last_serve_ms: 58_250, timed: rank !== 4, ...own };
  };
  const entries = Array.from({ length: 50 }, (_, index) => entry(index + 1));
  const around = [entry(123_455), entry(123_456, { player: id, name }), entry(123_457)];
  const spread = Array.from({ length: 24 }, (_, index) => [index + 1, Math.round(1e5 * Math.exp(-((index - 8) ** 2) / 30))]);
  await page.route(/boards\/.*\?/, (route) => {
    const isDaily = route.request().url().includes("daily");
    return route.fulfill({ json: { class: "plain", players: 1_000_000, entries, around, spread: isDaily ? spread : [] } });
  });
  await page.route("**/scores/1", (route) => route.fulfill({ json: { name: WIDEST, replay: fixture("formats/replay-1.code").trim() } }));
}

for (const locale of ["en", "es"]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale, contextOptions: { reducedMotion: "reduce" } });

    test("every online view is open to all, and within reach at every size", async ({ device }) => {
      test.setTimeout(480_000);
      const page = await device({ before: (own) => seed(own, "progress", progress([3, 2])) });
      const check = async (name, sign) => {
        await expect(page.locator(sign).first()).toBeVisible();
        await audit(page, name);
        await checkReach(page, name);
      };
      const at = (route, sign) => go(page, `#/${route}`).then(() => check(route, sign));
      const opening = (name, sign) => press(action(page, name)).then(() => check(name, `dialog ${sign}`));

      await at("home", "[data-go=online]");
      await at("daily", "[data-action=boards]");
      await opening("boards", "[data-action=join-online]");
      await at("online", "[data-action=join-online]");
      await at("online/pair/ABCD-EFGH", "input[value]");
      await join(page, WIDEST);
      await crowdBoards(page);
      await submit(page, /new club|club nuevo/, WIDEST);
      await check("a club", "[data-rank]");
      await opening("invite", ".qr");
      await at("online", ".roster a");
      await opening("pair", ".qr");
      await closeDialog(page);
      await at("daily", ".spread");
      await at("rush", "[data-rank]");
      await at("truck", "[data-rank]");
      await at("map/2", "[data-rank]");
      await press(page.locator("[data-rank='1']"));
      await check("a row", "dialog [data-action=race]");
      await opening("report", "input");
      await go(page, "#/home");
      await go(page, "#/map/1");
      await play(page, { pace: 300 });
      await check("the results", ".sent p");

      await go(page, "#/packs");
      await chooseFile(page, JSON.stringify(pack({ name: WIDEST, levels: [level({ name: WIDEST })] })));
      await press(dialog(page).locator(".primary"));
      await press(page.locator("[data-level='1']"));
      const map = new URL(page.url()).hash.replace(/\/1$/, "");
      await play(page, { orders: 2, pace: 300 });
      await go(page, map);
      await opening("publish", "[data-action=publish]");
      await press(action(page, "publish"));
      await check("a published pack", "[data-action=like]");
      await at("gallery", ".fetched a.postcard");
      await at("gallery/night-shift", "[data-action=remix]");
    });
  });
}
