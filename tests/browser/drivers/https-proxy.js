// Starts the real nginx with a self-signed certificate, in front of servers that each get a path.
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

/** `sites` maps a path such as `/school/` to a server's address. Gives the proxy's origin, and a way to stop it. */
export async function startHttpsProxy(sites, { bodyLimit = "12m" } = {}) {
  const [folder, port] = [fs.mkdtempSync(path.join(os.tmpdir(), "chefdash-nginx-")), await freePort()];
  const certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=chefdash -keyout key.pem -out cert.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const locations = Object.entries(sites).map(([at, url]) => `location ${at} { proxy_pass ${url}; proxy_set_header Host $http_host; }`);
  // Only root's nginx heeds `user`, whose default names a group that Debian lacks.
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder}/${kind};`);
  fs.writeFileSync(
    path.join(folder, "nginx.conf"),
    `daemon off; master_process off; user daemon; pid ${folder}/pid; events {}
    http {
      access_log off; ${temporary.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        client_max_body_size ${bodyLimit}; ${locations.join(" ")}
      }
    }`,
  );
  const nginx = spawn("nginx", ["-p", folder, "-e", "errors.log", "-c", `${folder}/nginx.conf`], { stdio: "inherit" });
  await expect.poll(() => isListening(port)).toBe(true);
  const stop = async () => {
    if (nginx.kill("SIGKILL")) await once(nginx, "exit");
    fs.rmSync(folder, { recursive: true });
  };
  return { origin: `https://127.0.0.1:${port}`, stop };
}
