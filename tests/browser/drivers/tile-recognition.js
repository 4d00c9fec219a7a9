// Finds the kitchen's tiles in a screenshot and names their foods, from the pixels and the art alone.
import { readFileSync } from "node:fs";
import { DISHES } from "./packs.js";

/** Tiles are lighter than this, out of 255. The floor and the foods' outlines are darker. */
const LIGHT = 175;
/** The smallest width and height of a tile's inside, in pixels. */
const SMALLEST = 30;
/** No tile is this many times as wide as it is high, and every ticket of a line is. */
const FLATTEST = 5;
/** A tile or a ticket fills at least this share of its box. */
const THINNEST_PAPER = 0.12;
/** The widest gap between two neighbours in the grid, in pixels. */
const WIDEST_GAP = 32;
/** Pictures are compared as this many cells a side, so that their size does not matter. */
const CELLS = 14;
/**
 * The most that a picture may differ from its art, as the root mean square over cells and colours.
 * Whole pictures on the smallest tiles come to 30, and half a picture to nearly 70.
 */
const UNLIKE = 40;
/** The side at which the art is drawn to be learnt. */
const SIDE = 96;

const sheet = (dish) => readFileSync(new URL(`../../../crates/web/art/${dish}.svg`, import.meta.url), "utf8");

/** The foods that each dish's sheet draws. */
export const FOODS = Object.fromEntries(
  ["burger", ...DISHES].map((dish) => [dish, [...sheet(dish).matchAll(/<symbol id="tile-(\w+)"/g)].map(([, id]) => id)]),
);

