// Keeps the game for offline play.
//
// This worker belongs to no release. Each release has a cache of its own, and the kept page says
// which one is current. The page is replaced only once its release is there whole, and a tab goes
// on reading the release it started with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const MANIFEST = `${SCOPE}manifest.webmanifest`;

/** How long a visit waits for a new release before it starts the kept one. */
const PATIENCE_MS = 2000;

/** Caches are named by address, so copies of the game on one origin keep apart. */
const PAGE_CACHE = `chefdash ${SCOPE}`;
const cacheOf = (/** @type {string} */ release) => `chefdash ${release}`;

/** An address without its query and fragment. */
const bare = (/** @type {string} */ url) => url.split(/[?#]/)[0] ?? url;
const isPage = (/** @type {string} */ url) => [SCOPE, `${SCOPE}index.html`].includes(bare(url));

/**
 * The address of the release folder that holds `url`, if one does.
 * @param {string} url
 */
function releaseOf(url) {
  const folder = url.startsWith(SCOPE) && /^a\/[0-9a-f]{12}\//.exec(url.slice(SCOPE.length));
  return folder ? SCOPE + folder[0] : undefined;
}

/** @param {string} html */
function releaseNamedBy(html) {
  return releaseOf(SCOPE + / data-assets="([^"]*)"/.exec(html)?.[1]);
}

/**
 * @param {string} cacheName
 * @param {string} url
 */
function kept(cacheName, url) {
  return caches.match(bare(url), { cacheName, ignoreVary: true }).catch(() => undefined);
}

async function currentRelease() {
  const page = await kept(PAGE_CACHE, SCOPE);
  return page && releaseNamedBy(await page.text());
}

/**
 * Some hosts answer for a missing file with a page of their own.
 * @param {Response} response
 */
function isWhole(response) {
  return response.status === 200 && !response.headers.get("content-type")?.startsWith("text/html");
}

/**
 * @param {string} release
 * @param {string} url
 * @param {RequestCache} cache
 */
async function keep(release, url, cache = "default") {
  if (await kept(cacheOf(release), url)) return;
  const response = await fetch(url, { cache });
  if (!isWhole(response)) throw new Error(`${url} did not download (${response.status})`);
  await (await caches.open(cacheOf(release))).put(bare(url), response);
}

/**
 * Downloads all that a release needs, and the lazy files that the player used in the one before.
 * @param {string} release
 * @param {string | undefined} before
 */
async function keepWhole(release, before) {
  await keep(release, `${release}files.json`);
  const list = await kept(cacheOf(release), `${release}files.json`);
  if (!list) throw new Error("the cache was cleared meanwhile");
  /** @type {{eager: string[], lazy: string[]}} */
  const { eager, lazy } = await list.json();
  await Promise.all([
    keep(release, MANIFEST, "no-cache"),
    ...eager.map((path) => keep(release, release + path)),
    ...lazy.map(async (path) => {
      if (before && (await kept(cacheOf(before), before + path))) {
        await keep(release, release + path);
      }
    }),
  ]);
}

/**
 * Takes turns, so that a release is never swept away while it is being downloaded.
 * @param {() => Promise<unknown>} task
 */
function inTurn(task) {
  return navigator.locks.request(PAGE_CACHE, task);
}

/** Makes the server's release the current one. */
async function refresh() {
  const response = await fetch(SCOPE, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the page did not download (${response.status})`);
  const html = await response.text();
  const release = releaseNamedBy(html);
  // Another site lives at this address now, and must be seen.
  if (!release) return void (await caches.delete(PAGE_CACHE));
  if (release === (await currentRelease())) return;
  await inTurn(async () => {
    try {
      await keepWhole(release, await currentRelease());
      const page = new Response(html, { headers: response.headers });
      await (await caches.open(PAGE_CACHE)).put(SCOPE, page);
    } catch (error) {
      // With no room for the new release, playing it online beats staying on the old for ever.
      if (error instanceof Error && error.name === "QuotaExceededError") {
        await caches.delete(PAGE_CACHE);
      }
      throw error;
    }
  });
}

/**
 * Drops the releases that are neither current nor running.
 * @param {string} running
 * @param {string} tabId The tab that runs it, which may have closed since it said so.
 */
async function sweep(running, tabId) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  // Another tab may be running any of them.
  if (tabs.some((tab) => isPage(tab.url) && tab.id !== tabId)) return;
  const wanted = [running, await currentRelease()];
  for (const name of await caches.keys()) {
    const release = releaseOf(name.replace("chefdash ", ""));
    if (release && name === cacheOf(release) && !wanted.includes(release)) {
      await caches.delete(name);
    }
  }
}

/** @param {FetchEvent} event */
async function visit(event) {
  const refreshed = refresh().catch(() => {});
  event.waitUntil(refreshed);
  if (await kept(PAGE_CACHE, SCOPE)) {
    await Promise.race([refreshed, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  }
  return (await kept(PAGE_CACHE, SCOPE)) ?? fetch(event.request);
}

/**
 * @param {FetchEvent} event
 * @param {string} release
 */
async function file(event, release) {
  const { url } = event.request;
  const copy = await kept(cacheOf(release), url);
  if (copy) return copy;
  const response = await fetch(event.request);
  if (isWhole(response)) {
    const spare = response.clone();
    event.waitUntil(caches.open(cacheOf(release)).then((cache) => cache.put(bare(url), spare)));
  }
  return response;
}

/** @param {Request} request */
async function manifest(request) {
  const release = await currentRelease();
  return (release && (await kept(cacheOf(release), MANIFEST))) || fetch(request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(refresh().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  const release = releaseOf(url);
  if (mode === "navigate" && isPage(url)) event.respondWith(visit(event));
  else if (release) event.respondWith(file(event, release));
  else if (url === MANIFEST) event.respondWith(manifest(event.request));
});

// A running game names its release, and the files it fetched before this worker was in charge.
worker.addEventListener("message", (event) => {
  /** @type {{assets: string, missed: string[]}} */
  const { assets, missed } = event.data;
  const tab = /** @type {Client} */ (event.source);
  const own = missed.filter((url) => releaseOf(url) === assets);
  event.waitUntil(
    inTurn(async () => {
      await Promise.allSettled(own.map((url) => keep(assets, url)));
      await sweep(assets, tab.id);
    }),
  );
});
