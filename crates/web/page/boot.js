// Inlined in the head of index.html: downloads the game behind the title and runs it, or says why
// it cannot.
//
// A browser too old for the game must still parse this to say so. Keep to ES2017 and `import()`.
(() => {
  const SHEETS = ["icons", "burger", "regulars", "chefs"];

  const TEXTS = {
    en: {
      old: "This browser is too old for ChefDash. It needs Safari or iOS 16.4, Chrome or Edge 108, Firefox 121, or later.",
      unsupported:
        "ChefDash needs WebAssembly, which this browser lacks or has turned off. Turn it on, or try an up-to-date browser.",
      download: "The game did not load. Check your connection and reload.",
      crash: "Something went wrong in the kitchen. Reload to go on from your last save.",
      reload: "Reload",
    },
    es: {
      old: "Este navegador es demasiado antiguo para ChefDash. Necesita Safari o iOS 16.4, Chrome o Edge 108, Firefox 121, o posteriores.",
      unsupported:
        "ChefDash necesita WebAssembly, y este navegador no lo tiene o lo tiene desactivado. Actívalo o prueba con un navegador actualizado.",
      download: "El juego no se cargó. Revisa tu conexión y recarga.",
      crash: "Algo salió mal en la cocina. Recarga para seguir desde lo último que se guardó.",
      reload: "Recargar",
    },
  };

  const root = document.documentElement;
  const assets = new URL(root.dataset.assets || "", location.href).href;

  /** @type {Promise<unknown>} */
  const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

  /** Waits for the title's first frame, which reading storage or starting downloads would hold up. */
  async function titleShown() {
    await parsed;
    await new Promise((done) => {
      // A tab in the background paints nothing, and a very old browser cannot tell.
      setTimeout(done, 500);
      if (typeof IntersectionObserver !== "function") return;
      const observer = new IntersectionObserver(() => done(observer.disconnect()));
      observer.observe(root);
    });
  }

  /** Each test is of the newest thing that the styles need from one engine. */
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
      return JSON.parse(localStorage["chefdash.settings"]).language;
    } catch (_) {
      // Storage is blocked, empty or damaged: the browser's languages decide.
      return undefined;
    }
  }

  /**
   * @param {unknown} [saved]
   * @returns {"en" | "es"}
   */
  function language(saved) {
    const known = [saved, ...navigator.languages]
      .map((tag) => String(tag).toLowerCase().split("-")[0])
      .find((code) => code === "en" || code === "es");
    return known || "en";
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

  /** @param {keyof typeof TEXTS.en} cause */
  async function showTrouble(cause) {
    if (inTrouble) return;
    inTrouble = true;
    await parsed;
    const texts = TEXTS[root.lang === "es" ? "es" : "en"];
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
   * For a file that the browser itself failed to load: mends the cache, and gives a new address to
   * load it from, as a page remembers a failure by its address.
   * @param {string} path
   */
  async function freshAddress(path) {
    await (await request(path, "reload")).blob();
    return `${assets}${path}?retry=${Math.random()}`;
  }

  /**
   * As `download`, for a file that the browser loads from its address.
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

  /** @param {string} path */
  function chefdashText(path) {
    return download(path, (response) => response.text());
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
        document.head.append(Object.assign(link, { onload, onerror }));
      });
      // A host's own page "loads" too, as a sheet with no rules.
      if (!link.sheet || !link.sheet.cssRules.length) throw new Error("it has no rules");
    } catch (cause) {
      link.remove();
      throw new Error(`${href} did not download`, { cause });
    }
  }

  /** @param {string} name */
  async function addSheet(name) {
    const markup = await chefdashText(`art/${name}.svg`);
    const sheets = document.getElementById("sheets");
    if (sheets) sheets.insertAdjacentHTML("beforeend", markup);
  }

  async function addFont() {
    const bytes = await download("fonts/display.woff2", (response) => response.arrayBuffer());
    try {
      document.fonts.add(await new FontFace("ChefDash Display", bytes).load());
    } catch (_) {
      // A browser may refuse web fonts, and then uses its own.
    }
  }

  /**
   * Downloads a program with its styles, and gives the function that runs it.
   * @param {string} name
   * @returns {Promise<() => Promise<unknown>>}
   */
  async function prepare(name) {
    const [module, glue] = await Promise.all([
      download(`${name}_bg.wasm`, compile),
      include(`${name}.js`, (address) => import(address)),
      include(`${name}.css`, addStyles),
    ]);
    return () => glue.default({ module_or_path: module });
  }

  /** @type {Map<string, Promise<void>>} */
  const programs = new Map();

  /**
   * Loads and runs a program, once. After a failure, the next call tries again.
   * @param {string} name
   */
  function chefdashLoad(name) {
    const loading =
      programs.get(name) ||
      prepare(name)
        .then(async (run) => void (await run()))
        .catch((error) => {
          programs.delete(name);
          throw error;
        });
    programs.set(name, loading);
    return loading;
  }

  /** Starts the service worker, and tells it which release runs here. It answers if the site has moved. */
  async function keepOffline() {
    navigator.serviceWorker.onmessage = ({ data }) => {
      root.dataset.moved = data.moved;
      dispatchEvent(new Event("chefdash:moved"));
    };
    await navigator.serviceWorker.register("sw.js");
    const { active } = await navigator.serviceWorker.ready;
    if (active) active.postMessage({ assets });
  }

  async function start() {
    await titleShown();
    root.lang = language(savedLanguage());
    if (!isRecent()) return showTrouble("old");
    if (typeof WebAssembly !== "object") return showTrouble("unsupported");
    let run;
    try {
      // One round trip starts them all. The rest are ready long before the program is.
      [run] = await Promise.all([prepare("game"), ...SHEETS.map(addSheet), addFont()]);
    } catch (error) {
      console.error(error);
      return showTrouble("download");
    }
    try {
      await run();
    } catch (error) {
      console.error(error);
      return showTrouble("crash");
    }
    // Plain HTTP and some private windows have no service worker, and the game needs none.
    keepOffline().catch(() => {});
  }

  /** @param {unknown} error */
  function noticeTrap(error) {
    if (error instanceof Error && error.name === "RuntimeError") showTrouble("crash");
  }

  root.lang = language();
  Object.assign(window, { chefdashLoad, chefdashText });
  addEventListener("chefdash:crash", () => showTrouble("crash"));
  addEventListener("error", (event) => noticeTrap(event.error));
  // A picture's error does not bubble.
  addEventListener("error", retryPicture, true);
  addEventListener("unhandledrejection", (event) => noticeTrap(event.reason));
  addEventListener("click", ({ target }) => {
    const title = target instanceof Element && target.closest("[data-action=start]") && target.closest("#title");
    if (title) title.setAttribute("data-pressed", "");
  });
  start();
})();
