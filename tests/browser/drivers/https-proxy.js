// Starts the real nginx or Caddy with a local certificate. Each function gives the proxy's origin, and
// a way to stop it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { expect } from "./test.js";

async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await new Promise((closed) => listener.close(closed));
  return port;
}

const isListening = (port) =>
  new Promise((answer) => {
    const socket = net.connect(port, "127.0.0.1", () => answer(Boolean(socket.destroy())));
    socket.on("error", () => answer(false));
  });

const deployed = (name) => fs.readFileSync(path.join(import.meta.dirname, "../../../deploy", name), "utf8");

/** Replaces a part of a configuration, and fails if the part is not there. */
function edited(text, part, replacement) {
  expect(text).toContain(part);
  return text.replace(part, replacement);
}

/** Runs the program that `launch` returns for a new folder and a free port. */
async function start(launch) {
  const [folder, port] = [fs.mkdtempSync(path.join(os.tmpdir(), "chefdash-proxy-")), await freePort()];
  const proxy = launch(folder, port);
  await expect.poll(() => isListening(port)).toBe(true);
  const stop = async () => {
    if (proxy.kill("SIGKILL")) await once(proxy, "exit");
    fs.rmSync(folder, { recursive: true });
  };
  return { origin: `https://127.0.0.1:${port}`, stop };
}

/** `httpBlock` is given the port, and finds its certificate in `certificate.pem` and `key.pem`. */
const startNginx = (httpBlock) =>
  start((folder, port) => {
    const certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=chefdash -keyout key.pem -out certificate.pem";
    execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder}/${kind};`);
    // Only root's nginx heeds `user`, whose default names a group that Debian lacks.
    fs.writeFileSync(
      path.join(folder, "nginx.conf"),
      `daemon off; master_process off; user daemon; pid ${folder}/pid; events {}
      http { access_log off; ${temporary.join(" ")}\n${httpBlock(port)} }`,
    );
    return spawn("nginx", ["-p", folder, "-e", "errors.log", "-c", `${folder}/nginx.conf`], { stdio: "inherit" });
  });

/** Starts nginx in front of several servers. `sites` maps a path such as `/school/` to a server's address. */
export function startHttpsProxy(sites, { bodyLimit = "12m" } = {}) {
  const locations = Object.entries(sites).map(([at, url]) => `location ${at} { proxy_pass ${url}; proxy_set_header Host $http_host; }`);
  return startNginx(
    (port) => `server { listen 127.0.0.1:${port} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
      client_max_body_size ${bodyLimit}; ${locations.join(" ")} }`,
  );
}

/** Starts nginx with `deploy/nginx.conf`, edited for the path `at` as its comments say. */
export const startDeployedNginx = (serverUrl, at) =>
  startNginx((port) => {
    let text = deployed("nginx.conf").replaceAll("/etc/ssl/chefdash/", "");
    text = edited(text, "listen 443", `listen 127.0.0.1:${port}`);
    text = edited(text, "127.0.0.1:7420", new URL(serverUrl).host);
    return edited(text, "location / {", `location ${at} {`);
  });

/** Starts Caddy with `deploy/Caddyfile`, edited for the path `at` as its comments say. */
export const startDeployedCaddy = (serverUrl, at) =>
  start((folder, port) => {
    let text = deployed("Caddyfile");
    if (at !== "/") text = edited(text, "\timport chefdash\n", "").replace(/#(?=\S|\t)/g, "");
    // These options keep Caddy to loopback, and to a certificate that it signs itself.
    const local = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n";
    fs.writeFileSync(path.join(folder, "Caddyfile"), local + text);
    const settings = { CHEFDASH_DOMAIN: `127.0.0.1:${port}`, CHEFDASH_UPSTREAM: new URL(serverUrl).host };
    return spawn("caddy", ["run"], { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, ...settings }, stdio: "ignore" });
  });
