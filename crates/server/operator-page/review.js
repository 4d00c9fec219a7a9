// The section with the things that players have reported, and the scores that are held.
import { act, button, counted, dateAndTime, el, playersText, withAttributes } from "./elements.js";
import { call } from "./server.js";

/**
 * @typedef {object} Case
 * @property {"score" | "name" | "pack"} kind
 * @property {string} id
 * @property {string} player
 * @property {string} name
 * @property {string} title
 * @property {number} sent
 * @property {number} reports
 * @property {{ text: string, reports: number, sent: number }[]} reasons
 * @property {{ place: string, language: string, text: string }[]} texts
 * @property {{ level: number, link: string, summary: string }[]} rounds
 */

const KIND_NAMES = { score: "Score", name: "Name", pack: "Pack" };

/** @param {Case} subject */
function reasons(subject) {
  const lines = subject.reasons.map(({ text, reports, sent }) => {
    const when = reports > 1 ? `${counted(reports, "player")}, last on ${dateAndTime(sent)}` : dateAndTime(sent);
    return el("li.quoted", el("p", text.trim() ? playersText(text) : el("i", "No reason was given.")), el("p.muted", when));
  });
  const unlisted = subject.reports - subject.reasons.reduce((sum, { reports }) => sum + reports, 0);
  if (unlisted > 0) lines.push(el("li.muted", `There are ${counted(unlisted, "more report")}.`));
  return el("div.stack", el("h4", counted(subject.reports, "report")), el("ul.stack", ...lines));
}

/** @param {Case} subject */
function texts(subject) {
  const entries = subject.texts.map(({ place, language, text }) =>
    el("div", el("dt", `${place[0].toUpperCase()}${place.slice(1)} (${language})`), el("dd", playersText(text))),
  );
  return el("div.stack", el("h4", "Every text in the pack"), el("dl.stack.quoted.neutral", ...entries));
}

/** @param {Case} subject */
function rounds(subject) {
  const links = subject.rounds.map(({ level, link }) => {
    const label = subject.kind === "pack" ? `Watch level ${level}` : "Watch the round";
    return withAttributes(el("a.button", label), { href: `../${link}`, target: "_blank" });
  });
  return el("div.row", subject.kind === "score" && el("p", subject.rounds[0].summary), ...links);
}

/**
 * @param {Case} subject
 * @param {boolean} isHeld
 */
function card(subject, isHeld) {
  const { kind, id, player } = subject;
  const choices = el("div.stack");
  choices.append(
    el(
      "div.row",
      button("button.primary", "Hide", () => act(choices, { action: "hide", kind, id })),
      button("button.danger", "Ban player", () => act(choices, { action: "ban", id: player })),
      // Dismissing the doubt about a held score puts the score on its board.
      button("button", "Dismiss", () => act(choices, { action: isHeld ? "restore" : "dismiss", kind, id })),
    ),
  );
  const when = `${isHeld ? "Sent" : "First reported"} on ${dateAndTime(subject.sent)}`;
  return el(
    "article.card",
    el("p.tag", KIND_NAMES[kind]),
    el("h3", playersText(subject.title)),
    el("p.muted", kind !== "name" && el("span", "By ", playersText(subject.name), ". "), when),
    subject.reports > 0 && reasons(subject),
    subject.texts.length > 0 && texts(subject),
    subject.rounds.length > 0 && rounds(subject),
    choices,
  );
}

/** @param {() => Promise<void>} redraw */
export async function review(redraw) {
  /** @type {{ reports: Case[], held: Case[], has_more: boolean }} */
  const { reports, held, has_more: hasMore } = await call("cases");
  const aboutHeld = "These rounds were quicker than a person can tap. Dismiss puts one on its board.";
  const aboutReports =
    "Hide takes this one thing down. Ban takes its player off every board, and hides all their packs. Dismiss leaves it up. You can undo each.";
  return [
    el("h2", "Reports"),
    el("p.muted.wide", reports.length ? aboutReports : "There are no open reports."),
    ...reports.map((subject) => card(subject, false)),
    el("h2", "Held scores"),
    el("p.muted.wide", held.length ? aboutHeld : "No score is held. A score is held here if it was quicker than a person can tap."),
    ...held.map((subject) => card(subject, true)),
    el("div.row.wide", hasMore && el("p.muted", "More are waiting. They come up as you deal with these."), button("button", "Refresh", redraw)),
  ];
}
