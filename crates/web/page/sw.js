// Keeps the game for offline play.
//
// This worker belongs to no release. Each release has a cache of its own, and the kept page says
// which one is current. The page is replaced only once its release is there whole, and a tab goes
// on reading the release it started with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
/** The page's addresses. Not every host serves both. */
const PAGES = [SCOPE, `${SCOPE}index.html`];
const MANIFEST = `${SCOPE}manifest.webmanifest`;

/** How long a visit waits for a new release before it starts the kept one. */
const PATIENCE_MS = 2000;

/** A visit with this query goes to the host. It names the host, as a redirect may carry it along. */
const LEAVING = `?leaving=${encodeURIComponent(location.host)}`;

/** Caches are named by address, so copies of the game on one origin keep apart. */
const PAGE_CACHE = `chefdash ${SCOPE}`;
const cacheOf = (/** @type {string} */ release) => `chefdash ${release}`;

/** An address without its query and fragment. */
const bare = (/** @type {string} */ url) => url.split(/[?#]/)[0] ?? url;
const isPage = (/** @type {string} */ url) => PAGES.includes(bare(url));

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
 * A host's wrong answer may be cached for a year, so one is asked for again past the cache.
 * @param {string} url
 * @param {RequestInit} options
 */
async function download(url, options) {
  const response = await fetch(url, options);
  return isWhole(response) ? response : fetch(url, { ...options, cache: "reload" });
}

/**
 * @param {string} release
 * @param {string} url
 * @param {RequestCache} cache
 */
async function keep(release, url, cache = "default") {
  if (await kept(cacheOf(release), url)) return;
  const response = await download(url, { cache, priority: "low" });
  if (!isWhole(response)) throw new Error(`${url} did not download (${response.status})`);
  await (await caches.open(cacheOf(release))).put(bare(url), response);
}

const languageOf = (/** @type {string} */ url) => /locales\/([a-z]+)\./.exec(url)?.[1];

/**
 * Keeps the texts of the languages that have been spoken here, or with none, of the browser's.
 * @param {string} release
 * @param {string} [spoken] The running game's.
 */
async function keepLanguages(release, spoken) {
  const list = await kept(cacheOf(release), `${release}files.json`);
  /** @type {string[]} */
  const paths = (await list?.json())?.lazy ?? [];
  const tags = [spoken];
  for (const name of spoken ? [] : await caches.keys()) {
    if (name.startsWith(PAGE_CACHE)) tags.push(...(await (await caches.open(name)).keys()).map(({ url }) => languageOf(url)));
  }
  if (!tags.some(Boolean)) {
    const asked = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
    tags.push(asked.find((tag) => paths.some((path) => languageOf(path) === tag)) ?? "en");
  }
  for (const path of paths) if (languageOf(path) && tags.includes(languageOf(path))) await keep(release, release + path);
}

/** @param {string} release */
async function keepWhole(release) {
  await keep(release, `${release}files.json`);
  const list = await kept(cacheOf(release), `${release}files.json`);
  if (!list) throw new Error("the cache was cleared meanwhile");
  /** @type {string[]} */
  const paths = (await list.json()).eager;
  if (await currentRelease()) {
    await Promise.all(paths.map((path) => keep(release, release + path)));
  } else {
    // A first visit is still playing from the network, and must not queue behind these.
    for (const path of paths) await keep(release, release + path);
  }
  await keepLanguages(release);
  // Only installing needs the manifest.
  await keep(release, MANIFEST, "no-cache").catch(() => {});
}

/**
 * Takes turns, so that a release is never swept away while it is being downloaded.
 * @param {() => Promise<unknown>} task
 */
function inTurn(task) {
  return navigator.locks.request(PAGE_CACHE, task);
}

/**
 * What the host has at one of the page's addresses: the game, the way to where the game has moved,
 * another site, or nothing. Rejects when the host cannot be reached.
 * @param {string} address
 * @returns {Promise<{game?: {release: string, page: Response}, moved?: string, isTaken?: boolean}>}
 */
async function lookAt(address) {
  const response = await fetch(address, { cache: "no-cache" }).catch(() => undefined);
  if (!response) {
    // A redirect to an origin that lets no other read it fails just as being offline does. A captive
    // portal cannot cause one, as it cannot answer over HTTPS.
    const { type } = await fetch(address, { cache: "no-cache", redirect: "manual" });
    if (type !== "opaqueredirect") throw new Error("the page did not download");
    return { moved: address + LEAVING };
  }
  if (!response.ok) return {};
  const html = await response.text();
  const release = releaseNamedBy(html);
  if (!release) return { isTaken: response.type === "basic" };
  if (!isPage(response.url)) return { moved: response.url };
  return { game: { release, page: new Response(html, { headers: response.headers }) } };
}

/**
 * Makes the host's release the current one. If the game has moved, gives its address instead.
 * @param {string} address The one of the page's addresses to try first.
 */
async function refresh(address) {
  let isTaken = false;
  for (const page of new Set([address, ...PAGES])) {
    const found = await lookAt(page);
    if (found.moved) return found.moved;
    if (found.game) return void (await adopt(found.game));
    if (found.isTaken) isTaken = true;
  }
  if (!isTaken) throw new Error("the host has no page");
  // Another site lives at this address now, and must be seen.
  return void (await caches.delete(PAGE_CACHE));
}

/** @param {{release: string, page: Response}} game */
async function adopt({ release, page }) {
  // An export of the same release may name another server in its policy.
  if (release === (await currentRelease())) return (await caches.open(PAGE_CACHE)).put(SCOPE, page);
  await inTurn(async () => {
    try {
      await keepWhole(release);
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

/**
 * Where the last visit found that the game has moved to, if it has.
 * @type {Promise<string | undefined> | undefined}
 */
let newAddress;

/** @param {FetchEvent} event */
async function visit(event) {
  newAddress = refresh(bare(event.request.url)).catch(() => undefined);
  event.waitUntil(newAddress);
  if (await kept(PAGE_CACHE, SCOPE)) {
    const moved = await Promise.race([newAddress, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    // The save belongs to the origin, so within it there is nothing to take along.
    if (moved?.startsWith(`${location.origin}/`) && !isPage(moved)) return Response.redirect(moved);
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
  const response = await download(url, { cache: event.request.cache });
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
  // An earlier worker may have taken this release, and none of its languages.
  const complete = (/** @type {string | undefined} */ release) => (release ? keepLanguages(release) : undefined);
  event.waitUntil(refresh(SCOPE).then(currentRelease).then(complete).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || new URL(url).search === LEAVING) return;
  const release = releaseOf(url);
  if (mode === "navigate" && isPage(url)) event.respondWith(visit(event));
  else if (release) event.respondWith(file(event, release));
  else if (url === MANIFEST) event.respondWith(manifest(event.request));
});

// A running game names its release, and is told if the site has moved.
worker.addEventListener("message", (event) => {
  const tab = /** @type {Client} */ (event.source);
  event.waitUntil(inTurn(() => sweep(event.data.assets, tab.id)));
  event.waitUntil(inTurn(() => keepLanguages(event.data.assets, event.data.language)).catch(() => {}));
  event.waitUntil(Promise.resolve(newAddress).then((moved) => moved && tab.postMessage({ moved })));
});
