// Reads and writes the game's database from outside, as docs/reference/save-format.md describes it.
import { eventsHandled } from "./event-queue.js";
import { progressOf } from "./saves.js";

/** Tells `saved` not to wait, while the test itself keeps changes from reaching storage. A reload resets it. */
export const expectUnsaved = (page, isExpected) => page.evaluate((is) => (window.isUnsavedExpected = is), isExpected);

/** Runs in the page. Settles once no change is on its way to storage. */
const untilStored = () =>
  new Promise((done) => {
    const root = document.documentElement;
    const look = () => (root.hasAttribute("data-saving") && !window.isUnsavedExpected) || done(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(root, { attributeFilter: ["data-saving"] });
    look();
  });

/** Waits until the page has handled its queued events, and has no change on its way to storage. */
export async function saved(page) {
  const idle = eventsHandled(page).then(() => page.evaluate(untilStored));
  let timer;
  const never = new Promise((_, fail) => (timer = setTimeout(fail, 60_000, new Error("the page never finished saving"))));
  // A page that has gone has nothing more to save.
  await Promise.race([idle.catch(() => {}), never]).finally(() => clearTimeout(timer));
}

/** Returns every record's text by its key, after writing `changes` as another tab would. */
export async function records(page, changes = {}) {
  await saved(page);
  return page.evaluate(async (changes) => {
    const result = (request) =>
      new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: fail }));
    if (!(await indexedDB.databases()).length) return {};
    const database = await result(indexedDB.open("chefdash"));
    const store = database.transaction("records", "readwrite").objectStore("records");
    const revision = Math.max(0, ...(await result(store.getAll())).map((row) => row.revision)) + 1;
    for (const [key, text] of Object.entries(changes)) store.put({ key, revision, text });
    const rows = await result(store.getAll());
    await new Promise((done) => (store.transaction.oncomplete = done));
    database.close();
    if (Object.keys(changes).length) new BroadcastChannel("chefdash").postMessage(true);
    return Object.fromEntries(rows.filter((row) => typeof row.text === "string").map((row) => [row.key, row.text]));
  }, changes);
}

/** Returns a part of the save in plain figures, or null if nothing of it has been written. */
export async function stored(page, part) {
  const all = await records(page);
  if (part === "progress") return all.career ? progressOf(JSON.parse(all.career), JSON.parse(all.device ?? "{}")) : null;
  if (part !== "packs") return JSON.parse(all[part] ?? "null");
  const list = (kind) =>
    Object.keys(all)
      .filter((key) => key.startsWith(kind))
      .map((key) => ({ id: key.slice(kind.length), ...JSON.parse(all[key]) }))
      .filter((work) => work.json)
      .sort((a, b) => a.added - b.added);
  return { packs: list("pack/"), drafts: list("draft/") };
}

/** Holds up every transaction, as a frozen tab can, until the page goes or `releaseDatabase`. */
export async function holdDatabase(page) {
  await saved(page);
  await expectUnsaved(page, true);
  await page.evaluate(async () => {
    const database = await new Promise((done) => (indexedDB.open("chefdash").onsuccess = ({ target }) => done(target.result)));
    const store = database.transaction("records", "readwrite").objectStore("records");
    const spin = () => window.holding && (store.get("").onsuccess = spin);
    window.holding = true;
    spin();
  });
}

export async function releaseDatabase(page) {
  await page.evaluate(() => (window.holding = false));
  await expectUnsaved(page, false);
}

/** Makes both kinds of storage throw, as a browser that blocks site data does. */
export const blockStorage = (page) =>
  page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
    IDBFactory.prototype.open = refuse;
  });

/** Sets the browser's real quota for the page's origin; with no `bytes`, lifts it. */
export async function limitStorage(page, bytes) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: bytes });
}
