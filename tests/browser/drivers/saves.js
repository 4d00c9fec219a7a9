// Builds saves in today's format, for the tests and the tools to start from.

const TOTALS = "rounds orders coins taps mistakes seconds best_combo flawless fully_equipped buzzer_beaters".split(" ");
const GUESTS = "rosa duke mika otto priya benny zara gus lola kwame pixel biscuit".split(" ");
const UPGRADES = ["oven", "knife", "sauce"];
const FIRST_COINS = 150;

/**
 * A player's progress in plain figures, with `stars[n]` on campaign level n + 1, and any other `fields`.
 * @param {number[]} stars
 */
export const progress = (stars = [], fields = {}) => ({
  name: "",
  avatar: 0,
  wallet: FIRST_COINS,
  stock: [0, 0, 0],
  records: stars.map((earned, index) => ({ pack: "campaign", level: index + 1, stars: earned, crown: false, bests: [] })),
  calendar: [],
  rush: [],
  totals: Object.fromEntries(TOTALS.map((name) => [name, 0])),
  loyalty: Array(12).fill(0),
  owned: [],
  wearing: [],
  tabs: [],
  ...fields,
});

/**
 * The `career` record that holds this progress.
 * @param {ReturnType<typeof progress>} figures
 * @param {string[]} badges
 */
export function careerOf({ name, avatar, wallet, stock, records, calendar, rush, totals, loyalty, owned, wearing }, badges = []) {
  const { coins: earnings, best_combo, ...counted } = totals;
  const counters = [
    ...Object.entries({ ...counted, earnings, coins: wallet - FIRST_COINS, "coins.spent": FIRST_COINS - wallet }),
    ...UPGRADES.map((upgrade, index) => [upgrade, stock[index]]),
    ...GUESTS.map((guest, index) => [`served.${guest}`, loyalty[index]]),
  ];
  return {
    format: 3,
    generation: { number: 0, id: 0 },
    counters: { seeded: Object.fromEntries(counters.filter(([, value]) => Number(value) > 0)) },
    forgiven: {},
    name: { at: 1, value: name },
    avatar: { at: 1, value: avatar },
    wearing: { at: 1, value: wearing },
    // The game keeps a career's records in this order.
    records: [...records].sort((a, b) => a.pack.localeCompare(b.pack) || a.level - b.level),
    first_tries: calendar.map((firstTry) => [0, firstTry]),
    rush,
    best_combo,
    owned,
    trophies: badges,
  };
}

/**
 * The progress that a `career` record and a `device` record hold, in plain figures.
 * @param {any} career
 * @param {any} device
 */
export function progressOf(career, device) {
  const sum = (/** @type {string} */ name) => Object.values(career.counters).reduce((total, writer) => total + (writer[name] ?? 0), 0);
  const left = (/** @type {string} */ name) => sum(name) + (career.forgiven[name] ?? 0) - sum(`${name}.spent`);
  return {
    name: career.name.value,
    avatar: career.avatar.value,
    wallet: FIRST_COINS + left("coins"),
    stock: UPGRADES.map(left),
    records: career.records,
    calendar: career.first_tries.map((/** @type {unknown[]} */ [, firstTry]) => firstTry),
    rush: career.rush,
    totals: { ...Object.fromEntries(TOTALS.map((name) => [name, sum(name)])), coins: sum("earnings"), best_combo: career.best_combo },
    loyalty: GUESTS.map((guest) => sum(`served.${guest}`)),
    owned: career.owned,
    wearing: career.wearing.value,
    tabs: device.open_rounds ?? [],
  };
}

/** @typedef {{ id: string, json: string }} Work A pack or a draft, with the text of its file. */

/**
 * The records that hold these packs and drafts, by key.
 * @param {{ packs?: Work[], drafts?: Work[] }} library
 */
export function libraryRecords({ packs = [], drafts = [] }) {
  const rows = (/** @type {string} */ kind, /** @type {Work[]} */ works) =>
    works.map(({ id, json }, added) => [`${kind}/${id}`, { format: 2, changed: 1, json, added }]);
  return Object.fromEntries([...rows("pack", packs), ...rows("draft", drafts)]);
}

/**
 * Runs in the page before the game does, and creates the game's database with these rows in it.
 * A database that exists is left alone, so a reload keeps what the game has written.
 * @param {{ key: string, revision: number, text: string }[]} rows
 */
function createDatabase(rows) {
  if (!location.protocol.startsWith("http")) return;
  const page = /** @type {{ seededRows?: typeof rows }} */ (window);
  if (page.seededRows) return void page.seededRows.push(...rows);
  page.seededRows = rows;
  // The game reads its database at the start only if `localStorage` has one of its keys.
  localStorage["chefdash.title"] ??= "";
  const request = indexedDB.open("chefdash", 1);
  request.onsuccess = () => request.result.close();
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("records", { keyPath: "key" });
    store.createIndex("revision", "revision");
    for (const row of rows) store.put(row);
  };
}

/**
 * Gives the page a save with these records. Call it before the page first loads.
 * @param {import("@playwright/test").Page} page
 * @param {Record<string, object>} records The records' values by key.
 */
export function seedRecords(page, records) {
  const rows = Object.entries(records).map(([key, value]) => ({ key, revision: 1, text: JSON.stringify(value) }));
  return page.addInitScript(createDatabase, rows);
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {ReturnType<typeof progress>} figures
 * @param {string[]} [badges]
 */
export const seedProgress = (page, figures, badges) => seedRecords(page, { career: careerOf(figures, badges) });

/**
 * @param {import("@playwright/test").Page} page
 * @param {Parameters<typeof libraryRecords>[0]} library
 */
export const seedLibrary = (page, library) => seedRecords(page, libraryRecords(library));
