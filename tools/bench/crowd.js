// Simulated players for rooms, who cook the level that `CHEFDASH_LEVEL` holds.
import WebSocket from "ws";

export const LAYERS = 12;
const INGREDIENTS = 8;
/** With the flash after a serve, twelve taps take six seconds. */
const [TAP_MS, ORDER_MS] = [470, 6000];

/** @typedef {[seat: number, orders: number, plate: number[]]} Row */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {(message: object) => void} sendTaps
 * @property {(rows: Row[]) => void} onStandings
 * @property {() => void} close
 */

/** @param {number} taps */
export const plateOf = (taps) => Array.from({ length: taps % LAYERS }, (_, layer) => layer % INGREDIENTS);

/** @param {Row} row */
export const tapsOf = ([, orders, plate]) => orders * LAYERS + (plate.length % LAYERS);

/**
 * Taps until the round's time reaches `lasts`.
 * @param {Player} player
 * @param {{ starts: number, lasts: number, round?: number }} round `starts` is on the wall's clock.
 * @param {(tap: number) => void} onTap
 */
export async function cookBlind(player, { starts, lasts, round = 1 }, onTap = () => {}) {
  const first = Math.floor(Math.random() * ORDER_MS / 3);
  for (let from = 0; ; from += 1) {
    const at = first + Math.floor(from / LAYERS) * ORDER_MS + (from % LAYERS) * TAP_MS;
    if (at >= lasts) return;
    await new Promise((done) => setTimeout(done, starts + at - Date.now()));
    onTap(from);
    player.sendTaps({ round, from, taps: [[at, (from % LAYERS) % INGREDIENTS]] });
  }
}

/**
 * Takes a seat in one of our rooms.
 * @param {string} url The server's.
 * @param {string} code
 * @param {string} address What a proxy would say that it comes from.
 */
export async function join(url, code, address) {
  const socket = new WebSocket(`${url}api/v1/rooms/${code}/socket`, { headers: { "x-forwarded-for": address } });
  const say = (/** @type {unknown} */ message) => socket.send(JSON.stringify(message));
  const player = {
    seat: 0,
    say,
    sendTaps: (/** @type {object} */ taps) => say({ taps }),
    /** @type {Player["onStandings"]} */
    onStandings: () => {},
    /** @type {(round: { round: number, starts: number }) => void} */
    onKitchen: () => {},
    close: () => socket.terminate(),
  };
  socket.on("open", () => say({ hello: {} }));
  await new Promise((seated) => {
    socket.on("message", (text) => {
      const message = JSON.parse(String(text));
      if (message.standings) player.onStandings(message.standings.rows);
      if (message.kitchen) player.onKitchen(message.kitchen);
      if (message.seated) seated((player.seat = message.seated.seat));
      if (message.refused) throw new Error(`the server refused a simulated player: ${message.refused.message}`);
    });
  });
  return player;
}

/**
 * Opens one of our rooms, and fills it. The first player is its host.
 * @param {string} url
 * @param {number} size
 * @param {string} address
 */
export async function fill(url, size, address) {
  const opened = await fetch(`${url}api/v1/rooms`, { method: "POST", headers: { "x-forwarded-for": address } });
  const { code } = /** @type {{ code: string }} */ (await opened.json());
  const players = [await join(url, code, address)];
  players[0].say({ choose: { knockout: false, levels: [process.env.CHEFDASH_LEVEL], assists: true, locked: false, typed_names: true } });
  players.push(...(await Promise.all(Array.from({ length: size - 1 }, () => join(url, code, address)))));
  return { code, players };
}
