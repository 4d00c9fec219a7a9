// The section with what the operator has done, where each action can be undone.
import { button, dateAndTime, el, playersText } from "./elements.js";
import { call } from "./server.js";

/** @param {() => Promise<void>} redraw */
export async function log(redraw) {
  /** @type {import("./elements.js").LogEntry[]} */
  const entries = await call("log");
  const cards = entries.map(({ id, done, session, description, is_undone: isUndone, can_undo: canUndo }) => {
    const where = session ? `in session ${session}` : "at the command line";
    const words = el("p", playersText(description), el("br"), el("span.muted", `${dateAndTime(done)}, ${where}.`, isUndone && " It has been undone."));
    return el("article.card.wide", el("div.row", words, canUndo && button("button", "Undo", () => call("undo", { id }).then(redraw))));
  });
  const about = cards.length ? "These are the latest 200 actions. Each is kept for 90 days." : "Nothing has been done yet.";
  return [el("h2", "Log"), el("p.muted.wide", about), ...cards];
}
