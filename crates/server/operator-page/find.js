// The section for finding a player, a club or a pack, and acting on it.
import { act, button, dateAndTime, el, form, playersText, withAttributes } from "./elements.js";
import { call } from "./server.js";

/**
 * @typedef {object} Found
 * @property {"player" | "club" | "pack"} kind
 * @property {string} id
 * @property {string} name
 * @property {string[]} hidden_names
 * @property {string} owner
 * @property {number} since
 * @property {boolean} is_blocked
 */

/** Enough of an id to tell it from any other. */
const ID_LETTERS = 10;

/** @param {Found} player */
function recovery(player) {
  const place = el("div.stack");
  const issue = async () => {
    if (!confirm("Whoever has the code can play as this player, and their old code stops working. Issue one?")) return;
    const code = el("p.code", await call("recover", { id: player.id }));
    place.replaceChildren(el("p.muted", "The player enters this code under Online. It is not shown again."), code);
  };
  place.append(el("div.row", button("button", "Issue a recovery code", issue)));
  return place;
}

/**
 * Draws the controls that change a thing. After a change they make way for Undo.
 * @param {Found} thing
 */
function controls({ kind, id, name, hidden_names: hiddenNames, is_blocked: isBlocked }) {
  const place = el("div.stack");
  /** @type {(spec: string, label: string, action: object) => HTMLElement} */
  const choice = (spec, label, action) => button(spec, label, () => act(place, { id, ...action }));
  if (kind === "pack") {
    const action = { action: isBlocked ? "restore" : "hide", kind };
    place.append(el("div.row", choice("button.primary", isBlocked ? "Show again" : "Hide", action)));
    return place;
  }
  const rename = kind === "club" ? "rename_club" : "rename";
  place.append(form({ label: "Name", verb: "Rename", value: name }, (typed) => act(place, { action: rename, id, name: typed })));
  if (kind === "player") {
    place.append(
      el(
        "div.row",
        choice("button", "Hide the name", { action: "hide", kind: "name" }),
        hiddenNames.length > 0 && choice("button", "Give the hidden name back", { action: "restore", kind: "name" }),
        isBlocked ? choice("button", "Lift the ban", { action: "unban" }) : choice("button.danger", "Ban", { action: "ban" }),
      ),
    );
  }
  return place;
}

/** @param {Found} thing */
function card(thing) {
  const { kind, owner, since, hidden_names: hiddenNames } = thing;
  const tag = { player: thing.is_blocked ? "Banned player" : "Player", club: "Club", pack: thing.is_blocked ? "Hidden pack" : "Pack" };
  const about = {
    player: [`Joined on ${dateAndTime(since)}`],
    club: ["Owned by ", playersText(owner)],
    pack: ["Published by ", playersText(owner), ` on ${dateAndTime(since)}`],
  };
  return el(
    "article.card",
    el("p.tag", tag[kind]),
    el("h3", playersText(thing.name)),
    el("p.muted", ...about[kind], el("br"), `Id ${thing.id.slice(0, ID_LETTERS)}`),
    hiddenNames.length > 0 && el("p.muted", "Hidden names: ", playersText(hiddenNames.join(", "))),
    controls(thing),
    kind === "player" && recovery(thing),
  );
}

export async function find() {
  // This shows at once whether the session is over, before anything has been typed.
  await call("access");
  const results = el("div.results");
  const status = withAttributes(el("p.muted.wide", "Type a part of a name, or the start of an id."), { role: "status" });
  const search = form({ label: "Player, club or pack", verb: "Find", value: "" }, async (typed) => {
    /** @type {Found[]} */
    const found = await call(`find?${new URLSearchParams({ name: typed })}`);
    status.textContent = found.length ? `Found: ${found.length}. At most 50 of each kind are shown.` : "Nothing has that name.";
    results.replaceChildren(...found.map(card));
  });
  return [el("h2", "Find"), el("div.stack.wide", search), status, results];
}
