// A mock of a game portal such as itch.io. Its page shows an uploaded zip file in a frame of another
// site. Each upload gets a new folder, folders answer 403, and files are compressed only with gzip.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { test as base } from "./static-host.js";
import { binary } from "./test.js";

class Portal {
  #uploads = 0;

  constructor(pages, files) {
    this.files = files;
    /** The address of the game's page. It says `localhost`, which makes it another site than the frame's. */
    this.url = `${pages.origin.replace("127.0.0.1", "localhost")}/chefdash`;
    this.size = [800, 450];
    pages.intercept = (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(this.#page());
    files.intercept = (address, response) => this.#send(address, response);
  }

  #page() {
    const [width, height] = this.size;
    const frame = `src="${this.files.origin}/${this.#uploads}/index.html" width="${width}" height="${height}"`;
    // The frame is not allowed the clipboard or the share sheet.
    return `<link rel="icon" href="data:,"><body style="margin:0"><iframe ${frame} style="border:0" allow="autoplay; fullscreen"></iframe>`;
  }

  #send(address, response) {
    if (address.endsWith("/")) return response.writeHead(403).end();
    if (!address.endsWith(".wasm")) return false;
    const compressed = gzipSync(fs.readFileSync(path.join(this.files.root, address)));
    return response.writeHead(200, { "content-type": "application/wasm", "content-encoding": "gzip" }).end(compressed);
  }

  /** Exports a zip file and unpacks it into a new folder. The last upload's folder is deleted. */
  upload(...options) {
    const [zip, folderOf] = [path.join(this.files.root, "game.zip"), (upload) => path.join(this.files.root, String(upload))];
    execFileSync(binary, ["export", zip, ...options]);
    fs.rmSync(folderOf(this.#uploads), { recursive: true, force: true });
    execFileSync("unzip", ["-q", zip, "-d", folderOf(++this.#uploads)]);
  }

  /** Opens the game's page, and returns the frame once the game runs in it. */
  async open(page) {
    await page.goto(this.url);
    const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
    await frame.locator("[data-screen=home]").waitFor();
    return frame;
  }
}

export const test = base.extend({
  portal: async ({ host, otherHost, guard }, use) => {
    const portal = new Portal(host, otherHost);
    guard.allowOrigin(portal.url);
    await use(portal);
  },
});
