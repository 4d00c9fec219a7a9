// Prints each speed figure beside the baseline's, measured in the same run. See docs/developers/speed.md.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { cpus } from "node:os";
import { start } from "../stage.js";
import { library } from "./library.js";
import { load, menus } from "./load.js";
import { frames, taps } from "./play.js";
import { idle, memory } from "./memory-and-idle.js";
import { returning } from "./returning.js";
import { rooms } from "./rooms.js";
import { together } from "./together.js";
import { trace } from "./trace.js";

const PARTS = new Map(Object.entries({ load, menus, returning, taps, trace, frames, memory, idle, library, together, rooms }));
const asked = process.argv.slice(2);
if (asked.some((name) => !PARTS.has(name))) {
  console.error(`Usage: scripts/bench [${[...PARTS.keys()].join("|")}]…`);
  process.exit(2);
}

/** Linux's eight counts of CPU time, the last of which is time lost to a hypervisor. Other systems give none. */
const cpuTicks = () =>
  existsSync("/proc/stat") ? readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1, 9).map(Number) : [];

const baseline = readFileSync(new URL("baseline.html", import.meta.url));
const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html", "cache-control": "max-age=3600" }).end(baseline));
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const stage = await start();
const bench = { game: stage.url, baseline: `http://127.0.0.1:${port}/`, newTab: stage.newTab };

const ticksAtStart = cpuTicks();
console.log(`Chromium ${stage.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| Figure | ChefDash | Baseline | Goal | Holds |\n|---|---|---|---|---|");
for (const [name, part] of PARTS) {
  if (asked.length && !asked.includes(name)) continue;
  for (const figure of await part(bench)) {
    const verdict = figure.goal ? `${figure.goal} | ${figure.holds ? "yes" : "NO"}` : " | ";
    console.log(`| ${figure.name} | ${figure.game} | ${figure.baseline} | ${verdict} |`);
    if (figure.goal && !figure.holds) process.exitCode = 1;
  }
}
const ticks = cpuTicks().map((now, index) => now - ticksAtStart[index]);
if (ticks.length) {
  const stolen = ticks[7] / ticks.reduce((sum, count) => sum + count);
  console.log(`\nOther virtual machines took ${(stolen * 100).toFixed(1)}% of the CPU time.`);
}
await stage.stop();
server.close();
