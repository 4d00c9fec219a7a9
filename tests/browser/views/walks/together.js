// The walks through two chefs' screens, and a room's.
import { says } from "../../drivers/languages.js";
import { tourProgress } from "../../drivers/packs.js";
import { action, open, press, stepClock, wait, waitOutGuard } from "../../drivers/player.js";
import { progress, seedProgress } from "../../drivers/saves.js";
import { closeDialog } from "../../drivers/screens.js";
import { NAMES, onServer } from "./online.js";
import { at, inTurn, named, opening, pressAfterWait, shown } from "./steps.js";

const pressing = (name) => (page) => press(action(page, name));
const begin = (kind) => inTurn(pressing(kind), (page) => shown(page, "[data-phase=countdown]"), (page) => wait(page, 3100));

/** Taps the next `layers` of a chef's order, on whichever grid has each. */
const stacking = (chef, layers) => async (page) => {
  for (let left = layers; left > 0; left -= 1) {
    const hasTapped = await page.evaluate((number) => {
      const all = (selector) => [...document.querySelectorAll(`[data-chef='${number}'] ${selector}`)];
      const tile = `[data-tile=${all("[data-ticket] [data-layer]")[all("[data-stack] [data-layer]").length]?.dataset.layer}]`;
      const found = all(tile)[0] ?? document.querySelector(tile);
      found?.click();
      return Boolean(found);
    }, chef);
    await wait(page, hasTapped ? 48 : 832);
  }
};

const until = (selector) => async (page) => {
  while (!(await page.locator(selector).count())) await wait(page, 1500);
};

const choosing = (pack, number) => async (page) => {
  await opening(says("together.change"))(page);
  await press(page.locator("dialog .choice .chip").nth(pack));
  await press(page.getByRole("button", { name: new RegExp(`^${number} · `) }));
};

const connections = new WeakMap();

/** The server seats the player and gives the levels. Then the test speaks for it, to show a full room. */
async function inScriptedRoom(page, server) {
  await page.routeWebSocket(/rooms/, (socket) => {
    const connection = { say: (message) => socket.send(JSON.stringify(message)) };
    connections.set(page, connection);
    socket.connectToServer().onMessage((text) => {
      connection.levels ??= JSON.parse(text).choices?.levels;
      connection.now ??= JSON.parse(text).seated?.now;
      if (!connection.isScripted) socket.send(text);
    });
  });
  await onServer(page, server);
}

const seat = (index, more) => (
  { seat: index + 1, name: NAMES[index % 5], avatar: index % 8, origin: "person", assisted: index % 4 === 1, playing: true, away: index === 6, ...more }
);

/** Shows the room at a `step` with so many `players`, of whom the first is this one, and the host. */
const room = (step, players, { watches = false, quick = false, cooks = false, cup = false } = {}) => async (page) => {
  const connection = Object.assign(connections.get(page), { isScripted: true });
  const origin = (index) => (quick && ["person", "ghost"][index]) || (quick ? "simulated" : "person");
  const seats = Array.from({ length: players }, (_, index) => seat(index, { origin: origin(index), playing: index > 0 || !watches }));
  const ranked = seats.filter((player) => player.playing).sort((a, b) => ((a.seat * 7) % 41) - ((b.seat * 7) % 41));
  const orders = (place) => Math.max(0, 9 - Math.floor(place / 3));
  const results = ranked.map((chef, place) => ({
    chef,
    place: place + 1,
    round_in_match: place < 9 ? 2 : 1,
    orders: orders(place),
    last_serve_ms: 31_400 + place * 300,
    out: !cup && place * 3 >= players * 2,
    points: cup ? { total: 120 - place * 7, gained: players - place } : null,
  }));
  const starts = step === "round" ? connection.now - 5000 : (step === "break" || (quick && step === "lobby")) && connection.now + 5000;
  connection.round = (connection.round ?? 0) + 1;
  connection.say({ room: { host: quick ? null : 1, seats, step, round: connection.round, round_in_match: 2, level: 2, starts: starts || null, ends: starts ? starts + 20_000 : null, results: step === "round" ? [] : results } });
  if (cooks) connection.say({ kitchen: { round: connection.round, starts, replay: connection.levels[2] } });
  if (step === "round") connection.say({ standings: { now: connection.now, safe: Math.ceil((ranked.length * 2) / 3), rows: ranked.map((player, place) => [player.seat, orders(place), [0, 1, 2, 3].slice(0, (place + 2) % 5)]) } });
  await shown(page, cooks ? ".places [data-you]" : `[data-step=${step}]${watches ? "[data-big]" : ":not([data-big])"} [data-seat='${players}']`);
};

