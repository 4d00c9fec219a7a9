// The small part of W3C WebDriver that the tests of Firefox and WebKit need. Playwright drives only its
// own builds of those browsers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class WebDriver {
  #children = [];
  #home = fs.mkdtempSync(path.join(os.tmpdir(), "chefdash-browser-"));
  #env = { ...process.env, HOME: this.#home, XDG_CACHE_HOME: this.#home };
  #url;
  #hasSession = false;

  /** Starts a program in a new process group, so that `quit` also ends what it started. */
  async #spawn(program, args, stdout = "ignore") {
    const stdio = ["ignore", stdout, "ignore"];
    const child = spawn(program, args, { env: this.#env, stdio, detached: true });
    await once(child, "spawn");
    this.#children.unshift(child);
    return child;
  }

  /** Gives a screen to a browser that has no headless mode. */
  async startDisplay() {
    const args = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"];
    const [number] = await once((await this.#spawn("Xvfb", args, "pipe")).stdout, "data");
    Object.assign(this.#env, { DISPLAY: `:${String(number).trim()}`, GDK_BACKEND: "x11" });
  }

  async start(program, args, capabilities) {
    const port = await freePort();
    await this.#spawn(program, [`--port=${port}`, ...args]);
    this.#url = `http://127.0.0.1:${port}`;
    await expect(() => this.#send("GET", "/status")).toPass({ timeout: 30_000 });
    const session = await this.#send("POST", "/session", {
      capabilities: { alwaysMatch: capabilities },
    });
    this.#url += `/session/${session.sessionId}`;
    this.#hasSession = true;
  }

  async #send(method, command, body) {
    const response = await fetch(this.#url + command, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${command}: ${value.error}: ${value.message}`);
    return value;
  }

  goto(url) {
    return this.#send("POST", "/url", { url });
  }

  async evaluate(fn) {
    const script = `return JSON.stringify((${fn})() ?? null)`;
    return JSON.parse(await this.#send("POST", "/execute/sync", { script, args: [] }));
  }

  /** Makes a real click, once the element is there and nothing covers it. */
  async click(selector, { timeout = 15_000 } = {}) {
    await expect(async () => {
      const found = await this.#send("POST", "/element", { using: "css selector", value: selector });
      await this.#send("POST", `/element/${found[ELEMENT]}/click`, {});
    }).toPass({ intervals: [100], timeout });
  }

  async screenshot() {
    return Buffer.from(await this.#send("GET", "/screenshot"), "base64");
  }

  async quit() {
    if (this.#hasSession) await this.#send("DELETE", "").catch(() => {});
    for (const child of this.#children.filter((c) => c.exitCode === null && !c.signalCode)) {
      process.kill(-child.pid);
      await once(child, "exit");
    }
    fs.rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }
}
