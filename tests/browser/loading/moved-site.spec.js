// Tests what a player who has the game from one address sees when the site moves to another.
import { kept, stopWorkerClock, test, visit, visitUntilWorkerRests } from "../drivers/static-host.js";
import { expect } from "../drivers/test.js";

test.use({ serviceWorkers: "allow" });

/** The kept game asks its old host for a server, and its policy stops a redirect to another origin. */
const STOPPED_REDIRECT = /^(Connecting to '\S+\/online\.json' violates|CSP violation: connect-src \S+\/online\.json)/;

const CORS = { "access-control-allow-origin": "*" };

/** Keeps the game from `old/`, and gives that address. */
async function settle(page, host) {
  const { url } = host.put("old/");
  await page.addInitScript(() =>
    addEventListener("chefdash:moved", () => (window.told = document.documentElement.dataset.moved)),
  );
  await visit(page, url);
  await kept(page, url);
  // The first visit may still be loading pictures and styles, which the move would redirect.
  await page.goto("about:blank");
  return url;
}

function redirect(host, to, headers = {}) {
  host.intercept = (file, response, query) =>
    file.startsWith("/old/") &&
    response.writeHead(301, { location: to + file.slice("/old/".length) + query, ...headers }).end();
}

async function told(page) {
  await page.waitForFunction(() => window.told);
  return page.locator("html").getAttribute("data-moved");
}

test("a move within the origin is followed, with the link's fragment", async ({ page, host }) => {
  const old = await settle(page, host);
  const { url } = host.put("new/");
  redirect(host, url);
  await stopWorkerClock(page, old);
  await page.goto(`${old}#/settings`);
  expect(page.url()).toBe(`${url}#/settings`);
  await expect(page.locator("[data-screen=settings]")).toBeVisible();
});

for (const [kind, headers] of [["can", CORS], ["cannot", {}]]) {
  test(`a move to an origin that ${kind} be read starts the kept game, and gives the way there`, async ({
    page,
    host,
    otherHost,
    guard,
  }) => {
    guard.allowFault(STOPPED_REDIRECT);
    const old = await settle(page, host);
    const { url } = otherHost.put("new/");
    otherHost.headers = headers;
    redirect(host, url, headers);
    await stopWorkerClock(page, old);

    await visit(page, old);
    const way = await told(page);
    expect(page.url()).toBe(old);
    await visit(page, way);
    const arrival = page.url();
    expect(arrival.split("?")[0]).toBe(url);

    // The address that the player ends on, and may bookmark, works offline like any other.
    await kept(page, url);
    otherHost.online = false;
    await visit(page, arrival);
  });
}

test("a move is told even when the host answers after the game has started", async ({ page, host, otherHost, guard }) => {
  guard.allowFault(STOPPED_REDIRECT);
  const old = await settle(page, host);
  const waiting = [];
  host.intercept = (...request) => waiting.push(request);
  await visit(page, old);
  const { url } = otherHost.put("");
  redirect(host, url);
  for (const request of waiting) host.intercept(...request);
  await visit(page, await told(page));
  expect(new URL(page.url()).origin).toBe(otherHost.origin);
});

const NO_MOVES = {
  "being offline": (host) => (host.online = false),
  "a network that asks for a login": (host) => (host.intercept = (_, response) => response.writeHead(511).end("Log in")),
  "a redirect to a page that is not the game": (host, otherHost) => {
    otherHost.intercept = (_, response) => response.writeHead(200, { "content-type": "text/html", ...CORS }).end("Log in");
    redirect(host, `${otherHost.origin}/`, CORS);
  },
  "a redirect between the page's own addresses": (host) => {
    host.intercept = (file, response) => file === "/old/" && response.writeHead(301, { location: "index.html" }).end();
  },
};

for (const [name, arrange] of Object.entries(NO_MOVES)) {
  test(`${name} is no move`, async ({ page, host, otherHost, guard }) => {
    guard.allowFault(STOPPED_REDIRECT);
    const old = await settle(page, host);
    arrange(host, otherHost);
    expect(await visitUntilWorkerRests(page, old)).toEqual([]);
    expect(page.url()).toBe(old);

    [host.online, otherHost.intercept] = [true, () => false];
    redirect(host, otherHost.put("new/").url);
    expect(await visitUntilWorkerRests(page, old), "a real move, after that").toHaveLength(1);
  });
}