export const TOGETHER_WALKS = {
  "two chefs' screens": {
    begin: inTurn((page) => seedProgress(page, { ...tourProgress(6), records: [...progress(Array(20).fill(1)).records, ...tourProgress(6).records.filter((record) => record.pack !== "campaign")] }), open),
    views: {
      Together: at("together"),
      "the levels for two": inTurn(opening(says("together.change")), (page) => shown(page, ".level-chips")),
      "a duel": inTurn(closeDialog, choosing(0, 9), begin("duel"), stacking(1, 20), stacking(2, 2)),
      "a duel's pause": inTurn(pressing("pause"), (page) => shown(page, "[data-action=finish]")),
      "the end of a duel's round": inTurn(begin("resume"), until(".round-end div")),
      "a duel's results": inTurn((page) => wait(page, 2700), (page) => wait(page, 3100), stacking(1, 9), until(".match-end"), waitOutGuard),
      "co-op": inTurn(at("together"), choosing(0, 3), begin("coop"), stacking(1, 22)),
      "co-op's results": inTurn(pressing("pause"), pressing("finish"), (page) => shown(page, "[data-action=next]"), waitOutGuard),
      "co-op with a line and a boss": inTurn(at("together"), choosing(6, 8), begin("coop"), stacking(1, 2)),
      "a duel with a line": inTurn(pressing("pause"), pressing("finish"), at("together"), begin("duel"), stacking(1, 2)),
      "the latest matches": inTurn(pressing("pause"), pressing("finish"), at("together", ".roster a")),
      "a watched match": inTurn((page) => press(page.locator(".roster a").last()), (page) => shown(page, ".halves"), (page) => wait(page, 3300)),
      "a broken match link": at("match/broken", "[data-screen=match] [role=alert]"),
    },
  },
  "a room that phones cannot reach": {
    begin: async (page, server) => {
      await seedProgress(page, progress([3]));
      await stepClock(page, new Date());
      await page.goto(server.privateUrl);
      await shown(page, "[data-screen]");
    },
    views: {
      "the offer to let phones in": inTurn(at("together", "[data-action=host]"), pressing("host"), (page) => shown(page, "[data-action=open-lan]")),
    },
  },
  "a room": {
    begin: inScriptedRoom,
    views: {
      "Together with a server": at("together", "[data-action=host]"),
      "the form for a room's code": at("room", ".door .ask"),
      "a wrong code": at("room/ZZZZZ", ".door [role=alert]"),
      "a room's door": inTurn((page) => page.route("**/rooms/ABCDE", (route) => route.fulfill({ status: 204 })), at("room/ABCDE", ".door .faces")),
      "a new room": inTurn(at("together"), pressing("host"), (page) => wait(page, 300), (page) => shown(page, "[data-seat]")),
      "a room's levels": inTurn(opening(says("together.change")), (page) => shown(page, ".level-chips")),
      "adding a pack in a room": inTurn((page) => pressAfterWait(named(page, says("room.add_pack"))), (page) => shown(page, "dialog textarea")),
      "the host's question before leaving": inTurn(closeDialog, opening("[data-action=leave]")),
      "a lobby": inTurn(closeDialog, room("lobby", 7)),
      "a full lobby on a big screen": room("lobby", 41, { watches: true }),
      "a race": room("round", 12, { cooks: true }),
      "the question before leaving": opening("[data-action=pause]"),
      "a few dishes going up": inTurn(closeDialog, room("round", 5, { watches: true }), waitOutGuard),
      "forty dishes going up": room("round", 41, { watches: true }),
      "a break between heats": room("break", 6),
      "a cup's table": room("break", 7, { cup: true }),
      "a podium": room("podium", 6),
      "who is in the room": inTurn((page) => press(named(page, says("room.players"))), (page) => shown(page, "dialog .players")),
      "a podium on a big screen": inTurn(closeDialog, room("podium", 13, { watches: true })),
      "the settings on a big screen's podium": opening(says("room.game")),
      "a quick match's lobby": inTurn(closeDialog, room("lobby", 2, { quick: true })),
      "a quick match's podium": room("podium", 4, { quick: true }),
    },
  },
};
