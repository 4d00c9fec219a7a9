// Keeps the game for offline play.
//
// This worker belongs to no release. Each release has a cache of its own, and the kept page says
// which one is current. The page is replaced only once all of its release is kept, and a tab goes
// on reading the release it started with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
/** The page's addresses. Not every host serves both. */
const PAGES = [SCOPE, `${SCOPE}index.html`];
const MANIFEST = `${SCOPE}manifest.webmanifest`;

/** How long a visit waits for a new release before it starts the kept one. */
const WAIT_FOR_HOST_MS = 2000;

/** A visit with this query goes to the host. It names the host, as a redirect may carry it along. */
const LEAVING = `?leaving=${encodeURIComponent(location.host)}`;

/** Caches are named by address, so copies of the game on one origin keep apart. */
const PAGE_CACHE = `chefdash ${SCOPE}`;
const cacheOf = (/** @type {string} */ release) => `chefdash ${release}`;

/** An address without its query and fragment. */
const withoutQuery = (/** @type {string} */ url) => url.split(/[?#]/)[0] ?? url;
const isPage = (/** @type {string} */ url) => PAGES.includes(withoutQuery(url));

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
  return caches.match(withoutQuery(url), { cacheName, ignoreVary: true }).catch(() => undefined);
}

async function currentRelease() {
  const page = await kept(PAGE_CACHE, SCOPE);
  return page && releaseNamedBy(await page.text());
}

/**
 * Whether the answer is the file itself. Some hosts answer for a missing file with an error page.
 * @param {Response} response
 */
function isRealFile(response) {
  return response.status === 200 && !response.headers.get("content-type")?.startsWith("text/html");
}

/**
 * A host's wrong answer may be cached for a year, so after one the file is asked for again past the cache.
 * @param {string} url
 * @param {RequestInit} options
 */
async function download(url, options) {
  const response = await fetch(url, options);
  return isRealFile(response) ? response : fetch(url, { ...options, cache: "reload" });
}

/**
 * @param {string} release
 * @param {string} url
 * @param {RequestCache} cache
 */
async function keep(release, url, cache = "default") {
  if (await kept(cacheOf(release), url)) return;
  const response = await download(url, { cache, priority: "low" });
  if (!isRealFile(response)) throw new Error(`${url} did not download (${response.status})`);
  await (await caches.open(cacheOf(release))).put(withoutQuery(url), response);
}

const languageOf = (/** @type {string} */ url) => /locales\/([\w-]+)\./.exec(url)?.[1];

/**
 * The language among `known` that fits a tag best, by the rule of `language_for` in the texts crate.
 * @param {string} tag
 * @param {string[]} known
 */
function languageFor(tag, known) {
  const wanted = tag.toLowerCase().split("-");
  const fits = (/** @type {string} */ language) =>
    language.toLowerCase().split("-").every((part, index) => (index ? wanted.includes(part) : part === wanted[0]));
  return known.filter(fits).sort((a, b) => b.length - a.length)[0];
}

/**
 * Keeps the texts of the running game's language. If that is not given, it keeps those of every
 * language that has been used here, or else those of the browser's language.
 * @param {string} release
 * @param {string} [running] The language of the running game.
 */
async function keepLanguages(release, running) {
  const list = await kept(cacheOf(release), `${release}files.json`);
  /** @type {string[]} */
  const paths = (await list?.json())?.lazy ?? [];
  const tags = [running];
  for (const name of running ? [] : await caches.keys()) {
    if (name.startsWith(PAGE_CACHE)) tags.push(...(await (await caches.open(name)).keys()).map(({ url }) => languageOf(url)));
  }
  if (!tags.some(Boolean)) {
    const known = paths.flatMap((path) => languageOf(path) ?? []);
    tags.push(navigator.languages.map((tag) => languageFor(tag, known)).find(Boolean) ?? "en");
  }
  for (const path of paths) if (languageOf(path) && tags.includes(languageOf(path))) await keep(release, release + path);
}

/** @param {string} release */
async function keepRelease(release) {
  await keep(release, `${release}files.json`);
  const list = await kept(cacheOf(release), `${release}files.json`);
  if (!list) throw new Error("the cache was cleared meanwhile");
  /** @type {string[]} */
  const paths = (await list.json()).eager;
  if (await currentRelease()) {
    await Promise.all(paths.map((path) => keep(release, release + path)));
  } else {
    // A first visit is still playing from the network, and its downloads must not queue behind these files.
    for (const path of paths) await keep(release, release + path);
  }
  await keepLanguages(release);
  // The manifest is needed only to install the game, so a failure is ignored.
  await keep(release, MANIFEST, "no-cache").catch(() => {});
}

/**
 * Runs one task at a time, so that a release is never dropped while it is being downloaded.
 * @param {() => Promise<unknown>} task
 */
function withLock(task) {
  return navigator.locks.request(PAGE_CACHE, task);
}

/**
 * Finds what the host has at one of the page's addresses: the game, a redirect to the game's new
 * address, another site, or nothing. Rejects when the host cannot be reached.
 * @param {string} address
 * @returns {Promise<{game?: {release: string, page: Response}, moved?: string, isTaken?: boolean}>}
 */
async function lookAt(address) {
  const response = await fetch(address, { cache: "no-cache" }).catch(() => undefined);
  if (!response) {
    // A redirect to an origin without CORS headers fails just as being offline does, so ask again
    // without following it. A captive portal cannot cause a redirect, as it cannot answer over HTTPS.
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
  await withLock(async () => {
    try {
      await keepRelease(release);
      await (await caches.open(PAGE_CACHE)).put(SCOPE, page);
    } catch (error) {
      // If the new release does not fit, it is better to play it online than to keep the old one for ever.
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
 * @param {string} tabId The tab that runs that release, which may have closed since it said so.
 */
async function dropOldReleases(running, tabId) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  // Another tab may be running any of the releases.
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
  newAddress = refresh(withoutQuery(event.request.url)).catch(() => undefined);
  event.waitUntil(newAddress);
  if (await kept(PAGE_CACHE, SCOPE)) {
    const moved = await Promise.race([newAddress, new Promise((done) => setTimeout(done, WAIT_FOR_HOST_MS))]);
    // The save belongs to the origin, so a move within the origin can simply be followed.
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
  if (isRealFile(response)) {
    const toKeep = response.clone();
    event.waitUntil(caches.open(cacheOf(release)).then((cache) => cache.put(withoutQuery(url), toKeep)));
  }
  return response;
}

/** @param {Request} request */
async function manifest(request) {
  const release = await currentRelease();
  return (release && (await kept(cacheOf(release), MANIFEST))) || fetch(request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(refresh(SCOPE).then(() => worker.skipWaiting()));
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
  event.waitUntil(withLock(() => dropOldReleases(event.data.assets, tab.id)));
  event.waitUntil(withLock(() => keepLanguages(event.data.assets, event.data.language)).catch(() => {}));
  event.waitUntil(Promise.resolve(newAddress).then((moved) => moved && tab.postMessage({ moved })));
});
