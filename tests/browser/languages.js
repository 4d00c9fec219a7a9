// The game's languages, for tests that run in any of them.
import fs from "node:fs";

const FOLDER = new URL("../../locales/", import.meta.url);

/** Each language's texts, by its tag. */
export const TEXTS = Object.fromEntries(
  fs.readdirSync(FOLDER).map((file) => [file.replace(".json", ""), JSON.parse(fs.readFileSync(new URL(file, FOLDER)))]),
);

export const LANGUAGES = Object.keys(TEXTS);

/** Matches what starts with the text at `area.key`, in whichever language. */
export function says(path) {
  const [area, key] = path.split(".");
  const pattern = (texts) => texts[area][key].replace(/[$()*+.?[\\\]^|]/g, "\\$&").replace(/\{\d\}/g, ".+").replace(/\s/g, "\\s").replaceAll("\u00ad", "");
  return new RegExp(`^(${Object.values(TEXTS).map(pattern).join("|")})`);
}
