// The game's languages, for tests that run in any of them.
import fs from "node:fs";

const FOLDER = new URL("../../../locales/", import.meta.url);

/** Each language's texts, by its tag. */
export const TEXTS = Object.fromEntries(
  fs.readdirSync(FOLDER).map((file) => [file.replace(".json", ""), JSON.parse(fs.readFileSync(new URL(file, FOLDER)))]),
);

export const LANGUAGES = Object.keys(TEXTS);

/** Matches what starts with the text at `area.key`, or with `whole` is that text, in whichever language. */
export function says(path, whole = false) {
  const [area, key] = path.split(".");
  const pattern = (texts) => texts[area][key].replace(/[$()*+.?[\\\]^|]/g, "\\$&").replace(/\{\{\w+\}\}/g, ".+").replace(/\s/g, "\\s");
  return new RegExp(`^(${Object.values(TEXTS).map(pattern).join("|")})${whole ? "$" : ""}`);
}
