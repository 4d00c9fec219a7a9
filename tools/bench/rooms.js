// Measures what live rooms cost the server, beside Colyseus relaying the same traffic. It needs Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { binary } from "../../playwright.config.js";
import { sleep } from "../stage.js";
import { cookBlind, fill, tapsOf } from "./crowd.js";
import { kb, percentile } from "./figure.js";

const [ROOMS, SIZE, LOBBIES] = [200, 10, 1000];
/** The figures are taken between these times of a round. */
const [FROM_MS, UNTIL_MS] = [5000, 35_000];
const TURNS = 3;
// Each server that is started adds two listeners, which clear up after it.
process.setMaxListeners(30);

/** @typedef {import("./crowd.js").Player} Player */

/**
 * @param {string} program
 * @param {string[]} options
 */
async function serve(program, options) {
  const child = spawn(program, options, { stdio: ["ignore", "pipe", "inherit"], env: { ...process.env, NODE_ENV: "production" } });
  process.on("exit", () => child.kill("SIGKILL"));
  let said = "";
  let url;
  while (!(url = said.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0])) said += await once(child.stdout, "data");
  await sleep(1000);
  const read = (/** @type {string} */ file) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  return {
    url,
    cpuSeconds: () => read("stat").split(" ").slice(13, 15).reduce((sum, ticks) => sum + Number(ticks) / 100, 0),
    bytes: () => 1024 * Number(/VmRSS:\s*(\d+)/.exec(read("status"))?.[1]),
    stop: () => child.kill("SIGKILL"),
  };
}

function serveOurs() {
  const folder = mkdtempSync(`${tmpdir()}/chefdash-rooms-`);
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return serve(binary, ["--port", "0", "--no-open", "--trusted-proxy", "127.0.0.1", "--database", `sqlite:${folder}/game.sqlite`]);
}

/** @param {number} room */
const addressOf = (room) => `10.0.${room >> 8}.${room & 255}`;

/**
 * @typedef {object} Side
 * @property {() => ReturnType<typeof serve>} serve
 * @property {(url: string, room: number) => Promise<{ players: Player[], start: () => Promise<number> }>} fill `start` gives the time at which the round's clock does.
 */

/** @type {Side} */
const OURS = {
  serve: serveOurs,
  async fill(url, room) {
    const { players } = await fill(url, SIZE, addressOf(room));
    const start = () => new Promise((starts) => {
      players[0].onKitchen = (round) => starts(round.starts);
      players[0].say("start");
    });
    return { players, start };
  },
};

/** @type {Side} */
const COLYSEUS = {
  serve: () => serve(process.execPath, [`${import.meta.dirname}/relay.js`]),
  async fill(url) {
    const client = new (await import("@colyseus/sdk")).Client(url);
    const rooms = [await client.create("race")];
    while (rooms.length < SIZE) rooms.push(await client.joinById(rooms[0].roomId));
    const players = rooms.map((room, index) => {
      /** @type {Player} */
      const player = { seat: index + 1, sendTaps: (taps) => room.send("taps", taps), onStandings() {}, close: () => void room.leave() };
      room.onMessage("standings", ({ rows }) => player.onStandings(rows));
      return player;
    });
    return { players, start: async () => Date.now() + 3000 };
  },
};

/** @param {Side} side */
async function race(side) {
  const server = await side.serve();
  const idle = server.bytes();
  const rooms = [];
  while (rooms.length < ROOMS) rooms.push(await side.fill(server.url, rooms.length));
  /** @type {number[]} */
  const delays = [];
  let [isTimed, expected] = [false, 0];
  const rounds = Promise.all(rooms.map(async ({ players, start }) => {
    await sleep(Math.random() * 1000);
    const starts = await start();
    /** @type {number[][]} When each seat made each tap, or NaN if it is not timed. */
    const made = Array.from({ length: SIZE + 1 }, () => []);
    await Promise.all(players.map((player) => {
      const seen = Array(SIZE + 1).fill(0);
      player.onStandings = (rows) => {
        for (const row of rows) {
          for (const seat = row[0]; seat !== player.seat && seen[seat] < tapsOf(row); seen[seat] += 1) {
            if (made[seat][seen[seat]]) delays.push(performance.now() - made[seat][seen[seat]]);
          }
        }
      };
      return cookBlind(player, { starts, lasts: UNTIL_MS + 1000 }, () => {
        made[player.seat].push(isTimed ? performance.now() : NaN);
        expected += isTimed ? SIZE - 1 : 0;
      });
    }));
  }));
  await sleep(3000 + FROM_MS);
  const before = server.cpuSeconds();
  isTimed = true;
  await sleep(UNTIL_MS - FROM_MS);
  isTimed = false;
  const [cpu, bytes] = [server.cpuSeconds() - before, server.bytes()];
  await rounds;
  if (delays.length !== expected) throw new Error(`${delays.length} of ${expected} taps reached the other players`);
  for (const player of rooms.flatMap((room) => room.players)) player.close();
  await sleep(1000);
  server.stop();
  return { cpu: (cpu * 100_000) / (UNTIL_MS - FROM_MS), bytes: (bytes - idle) / (ROOMS * SIZE), delay: percentile(delays, 99) };
}

async function lobbyBytes() {
  const server = await serveOurs();
  const players = [];
  for (let room = 0; room < LOBBIES; room += 1) players.push(...(await fill(server.url, SIZE, addressOf(room))).players);
  // The wait is long enough for the heartbeats and a ping.
  await sleep(15_000);
  const bytes = server.bytes();
  for (const player of players) player.close();
  server.stop();
  return bytes;
}

/** @returns {Promise<import("./figure.js").Figure[]>} */
export async function rooms() {
  /** @type {Awaited<ReturnType<typeof race>>[][]} */
  const turns = [];
  while (turns.length < TURNS) turns.push([await race(OURS), await race(COLYSEUS)]);
  /**
   * @param {string} name
   * @param {"cpu" | "bytes" | "delay"} field
   * @param {(value: number) => string} show
   * @param {[string, number]} goal
   */
  const figure = (name, field, show, [goal, share]) => {
    const [ours, theirs] = [0, 1].map((side) => percentile(turns.map((turn) => turn[side][field]), 50));
    return { name, game: `${show(ours)} (${(ours / theirs).toFixed(2)} ×)`, baseline: show(theirs), goal, holds: ours <= theirs * share };
  };
  const waiting = await lobbyBytes();
  return [
    figure("Server CPU for 2,000 players", "cpu", (value) => `${value.toFixed(1)}% of a core`, ["two thirds of Colyseus's", 2 / 3]),
    figure("Server memory per player", "bytes", kb, ["a third", 1 / 3]),
    figure("A tap to the others' screens, 99th percentile", "delay", (value) => `${value.toFixed(1)} ms`, ["no worse", 1]),
    { name: "10,000 players in lobbies", game: `${(waiting / 1e6).toFixed(0)} MB`, baseline: "", goal: "under 200 MB", holds: waiting < 200e6 },
  ];
}
