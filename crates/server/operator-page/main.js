// Signs the operator in, and shows the section that the address names.
import { access } from "./access.js";
import { charts } from "./charts.js";
import { button, el, fault } from "./elements.js";
import { find } from "./find.js";
import { log } from "./log.js";
import { review } from "./review.js";
import { Refusal, call } from "./server.js";

/** @type {Map<string, (redraw: () => Promise<void>) => Promise<HTMLElement[]>>} */
const SECTIONS = new Map(Object.entries({ review, find, charts, log, access }));

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));
/** Counts the drawings, so that a slow answer cannot replace a section that was opened later. */
let drawings = 0;
/** Why the link in the address did not work, if it did not. */
let linkFault = "";

function showSignedOut() {
  drawings += 1;
  nav.hidden = true;
  const how = el("p", "To get a link, run this on the server, with the server's --database. The link works once, within 15 minutes.");
  const why = Boolean(linkFault) && fault(linkFault);
  main.replaceChildren(el("section.card", el("h2", "You are not signed in"), why, how, el("p.code", "chefdash admin link")));
}

/** Uses the link's secret if the address has one, and takes it out of the address and the history. */
async function signInFromAddress() {
  const secret = /^#([0-9a-f]{64})/.exec(location.hash)?.[1];
  if (!secret) return;
  try {
    await call("sign-in", { secret });
  } catch (error) {
    // A browser that has signed in already goes on with its session.
    if (!(error instanceof Refusal && error.code === "unknown_link")) throw error;
    linkFault = error.message;
  }
  history.replaceState(null, "", "#review");
}

async function draw() {
  const drawing = ++drawings;
  let content;
  try {
    await signInFromAddress();
    const name = SECTIONS.has(location.hash.slice(1)) ? location.hash.slice(1) : "review";
    for (const link of nav.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    content = await (SECTIONS.get(name) ?? review)(draw);
  } catch (error) {
    content = [fault(error), button("button.primary", "Try again", draw)];
  }
  if (drawing !== drawings) return;
  nav.hidden = false;
  main.replaceChildren(...content);
}

addEventListener("signed-out", showSignedOut);
addEventListener("hashchange", draw);
draw();
