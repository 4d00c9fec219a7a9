// This script is inlined in the head of index.html. It downloads the game while the title shows and
// runs it, or says why it cannot.
//
// The site builder fills in each name in double braces.
//
// A browser too old for the game must still parse this to say so. Keep to ES2017 and `import()`.
(() => {
  const SPRITE_SHEETS = ["icons", "burger"];
  /** The sprite sheets of the people. Level 1 can be played without them. */
  const PEOPLE = ["regulars", "chefs"];
  /** The time that is left for the kitchen's first frame to reach the screen, before more work starts. */
  const FIRST_FRAME_MS = 30;
  const WASM_MAGIC_NUMBER = 0x0061736d;

  /** @type {Record<string, Record<string, string>>} The `page` area of each file in `locales/`. */
  const TEXTS = JSON.parse("{{texts}}");
  /** @type {Record<string, string[]>} The `.wasm` files of each later download, without their extension. */
  const DOWNLOADS = JSON.parse("{{downloads}}");

  const root = document.documentElement;
  const assets = new URL(root.dataset.assets || "", location.href).href;

  /** @type {Promise<unknown>} */
  const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

  /** Waits until a frame is painted. Call it before reading storage or downloading, which would delay that paint. */
  async function frameShown() {
    await parsed;
    await new Promise((done) => {
      // A tab in the background paints nothing, and a very old browser cannot tell.
      setTimeout(done, 500);
      if (typeof IntersectionObserver !== "function") return;
      const observer = new IntersectionObserver(() => done(observer.disconnect()));
      observer.observe(root);
    });
  }

  /** Whether the browser is new enough. Each line tests the newest feature that one engine must have. */
  function isRecent() {
    return (
      CSS.supports("height", "1dvh") && // Chrome 108
      CSS.supports("selector(:has(a))") && // Firefox 121
      matchMedia("(width >= 0px)").matches // Safari 16.4
    );
  }

  /** @returns {unknown} */
  function savedLanguage() {
    try {
      // The first key holds the language for the title screen. A save of format 1 has it in its settings.
      return localStorage["chefdash.title"] || JSON.parse(localStorage["chefdash.settings"]).language;
    } catch (_) {
      // Storage is blocked, empty or damaged, so the browser's languages decide.
      return undefined;
    }
  }

  /** Whether storage works and holds nothing of the game's, so that there is no save to read. */
  function isNewPlayer() {
    try {
      return Boolean(indexedDB) && !Object.keys(localStorage).some((key) => key.startsWith("chefdash."));
    } catch (_) {
      return false;
    }
  }

  /** Moves the operator's key out of the address, where it could be seen on a projector or be shared. */
  function takeLanKey() {
    const key = /^\?lan-key=(\w+)$/.exec(location.search);
    if (!key) return;
    history.replaceState(history.state, "", location.pathname + location.hash);
    try {
      localStorage["chefdash-lan-key"] = key[1];
    } catch (_) {
      // Storage is blocked, so the lobby says how to start with --lan instead.
    }
  }

  /**
   * The game's language that fits a tag best, by the rule of `language_for` in the texts crate.
   * @param {unknown} tag
   */
  function languageFor(tag) {
    const wanted = String(tag).toLowerCase().split("-");
    const fits = (/** @type {string} */ known) =>
      known.toLowerCase().split("-").every((part, index) => (index ? wanted.includes(part) : part === wanted[0]));
    return Object.keys(TEXTS).filter(fits).sort((a, b) => b.length - a.length)[0];
  }

  /** @param {unknown} [saved] */
  function language(saved) {
    return [saved, ...navigator.languages].map(languageFor).find(Boolean) || "en";
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   */
  function element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  }

  let inTrouble = false;

  /** @param {"old" | "unsupported" | "download" | "crash"} cause */
  async function showTrouble(cause) {
    if (inTrouble) return;
    inTrouble = true;
    await parsed;
    const texts = TEXTS[language(root.lang)];
    const reload = element("button", {
      textContent: texts.reload,
      onclick: () => location.reload(),
    });
    const message = element("p", { textContent: texts[cause] });
    message.setAttribute("role", "alert");
    const screen = element("main", { className: "trouble" });
    screen.dataset.trouble = cause;
    screen.append(element("h1", { textContent: "ChefDash" }), message, reload);
    // A dead game still listens to the window, and may cancel the keys that press the button.
    for (const type of ["keydown", "keyup"]) {
      screen.addEventListener(type, (event) => event.stopPropagation());
    }
    document.body.textContent = "";
    document.body.append(screen);
    reload.focus();
  }

  /**
   * @param {string} path
   * @param {RequestCache} cache
   */
  async function request(path, cache) {
    const response = await fetch(assets + path, { cache });
    // Some hosts answer for a missing file with a page of their own.
    if (!response.ok || /^text\/html/.test(response.headers.get("content-type") || "")) {
      throw new Error(`${path} did not download (${response.status})`);
    }
    return response;
  }

  /**
   * A host's wrong answer may be cached for a year, so a failure is tried again past the cache.
   * @template T
   * @param {string} path
   * @param {(response: Response) => Promise<T>} read
   */
  function download(path, read) {
    return request(path, "default")
      .then(read)
      .catch(() => request(path, "reload").then(read));
  }

  /**
   * Downloads a file again past the cache, after the browser itself failed to load it. Returns a new
   * address for the file, because a page remembers a failure by its address.
   * @param {string} path
   */
  async function freshAddress(path) {
    await (await request(path, "reload")).blob();
    return `${assets}${path}?retry=${Math.random()}`;
  }

  /**
   * Works like `download`, for a script or a style sheet, which the browser loads from its address.
   * @template T
   * @param {string} path
   * @param {(address: string) => Promise<T>} load
   */
  function include(path, load) {
    return load(assets + path).catch(() => freshAddress(path).then(load));
  }

  /** @param {Event} event */
  async function retryPicture({ target }) {
    if (!(target instanceof HTMLImageElement)) return;
    const { src } = target;
    if (!src.startsWith(assets) || src.includes("?")) return;
    const address = await freshAddress(src.slice(assets.length)).catch(() => "");
    if (address && target.src === src) target.src = address;
  }

  /** @type {Map<string, Promise<any>>} */
  const started = new Map();

  /**
   * Starts a download once. After a failure, the next call tries again.
   * @template T
   * @param {string} path
   * @param {(path: string) => Promise<T>} load
   * @returns {Promise<T>}
   */
  function once(path, load) {
    const loading = started.get(path) || load(path);
    started.set(path, loading);
    loading.catch(() => started.delete(path));
    return loading;
  }

  /** @param {string} path */
  function chefdashText(path) {
    return once(path, () => download(path, (response) => response.text()));
  }

  /** @param {string} path */
  function chunkBytes(path) {
    return download(path, async (response) => {
      const bytes = await response.arrayBuffer();
      if (new DataView(bytes).getUint32(0) !== WASM_MAGIC_NUMBER) throw new Error(`${path} is not WebAssembly`);
      return bytes;
    });
  }

  /**
   * Stands in for `fetch` where the game loads one of its chunks.
   * @param {URL} address
   */
  async function chefdashChunk(address) {
    const bytes = await once(address.href.slice(assets.length), chunkBytes);
    return new Response(bytes, { headers: { "content-type": "application/wasm" } });
  }

  /** @param {Response} response */
  async function compile(response) {
    // Compiling as it downloads needs the right type, which not every static host sends.
    return response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  }

  /** @param {string} href */
  async function addStyles(href) {
    const link = element("link", { rel: "stylesheet", href });
    try {
      await new Promise((onload, onerror) => {
        // The game's sheet comes before the others, even when it has to be tried again.
        const next = href.includes("/game.css") ? document.querySelector("link[rel=stylesheet]") : null;
        document.head.insertBefore(Object.assign(link, { onload, onerror }), next);
      });
      // An error page from the host loads too, as a sheet with no rules.
      if (!link.sheet || !link.sheet.cssRules.length) throw new Error("it has no rules");
    } catch (cause) {
      link.remove();
      throw new Error(`${href} did not download`, { cause });
    }
  }

  /** @param {string} name */
  async function addSpriteSheet(name) {
    const markup = await chefdashText(`art/${name}.svg`);
    const sheets = document.getElementById("sheets");
    if (sheets) sheets.insertAdjacentHTML("beforeend", markup);
  }

  function fontBytes() {
    return once("fonts/display.woff2", (path) => download(path, (response) => response.arrayBuffer()));
  }

  async function addFont() {
    const bytes = await fontBytes();
    try {
      document.fonts.add(await new FontFace("ChefDash Display", bytes, { weight: "400 900" }).load());
    } catch (_) {
      // A browser may refuse web fonts, and then uses its own.
    }
  }

  function fetchFontAndPeople() {
    return Promise.all([fontBytes(), ...PEOPLE.map((name) => chefdashText(`art/${name}.svg`))]);
  }

  async function addFontAndPeople() {
    await fetchFontAndPeople();
    await once("font and people", () => Promise.all([...PEOPLE.map(addSpriteSheet), addFont()]));
  }

  /** Downloads the font and the people while the game starts, and adds them after its first frame. */
  async function addFontAndPeopleLater() {
    await fetchFontAndPeople();
    await frameShown();
    await new Promise((done) => setTimeout(done, FIRST_FRAME_MS));
    await addFontAndPeople();
  }

  /**
   * Downloads the rest of the game, and gives the function that runs it.
   * @param {Promise<WebAssembly.Module>} program
   */
  async function prepare(program) {
    const [module, glue] = await Promise.all([
      program,
      include("game.js", (address) => import(address)),
      include("game.css", addStyles),
    ]);
    return () => glue.default({ module_or_path: module });
  }

  /** @param {string} name The name of a later download. */
  function fetchCode(name) {
    return Promise.all((DOWNLOADS[name] || []).map((file) => once(`${file}.wasm`, chunkBytes)));
  }

  /**
   * Downloads a later part of the game, and puts its styles on the page.
   * @param {string} name
   */
  async function chefdashLoad(name) {
    // The styles of the kitchen's extras and of the results are in the menus' sheet.
    const sheet = name === "rounds" ? "menus" : name;
    await Promise.all([
      once(`${sheet}.css`, (path) => include(path, addStyles)),
      chefdashText(`locales/${root.lang}.menus.txt`),
      addFontAndPeople(),
      fetchCode(name),
    ]);
  }

  /** Starts the service worker, and tells it which release runs here. The worker replies only if the site has moved. */
  async function startServiceWorker() {
    // A portal's copy has no worker, because each upload of it gets a new address.
    if (root.hasAttribute("data-portal")) return;
    navigator.serviceWorker.onmessage = ({ data }) => {
      root.dataset.moved = data.moved;
      dispatchEvent(new Event("chefdash:moved"));
    };
    await navigator.serviceWorker.register("sw.js");
    const { active } = await navigator.serviceWorker.ready;
    if (active) active.postMessage({ assets, language: root.lang });
  }

  async function start() {
    await frameShown();
    root.lang = language(savedLanguage());
    if (!isRecent()) return showTrouble("old");
    if (typeof WebAssembly !== "object") return showTrouble("unsupported");
    root.toggleAttribute("data-new", isNewPlayer());
    // With a save to read, or an address to follow, the game will need the menus at once.
    const needsMenus = !root.hasAttribute("data-new") || root.hasAttribute("data-linked");
    const program = download("game_bg.wasm", compile);
    let run;
    try {
      // All downloads start in one round trip. The small files are ready long before the program is.
      [run] = await Promise.all([
        prepare(program),
        chefdashText(`locales/${root.lang}.txt`),
        needsMenus && chefdashLoad("menus"),
        needsMenus && chefdashLoad("rounds"),
        ...SPRITE_SHEETS.map(addSpriteSheet),
      ]);
    } catch (error) {
      console.error(error);
      return showTrouble("download");
    }
    // Level 1 starts without the font and the people. If they fail here, the menus try them again.
    if (document.querySelector("#title[data-pressed]")) addFontAndPeopleLater().catch(console.error);
    // The network would otherwise stand idle while the game starts. A failure is tried again later.
    fetchCode("menus").then(() => fetchCode("rounds")).catch(() => {});
    try {
      await run();
    } catch (error) {
      console.error(error);
      return showTrouble("crash");
    }
    // Plain HTTP and some private windows have no service worker, and the game needs none.
    frameShown().then(startServiceWorker).catch(() => {});
  }

  /** @param {unknown} error */
  function showCrashOnTrap(error) {
    if (error instanceof Error && error.name === "RuntimeError") showTrouble("crash");
  }

  function pointAtManifest() {
    const name = root.lang === "en" ? "manifest" : `manifest.${root.lang}`;
    for (const link of document.querySelectorAll("[rel=manifest]")) link.setAttribute("href", `${name}.webmanifest`);
  }

  new MutationObserver(pointAtManifest).observe(root, { attributeFilter: ["lang"] });
  root.lang = language();
  takeLanKey();
  const linksToAnotherScreenThanHome = /^#\W*(?!home)[a-z]/i.test(location.hash);
  if (linksToAnotherScreenThanHome) root.dataset.linked = "";
  Object.assign(window, { chefdashChunk, chefdashLoad, chefdashText });
  addEventListener("chefdash:no-download", () => showTrouble("download"));
  addEventListener("chefdash:crash", () => showTrouble("crash"));
  addEventListener("error", (event) => showCrashOnTrap(event.error));
  // A picture's error does not bubble.
  addEventListener("error", retryPicture, true);
  addEventListener("unhandledrejection", (event) => showCrashOnTrap(event.reason));
  addEventListener("click", ({ target }) => {
    const title = target instanceof Element && target.closest("[data-action=start]") && target.closest("#title");
    if (title) title.setAttribute("data-pressed", "");
  });
  start();
})();
