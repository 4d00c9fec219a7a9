// After a touch or a key, Chromium holds events such as `hashchange` and `close` back until the next
// frame. A test that does not wait for them can act on a screen that the game is about to replace.

/**
 * Waits until the page has handled the events that are queued now. An empty task joins the queue
 * behind them, and runs whether or not the page's clock is stepped.
 */
export const eventsHandled = (page) => page.evaluate(() => scheduler.postTask(() => {}));
