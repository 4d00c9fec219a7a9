// The baseline for rooms: Colyseus takes each tap on trust, and sends the standings ten times a second.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { LAYERS, plateOf } from "./crowd.js";

class Race extends Room {
  /** @type {Map<number, number>} Each seat's taps. */
  taps = new Map();
  hasMoved = false;

  /** @override */
  onCreate() {
    this.onMessage("taps", (client, { from, taps }) => {
      this.taps.set(this.clients.indexOf(client) + 1, from + taps.length);
      this.hasMoved = true;
    });
    this.clock.setInterval(() => {
      const rows = [...this.taps].sort((a, b) => b[1] - a[1]).map(([seat, taps]) => [seat, Math.floor(taps / LAYERS), plateOf(taps)]);
      if (this.hasMoved) this.broadcast("standings", { now: Date.now(), rows });
      this.hasMoved = false;
    }, 100);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("race", Race);
await server.listen(0, "127.0.0.1");
const address = /** @type {import("node:net").AddressInfo} */ (transport.server?.address());
console.log(`http://127.0.0.1:${address.port}/`);
