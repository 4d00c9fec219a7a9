// The section with the charts of how much the server is played on.
import { counted, el, withAttributes } from "./elements.js";
import { call } from "./server.js";

/** @typedef {"players" | "new_players" | "rounds" | "rooms"} Counter */
/** @typedef {{ date: string } & Record<Counter, number>} Day */
/** @typedef {{ joined: number, came_back: number }} Retention */
/** @typedef {{ board: string, name: string, players: number }} LastLevel */

/** @type {[Counter, string][]} */
const COUNTERS = [["players", "Players"], ["new_players", "New players"], ["rounds", "Rounds"], ["rooms", "Rooms"]];

/** @param {string} date */
const shortDate = (date) => new Date(date).toLocaleDateString(undefined, { day: "numeric", month: "short", timeZone: "UTC" });

/**
 * Sets how much of its room a bar takes.
 * @param {HTMLElement} bar
 * @param {number} value
 * @param {number} most
 */
function sized(bar, value, most) {
  bar.style.setProperty("--share", `${(100 * value) / Math.max(most, 1)}%`);
  return bar;
}

/**
 * @param {Day[]} days
 * @param {Counter} counter
 * @param {string} title
 */
function dailyChart(days, counter, title) {
  const values = days.map((day) => day[counter]);
  const most = Math.max(...values);
  const bars = days.map((day) => withAttributes(sized(el("i"), day[counter], most), { title: `${shortDate(day.date)}: ${day[counter]}` }));
  return el(
    "section.card",
    el("h3", title),
    el("p", el("span.figure", values[values.length - 1].toLocaleString()), ` today. The most in a day was ${most.toLocaleString()}.`),
    withAttributes(el("div.columns", ...bars), { role: "img", "aria-label": `${title} by day. The table below has the figures.` }),
    el("p.ends.muted", el("span", shortDate(days[0].date)), el("span", "Today")),
  );
}

/** @param {Day[]} days */
function table(days) {
  const head = el("tr", el("th", "Day"), ...COUNTERS.map(([, title]) => el("th", title)));
  const rows = days.map((day) => el("tr", el("th", shortDate(day.date)), ...COUNTERS.map(([counter]) => el("td", day[counter].toLocaleString()))));
  return el("details.wide", el("summary", "The figures for each day"), el("table", el("thead", head), el("tbody", ...rows.reverse())));
}

/**
 * @param {string} title
 * @param {Retention} retention
 */
function retentionCard(title, { joined, came_back: cameBack }) {
  if (!joined) return el("section.card", el("h3", title), el("p.muted", "Nobody joined long enough ago to tell yet."));
  return el(
    "section.card",
    el("h3", title),
    el("p", el("span.figure", `${Math.round((100 * cameBack) / joined)}%`), ` (${cameBack.toLocaleString()} of ${counted(joined, "new player")})`),
    sized(el("i.bar"), cameBack, joined),
  );
}

/** @param {LastLevel[]} levels */
function stoppingChart(levels) {
  const most = Math.max(...levels.map(({ players }) => players));
  const rows = levels.map(({ board, name, players }) =>
    el("li", el("p.ends", el("span", `${name} `, el("span.muted", board)), el("b", players.toLocaleString())), sized(el("i.bar"), players, most)),
  );
  const about = rows.length ? "The level that each player played last, if they have been away for a week." : "Nobody has been away for a week yet.";
  return el("section.card.wide", el("p.muted", about), rows.length > 0 && el("ul.stack", ...rows));
}

export async function charts() {
  /** @type {{ days: Day[], after_a_day: Retention, after_a_week: Retention, stopped_at: LastLevel[] }} */
  const stats = await call("stats");
  return [
    el("h2", "The last 30 days"),
    el("p.muted.wide", "Players and rounds count only those who have joined. A day begins at midnight UTC."),
    ...COUNTERS.map(([counter, title]) => dailyChart(stats.days, counter, title)),
    table(stats.days),
    el("h2", "Who comes back"),
    retentionCard("After a day or more", stats.after_a_day),
    retentionCard("After a week or more", stats.after_a_week),
    el("h2", "Where players stop"),
    stoppingChart(stats.stopped_at),
  ];
}
