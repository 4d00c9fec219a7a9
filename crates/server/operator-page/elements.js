// Builds the page's elements. A string always goes in as text, and never as markup.
import { call } from "./server.js";

/** @typedef {Node | string | false} Child */
/** @typedef {{ id: number, done: number, session: string, description: string, is_undone: boolean, can_undo: boolean }} LogEntry */

/** A press this soon after the last one is the second half of a double tap. */
const DOUBLE_TAP_MS = 500;
let lastPressAt = -Infinity;

/**
 * Creates an element from a spec of the form `tag.class.class`. A child that is `false` is left out.
 * @param {string} spec
 * @param {Child[]} children
 */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter((child) => child !== false));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} attributes
 */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * Draws what a player wrote, apart from the writing direction around it. A character that would
 * reorder the text is shown as a replacement character instead.
 * @param {string} text
 */
export const playersText = (text) => el("bdi", text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd"));

/** @param {number} unixMs */
export const dateAndTime = (unixMs) => new Date(unixMs).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} error */
export const fault = (error) => withAttributes(el("p.fault.wide", error instanceof Error ? error.message : String(error)), { role: "alert" });

/**
 * Runs `work` for a control, unless that is still at work. A failure is shown below the control's row.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 */
async function run(control, work) {
  const row = control.closest(".row") ?? control;
  if (row.ariaBusy === "true") return;
  row.ariaBusy = "true";
  if (row.nextElementSibling?.matches(".fault")) row.nextElementSibling.remove();
  await work().catch((error) => row.after(fault(error)));
  row.ariaBusy = "false";
}

/**
 * Draws a button that acts at one tap. It ignores the second half of a double tap, which could land
 * on the Undo that has taken the first button's place.
 * @param {string} spec
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export function button(spec, label, work) {
  const control = withAttributes(el(spec, label), { type: "button" });
  control.addEventListener("click", ({ timeStamp }) => {
    if (timeStamp - lastPressAt < DOUBLE_TAP_MS) return;
    lastPressAt = timeStamp;
    run(control, work);
  });
  return control;
}

/**
 * Draws a text field with a button that submits it.
 * @param {{ label: string, verb: string, value: string }} words
 * @param {(typed: string) => Promise<unknown>} work
 */
export function form({ label, verb, value }, work) {
  const input = Object.assign(document.createElement("input"), { value, dir: "auto", autocomplete: "off", required: true });
  const row = el("form.row", el("label", label, input), el("button", verb));
  row.addEventListener("submit", (event) => {
    event.preventDefault();
    run(row, () => work(input.value));
  });
  return row;
}

/**
 * Carries out an action. `place` then says what was done and offers Undo, which brings back what
 * `place` held before.
 * @param {HTMLElement} place
 * @param {object} action
 */
export async function act(place, action) {
  /** @type {LogEntry} */
  const entry = await call("actions", action);
  const before = [...place.childNodes];
  const undo = button("button", "Undo", async () => {
    await call("undo", { id: entry.id });
    place.replaceChildren(...before);
    place.querySelector("button")?.focus();
  });
  const outcome = withAttributes(el("p", playersText(entry.description)), { role: "status" });
  place.replaceChildren(el("div.row", outcome, undo));
  undo.focus();
}
