// Reads and writes the game's database from outside, as docs/saves.md describes it.

/** Waits until the page has no change on its way to storage, unless that cannot get there. */
export async function saved(page) {
  const idle = page.evaluate(
    () =>
      new Promise((done) => {
        const root = document.documentElement;
        const look = () => root.hasAttribute("data-saving") || done(observer.disconnect());
        const observer = new MutationObserver(look);
        observer.observe(root, { attributeFilter: ["data-saving"] });
        look();
      }),
  );
  let timer;
  await Promise.race([idle.catch(() => {}), new Promise((done) => (timer = setTimeout(done, 4000)))]);
  clearTimeout(timer);
}

/** Every record's text by its key, after writing `changes` as another tab would. */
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

const TOTALS = "rounds orders taps mistakes seconds flawless fully_equipped buzzer_beaters".split(" ");

function progressOf(career) {
  const sum = (name) => Object.values(career.counters).reduce((all, own) => all + (own[name] ?? 0), 0);
  const left = (name) => sum(name) - sum(`${name}.spent`);
  return {
    name: career.name.value,
    wallet: 150 + left("coins"),
    stock: ["oven", "knife", "sauce"].map(left),
    records: career.records,
    calendar: career.first_tries.map(([, own]) => own),
    totals: { ...Object.fromEntries(TOTALS.map((name) => [name, sum(name)])), coins: sum("earnings"), best_combo: career.best_combo },
    owned: career.owned,
    wearing: career.wearing.value,
  };
}

/** A part of the save in plain figures, or null if nothing of it has been written. */
export async function stored(page, part) {
  const all = await records(page);
  if (part === "progress") return all.career ? progressOf(JSON.parse(all.career)) : null;
  if (part !== "packs") return JSON.parse(all[part] ?? "null");
  const list = (kind) =>
    Object.keys(all)
      .filter((key) => key.startsWith(kind))
      .map((key) => ({ id: key.slice(kind.length), ...JSON.parse(all[key]) }))
      .filter((work) => work.json)
      .sort((a, b) => a.added - b.added);
  return { packs: list("pack/"), drafts: list("draft/") };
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
