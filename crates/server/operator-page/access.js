// The section that says who can join the server, and who is signed in to this page.
import { button, dateAndTime, el } from "./elements.js";
import { call } from "./server.js";

/** @typedef {{ id: string, is_link: boolean, started: number, expires: number }} Session */

/** @param {string | null} joinCode */
function joining(joinCode) {
  if (!joinCode) {
    return el("section.card.wide", el("p", "Anyone can join. To close the server, start it with a join code:"), el("p.code", "--join-code CODE"));
  }
  const link = new URL(`../#/online/join/${encodeURIComponent(joinCode)}`, location.href).href;
  return el("section.card.wide", el("p", "The server is closed. This link has its join code, so send it to those you invite:"), el("p.code", link));
}

/** @param {() => Promise<void>} redraw */
export async function access(redraw) {
  /** @type {{ join_code: string | null, sessions: Session[], this_session: string }} */
  const { join_code: joinCode, sessions, this_session: thisSession } = await call("access");
  const cards = sessions.map(({ id, is_link: isLink, started, expires }) => {
    const title = isLink ? "An unused link" : `Session ${id}${id === thisSession ? " (this browser)" : ""}`;
    const words = el("p", el("b", title), el("br"), el("span.muted", `From ${dateAndTime(started)} until ${dateAndTime(expires)}`));
    const end = button("button", id === thisSession ? "Sign out" : "End", () => call("end-session", { id }).then(redraw));
    return el("article.card.wide", el("div.row", words, end));
  });
  return [el("h2", "Joining"), joining(joinCode), el("h2", "Signed in to this page"), ...cards];
}
