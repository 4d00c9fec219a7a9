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
  const copy = button("button.primary", "Copy the link", async () => {
    await navigator.clipboard.writeText(link);
    copy.textContent = "Copied";
  });
  const about = el("p", "Only invited people can join. This link has your join code, without its spaces and punctuation:");
  // Browsers give the clipboard only to pages that are served over HTTPS or from the same machine.
  return el("section.card.wide", about, el("p.code", link), isSecureContext && el("div.row", copy));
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