/** Runs in a page. Draws each list of symbols one over the other, and returns the RGBA bytes in base64. */
async function draw([symbols, stacks, side]) {
  const uses = stacks.flatMap((ids, row) =>
    ids.map((id) => `<use href="#${id}" y="${row * side}" width="${side}" height="${side}"/>`),
  );
  const size = `width="${side}" height="${side * stacks.length}"`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${symbols}${uses.join("")}</svg>`)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const bytes = (row) => canvas.getImageData(0, row * side, side, side).data;
  return stacks.map((_, row) => btoa(String.fromCharCode(...bytes(row))));
}

/** Runs in a page. Writes each letter in the tiles' font, and returns the RGBA bytes in base64. */
function write([letters, side]) {
  const canvas = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  Object.assign(canvas, { font: `700 ${side * 0.6}px system-ui, sans-serif`, fillStyle: "#2b1a14", textAlign: "center" });
  return letters.map((letter) => {
    canvas.clearRect(0, 0, side, side);
    canvas.fillText(letter, side / 2, side * 0.7);
    return btoa(String.fromCharCode(...canvas.getImageData(0, 0, side, side).data));
  });
}

/** Learns what these letters look like on a word level's tiles. Each takes the place of a food. */
export async function learnLetters(browser, letters) {
  const page = await browser.newPage();
  const drawn = await page.evaluate(write, [letters, SIDE]);
  await page.close();
  return letters.map((food, index) => ({ food, cells: cellsOfInk(drawn[index]) }));
}

/** Learns what every food looks like, fresh and spoiled. It uses a page of its own, which the game cannot touch. */
export async function learnFoods(browser) {
  const kinds = Object.values(FOODS).flat().flatMap((food) => [false, true].map((spoiled) => ({ food, spoiled })));
  const stacks = kinds.map(({ food, spoiled }) => [`tile-${food}`, ...(spoiled ? ["spoiled"] : [])]);
  const symbols = Object.keys(FOODS).map((dish) => sheet(dish).replace(/^<svg[^>]*>|<\/svg>\s*$/g, "")).join("");
  const page = await browser.newPage();
  const drawn = await page.evaluate(draw, [symbols, stacks, SIDE]);
  await page.close();
  return kinds.map((kind, index) => ({ ...kind, cells: cellsOfInk(drawn[index]) }));
}

function cellsOfInk(base64) {
  const image = { width: SIDE, height: SIDE, channels: 4, data: Buffer.from(base64, "base64") };
  const ink = emptyBox();
  for (let at = 0; at < SIDE * SIDE; at += 1) if (!isLight(image, at)) grow(ink, at % SIDE, Math.floor(at / SIDE));
  return cellsOf(image, ink);
}

/** Where the image is clear, it counts as lying on a light tile. */
function isLight({ data, channels }, pixel) {
  const at = pixel * channels;
  const cover = channels === 4 ? data[at + 3] / 255 : 1;
  return (0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2]) * cover + 235 * (1 - cover) > LIGHT;
}

const emptyBox = () => ({ left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity });
const widthOf = (box) => box.right - box.left;
const heightOf = (box) => box.bottom - box.top;
const holds = (outer, inner) =>
  outer.left < inner.left && outer.top < inner.top && outer.right > inner.right && outer.bottom > inner.bottom;

function grow(box, x, y) {
  box.left = Math.min(box.left, x);
  box.top = Math.min(box.top, y);
  box.right = Math.max(box.right, x + 1);
  box.bottom = Math.max(box.bottom, y + 1);
}

/** Every connected patch of light or of dark pixels, with its box and the sums of its colours. */
function patchesOf(image) {
  const { width, height, data, channels } = image;
  const DONE = 2;
  const shade = new Uint8Array(width * height);
  for (let at = 0; at < shade.length; at += 1) shade[at] = isLight(image, at) ? 1 : 0;
  const queue = new Int32Array(shade.length);
  const patches = [];
  for (let seed = 0; seed < shade.length; seed += 1) {
    const light = shade[seed];
    if (light === DONE) continue;
    const patch = { ...emptyBox(), light, area: 0, sums: [0, 0, 0] };
    const join = (at) => {
      if (shade[at] !== light) return;
      shade[at] = DONE;
      queue[patch.area++] = at;
    };
    join(seed);
    for (let next = 0; next < patch.area; next += 1) {
      const at = queue[next];
      const x = at % width;
      grow(patch, x, (at - x) / width);
      for (let colour = 0; colour < 3; colour += 1) patch.sums[colour] += data[at * channels + colour];
      if (x > 0) join(at - 1);
      if (x < width - 1) join(at + 1);
      if (at >= width) join(at - width);
      if (at < shade.length - width) join(at + width);
    }
    patches.push(patch);
  }
  return patches;
}

/** Finds the grid, which is the largest group of light patches that have one size and lie side by side. */
function gridAmong(patches) {
  const large = patches.filter((patch) => patch.light && Math.min(widthOf(patch), heightOf(patch)) >= SMALLEST);
  // The ticket's next layer is framed like a tile, but lies on paper. A thin frame, such as the heat's, is not paper.
  const paper = large.filter((patch) => patch.area > THINNEST_PAPER * widthOf(patch) * heightOf(patch));
  const loose = new Set(paper.filter((patch) => widthOf(patch) < FLATTEST * heightOf(patch) && !paper.some((other) => holds(other, patch))));
  // A spoiled tile's dashed border and darker lip change its size a little.
  const alike = (a, b) => Math.abs(widthOf(a) - widthOf(b)) <= 8 && Math.abs(heightOf(a) - heightOf(b)) <= 10;
  const gap = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  const groups = [];
  for (const first of loose) {
    const group = new Set([first]);
    for (const member of group) {
      loose.delete(member);
      for (const other of loose) if (alike(member, other) && gap(member, other) <= WIDEST_GAP) group.add(other);
    }
    if (group.size > 1) groups.push([...group]);
  }
  const area = (group) => group.reduce((sum, patch) => sum + patch.area, 0);
  return groups.sort((a, b) => area(b) - area(a))[0] ?? [];
}

/** The mean red, green, blue and cover of each cell of `box`. Colours are weighted by cover. */
function cellsOf({ width, data, channels }, box) {
  const STEPS = CELLS * 6;
  const share = (CELLS / STEPS) ** 2;
  const cells = new Float32Array(CELLS * CELLS * 4);
  for (let row = 0; row < STEPS; row += 1) {
    for (let column = 0; column < STEPS; column += 1) {
      const x = Math.floor(box.left + ((column + 0.5) * widthOf(box)) / STEPS);
      const y = Math.floor(box.top + ((row + 0.5) * heightOf(box)) / STEPS);
      const at = (y * width + x) * channels;
      const cell = (Math.floor((row * CELLS) / STEPS) * CELLS + Math.floor((column * CELLS) / STEPS)) * 4;
      const cover = (channels === 4 ? data[at + 3] / 255 : 1) * share;
      for (let colour = 0; colour < 3; colour += 1) cells[cell + colour] += data[at + colour] * cover;
      cells[cell + 3] += cover;
    }
  }
  return cells;
}

/** The art is laid on the tile's own colour, so that only the picture can say that a food is spoiled. */
function difference(seen, art, ground) {
  let sum = 0;
  for (let cell = 0; cell < seen.length; cell += 4) {
    for (let colour = 0; colour < 3; colour += 1) {
      sum += (seen[cell + colour] - art[cell + colour] - ground[colour] * (1 - art[cell + 3])) ** 2;
    }
  }
  return Math.sqrt(sum / (CELLS * CELLS * 3));
}

function read(image, tile, patches, known) {
  const spot = { x: Math.round((tile.left + tile.right) / 2), y: Math.round((tile.top + tile.bottom) / 2) };
  const ink = emptyBox();
  // Writing on a tag, such as the pan's, is no part of the food.
  const tags = patches.filter((patch) => patch.light && patch.area < tile.area && widthOf(patch) < widthOf(tile));
  for (const patch of patches.filter((dark) => !dark.light && holds(tile, dark) && !tags.some((tag) => holds(tag, dark)))) {
    grow(ink, patch.left, patch.top);
    grow(ink, patch.right - 1, patch.bottom - 1);
  }
  if (widthOf(ink) < 0) return { ...spot, fault: "is blank" };
  const [seen, ground] = [cellsOf(image, ink), tile.sums.map((sum) => sum / tile.area)];
  const [{ food, spoiled, unlike }] = known
    .map((kind) => ({ ...kind, unlike: difference(seen, kind.cells, ground) }))
    .sort((a, b) => a.unlike - b.unlike);
  if (unlike <= UNLIKE) return { ...spot, food, spoiled };
  return { ...spot, fault: `shows no food: it is most like ${food}, but differs by ${Math.round(unlike)}` };
}

/** Each tile's centre, `x` and `y`, with its `food` and whether that is `spoiled`, or else with a `fault`. */
export function tilesIn(image, known) {
  const patches = patchesOf(image);
  return gridAmong(patches).map((tile) => read(image, tile, patches, known));
}
