// Tests the proxies' files in `deploy/`, over HTTPS, at the root and under a path.
import { startDeployedCaddy, startDeployedNginx } from "../drivers/https-proxy.js";
import { action, press } from "../drivers/player.js";
import { enter, host } from "../drivers/rooms.js";
import { link, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const TRUSTING = { options: { ignoreHTTPSErrors: true } };

for (const [name, startProxy] of Object.entries({ Caddy: startDeployedCaddy, nginx: startDeployedNginx })) {
  for (const at of ["/", "/chefdash/"]) {
    test(`behind ${name} at ${at}, two players meet in a room and the operator signs in`, async ({ device, server, guard, browser }) => {
      const proxy = await startProxy(server.url, at);
      try {
        const site = { url: proxy.origin + at };
        guard.allowOrigin(site.url);
        await server.restartWith("--trusted-proxy", "127.0.0.1", "--public-url", site.url);
        const operator = await (await browser.newContext(TRUSTING.options)).newPage();
        // Caddy listens a moment before it has its certificate. An address without its last slash works too.
        await expect(async () => expect((await operator.request.get(site.url.slice(0, -1))).url()).toBe(site.url)).toPass();

        const [first, code] = await host(device, site, TRUSTING);
        await enter(device, site, code, "Ana", TRUSTING);
        await expect(first.locator("[data-seat]")).toHaveCount(2);
        await expect(action(first, "start")).toBeEnabled();
        await press(first.locator(".welcome button"));
        expect(await link(first)).toBe(`${site.url}#/room/${code}`);
        await expect(first.locator("[property='og:image']")).toHaveAttribute("content", `${site.url}chefdash-card.png`);
        expect((await operator.request.get(`${site.url}chefdash-card.png`)).headers()["content-type"]).toBe("image/png");

        await operator.goto(server.admin("link").trim());
        await expect(operator.getByText("There are no open reports.")).toBeVisible();
        expect(await operator.context().cookies()).toMatchObject([{ path: `${at}operator/api`, secure: true, httpOnly: true }]);
        expect((await operator.request.get(`${site.url}metrics`)).status()).toBe(403);
      } finally {
        await proxy.stop();
      }
    });
  }
}
