// The `test` that every spec uses. It fails on a Content-Security-Policy violation, a page error,
// a crash of the game, a text that is used before its download has arrived, or a request to another
// origin, in any context that the test opens.
//
// Service workers are blocked; opt in with `test.use({ serviceWorkers: "allow" })`.
import { test as base, expect } from "@playwright/test";

export { expect };
export { binary, launchOptions } from "../../../playwright.config.js";

/**
 * Sound and animations take a third of a test's CPU time, so tests go without them by default. A spec
 * that needs them, or that stands for the game as it ships, passes these options to `test.use`.
 */
export const SOUND = { hasSound: true };
export const MOTION = { contextOptions: { reducedMotion: "no-preference" } };

const REPORT = "test guard: ";

function reportFromPage(prefix) {
  // Listening on the window, in the capture phase, also catches elements that are in no document yet.
  addEventListener(
    "securitypolicyviolation",
    ({ violatedDirective, blockedURI, sample }) =>
      console.error(`${prefix}CSP violation: ${violatedDirective} ${blockedURI} ${sample}`),
    true,
  );
  addEventListener("chefdash:crash", () => console.error(`${prefix}the game crashed`));
}

class Guard {
  faults = [];
  #origins = new Set();
  #expected = [];
  #watched = new WeakSet();
  #hasSound;

  constructor(hasSound) {
    this.#hasSound = hasSound;
  }

  /** Lets the test use another server of its own. */
  allowOrigin(url) {
    this.#origins.add(new URL(url).origin);
  }

  /** Declares a fault that the test causes on purpose. */
  allowFault(pattern) {
    this.#expected.push(pattern);
  }

  get unexpected() {
    return this.faults.filter((fault) => !this.#expected.some((pattern) => pattern.test(fault)));
  }

  /** Watches a context. A test calls this only for one that does not come from the `browser` fixture. */
  async watch(context) {
    if (this.#watched.has(context)) return;
    this.#watched.add(context);
    context.on("weberror", (error) => this.faults.push(`page error: ${error.error().stack}`));
    context.on("console", (message) => {
      const text = message.text();
      if (text.startsWith(REPORT)) this.faults.push(text.slice(REPORT.length));
      else if (/Content.Security.Policy|panicked at|before its download arrived/.test(text)) this.faults.push(text);
    });
    context.on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol.startsWith("http") && !this.#origins.has(origin)) {
        this.faults.push(`request to another origin: ${request.url()}`);
      }
    });
    await context.addInitScript(reportFromPage, REPORT);
    if (!this.#hasSound) await context.addInitScript(() => delete window.AudioContext);
  }
}

export const test = base.extend({
  hasSound: [false, { option: true }],

  guard: [
    async ({ browser, baseURL, hasSound }, use) => {
      const guard = new Guard(hasSound);
      guard.allowOrigin(baseURL);
      const { newContext, newPage } = browser;
      const opened = [];
      browser.newContext = async (options) => {
        const context = await newContext.call(browser, options);
        opened.push(context);
        await guard.watch(context);
        return context;
      };
      browser.newPage = async (options) => {
        const page = await newPage.call(browser, options);
        opened.push(page.context());
        await guard.watch(page.context());
        return page;
      };
      await use(guard);
      Object.assign(browser, { newContext, newPage });
      // A page that stayed open would slow every later test.
      for (const context of opened) await context.close();
      expect(guard.unexpected, "faults in the page").toEqual([]);
    },
    { auto: true },
  ],

  context: async ({ guard, context }, use) => {
    await guard.watch(context);
    await use(context);
  },
});
