// Reads the sample files of the formats crate.
import { readFileSync } from "node:fs";

/** @param {string} name */
export const sampleFile = (name) =>
  readFileSync(new URL(`../../../crates/formats/tests/fixtures/${name}`, import.meta.url), "utf8");

/**
 * The records of the sample save with these keys, for `seedRecords`.
 * @param {string[]} keys A key that ends in `/` names all under it.
 */
export function sampleRecords(...keys) {
  /** @type {[string, string][]} */
  const rows = JSON.parse(sampleFile("save/records-3.json"));
  const wantedRows = rows.filter(([key]) => keys.some((wanted) => (wanted.endsWith("/") ? key.startsWith(wanted) : key === wanted)));
  return Object.fromEntries(wantedRows.map(([key, text]) => [key, JSON.parse(text)]));
}
