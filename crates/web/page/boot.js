// Inlined in the head of index.html: downloads the game behind the title and runs it, or says why
// it cannot.
(() => {
  const SHEETS = ["icons", "burger", "regulars", "chefs"];

  const TEXTS = {
    en: {
      unsupported:
        "ChefDash needs WebAssembly, which this browser lacks or has turned off. Turn it on, or try an up-to-date browser.",
      download:
        "The game did not load. Check your connection and reload. If it keeps happening, try an up-to-date browser.",
      crash: "Something went wrong in the kitchen. Reload to go on from your last save.",
      reload: "Reload",
    },
    es: {
      unsupported:
        "ChefDash necesita WebAssembly, y este navegador no lo tiene o lo tiene desactivado. Actívalo o prueba con un navegador actualizado.",
      download:
        "El juego no se cargó. Revisa tu conexión y recarga. Si sigue pasando, prueba con un navegador actualizado.",
      crash: "Algo salió mal en la cocina. Recarga para seguir desde lo último que se guardó.",
      reload: "Recargar",
    },
  };

  const root = document.documentElement;
  const assets = new URL(root.dataset.assets ?? "", location.href).href;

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

  /** @returns {unknown} */
  function savedLanguage() {
    try {
      return JSON.parse(localStorage["chefdash.settings"]).language;
    } catch {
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
    return known ?? "en";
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

  /** @param {"unsupported" | "download" | "crash"} cause */
  async function showTrouble(cause) {
    if (inTrouble) return;
    inTrouble = true;
    await parsed;
    const texts = TEXTS[root.lang === "es" ? "es" : "en"];
    const reload = element("button", {
      textContent: texts.reload,
      onclick: () => location.reload(),
    });
    const message = element("p", { role: "alert", textContent: texts[cause] });
    const screen = element("main", { className: "trouble" });
    screen.dataset.trouble = cause;
    screen.append(element("h1", { textContent: "ChefDash" }), message, reload);
    // A dead game still listens to the window, and may cancel the keys that press the button.
    for (const type of ["keydown", "keyup"]) {
      screen.addEventListener(type, (event) => event.stopPropagation());
    }
    document.body.replaceChildren(screen);
    reload.focus();
  }

  /** @param {string} path */
  async function download(path) {
    const response = await fetch(assets + path);
    // Some hosts answer for a missing file with a page of their own.
    if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error(`${path} did not download (${response.status})`);
    }
    return response;
  }

  /** @param {string} path */
  async function compile(path) {
    const response = await download(path);
    // Compiling as it downloads needs the right type, which not every static host sends.
    return response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  }

  /**
   * @param {string} path
   * @returns {Promise<unknown>}
   */
  function style(path) {
    return new Promise((onload, fail) => {
      const link = element("link", { rel: "stylesheet", href: assets + path, onload });
      link.onerror = () => {
        link.remove();
        fail(new Error(`${path} did not download`));
      };
      document.head.append(link);
    });
  }

  /** @param {string} name */
  async function addSheet(name) {
    const markup = await (await download(`art/${name}.svg`)).text();
    document.getElementById("sheets")?.insertAdjacentHTML("beforeend", markup);
  }

  async function addFont() {
    const bytes = await (await download("fonts/display.woff2")).arrayBuffer();
    try {
      document.fonts.add(await new FontFace("ChefDash Display", bytes).load());
    } catch {
      // A browser may refuse web fonts, and then uses its own.
    }
  }

  let failures = 0;

  /**
   * Downloads a program with its styles, and gives the function that runs it.
   * @param {string} name
   * @returns {Promise<() => Promise<unknown>>}
   */
  async function prepare(name) {
    // A browser remembers a failed import by its address, and would not try that one again.
    const retry = failures ? `?retry=${failures}` : "";
    const [module, glue] = await Promise.all([
      compile(`${name}_bg.wasm`),
      import(`${assets}${name}.js${retry}`),
      style(`${name}.css`),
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
      programs.get(name) ??
      prepare(name)
        .then(async (run) => void (await run()))
        .catch((error) => {
          programs.delete(name);
          failures += 1;
          throw error;
        });
    programs.set(name, loading);
    return loading;
  }

  /** Starts the service worker, and tells it which release runs here and what it has missed. */
  async function keepOffline() {
    await navigator.serviceWorker.register("sw.js");
    const worker = await navigator.serviceWorker.ready;
    new PerformanceObserver((list) => {
      const missed = /** @type {PerformanceResourceTiming[]} */ (list.getEntries())
        .filter((entry) => !entry.workerStart)
        .map((entry) => entry.name);
      if (missed.length) worker.active?.postMessage({ assets, missed });
    }).observe({ type: "resource", buffered: true });
    worker.active?.postMessage({ assets, missed: [] });
  }

  async function start() {
    await titleShown();
    root.lang = language(savedLanguage());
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
  Object.assign(window, { chefdashLoad });
  addEventListener("chefdash:crash", () => showTrouble("crash"));
  addEventListener("error", (event) => noticeTrap(event.error));
  addEventListener("unhandledrejection", (event) => noticeTrap(event.reason));
  addEventListener("click", ({ target }) => {
    const play = target instanceof Element ? target.closest("[data-action=start]") : null;
    play?.closest("#title")?.setAttribute("data-pressed", "");
  });
  start();
})();
