// Reads the sample files of the formats crate.
import { readFileSync } from "node:fs";

export const sampleFile = (name) =>
  readFileSync(new URL(`../../../crates/formats/tests/fixtures/${name}`, import.meta.url), "utf8");

/** The records of the sample save with these keys, for `seedRecords`. A key that ends in `/` names all under it. */
export function sampleRecords(...keys) {
  const isWanted = ([key]) => keys.some((wanted) => (wanted.endsWith("/") ? key.startsWith(wanted) : key === wanted));
  const rows = JSON.parse(sampleFile("save/records-3.json")).filter(isWanted);
  return Object.fromEntries(rows.map(([key, text]) => [key, JSON.parse(text)]));
}
