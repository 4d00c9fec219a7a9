//! The level editor, which is a separate download. The address selects its page:
//! `#/editor/DRAFT/LEVEL`, or `#/editor/new`.

mod difficulty;
mod drafts;
mod faults;
mod ingredients;
mod inputs;
mod level;
mod open_draft;
mod pack;
mod recipes;
mod twists;
mod word_list;

use crate::platform::{self, window};
use crate::state::{Download, Navigate};
use crate::ui::words::Say;
use crate::ui::{El, dialog, el, icon_button, notice, untracked};
use crate::widgets::art;
use crate::widgets::frame::{self, screen};
use chefdash_app::route::Route;
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::editor::*;
use open_draft::OpenDraft;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

/// The state that has to survive while a test round replaces the editor's screen.
#[derive(Default)]
struct KeptState {
    download: Download<EditorPages>,
    /// The page that a test round was started from, and how far down it was scrolled.
    bookmark: Cell<Option<(Route, f64)>>,
    /// Whether the next page that is drawn should scroll to its first fault.
    seeking_fault: Cell<bool>,
}

thread_local! {
    static KEPT_STATE: KeptState = KeptState::default();
}

/// Fills an element with the editor's page that the address names.
#[derive(Clone, Copy)]
pub struct EditorPages(fn(&El));

pub fn start() -> EditorPages {
    EditorPages(follow_address)
}

/// Loads the tiles of every dish, because a level may mix them all.
pub async fn need_art() -> Option<()> {
    for dish in Dish::ALL {
        if !art::need_sheet(dish.id()).await {
            return None;
        }
    }
    Some(())
}

pub fn view() -> El {
    let download = KEPT_STATE.with(|kept| kept.download.clone());
    el("div")
        .attr("id", "editor")
        .bind(move |host| match download.arrived() {
            Some(EditorPages(draw)) => draw(host),
            None => host.append(&frame::waiting_for(
                &Route::Editor(String::new()),
                download.clone(),
            )),
        })
}

fn follow_address(host: &El) {
    let route = Route::current();
    let Route::Editor(rest) = &route else { return };
    dialog::close_all();
    let page = untracked(&|| page(rest));
    host.replace([page.clone()]);
    frame::arrive(&page);
    let (seeking_fault, bookmark) =
        KEPT_STATE.with(|kept| (kept.seeking_fault.take(), kept.bookmark.take()));
    if seeking_fault {
        faults::show_first();
    }
    if let Some((_, scroll_position)) = bookmark.filter(|(marked, _)| *marked == route) {
        if let Some(element) = page.find("[data-action=try]") {
            element.focus();
        }
        window().scroll_to_with_x_and_y(0.0, scroll_position);
    }
}

/// Draws the page that the address names. If the level or the draft is missing, it draws the page
/// one step up.
fn page(rest: &str) -> El {
    let (id, number) = rest.split_once('/').unwrap_or((rest, ""));
    let Some(open_draft) = OpenDraft::open(id) else {
        if !["", "new"].contains(&id) {
            notice::toast(NO_DRAFT.t());
        }
        return drafts::view(id == "new");
    };
    let places = 1..=open_draft.draft.peek().levels.len();
    match number.parse().ok().filter(|number| places.contains(number)) {
        Some(number) => level::view(&open_draft, number - 1),
        None => pack::view(&open_draft),
    }
}

/// Remembers the page and its scroll position, to return to them after a test round.
fn bookmark() {
    let place = (Route::current(), window().scroll_y().unwrap_or_default());
    KEPT_STATE.with(|kept| kept.bookmark.set(Some(place)));
}

/// Goes to a page and shows its first fault, if it has one.
fn visit_fault(route: Route) {
    KEPT_STATE.with(|kept| kept.seeking_fault.set(true));
    route.visit();
}

fn frame(title: &str, back: Route) -> El {
    let root = screen("editor", title, Some(back)).class("editor");
    if let Some(wallet) = root.find(".wallet") {
        wallet.remove();
    }
    root
}

/// Draws the frame of a draft's pages, with undo and redo buttons, and a title that follows the
/// draft.
fn draft_frame(open_draft: &OpenDraft, back: Route, title: impl Fn() -> String + 'static) -> El {
    let root = frame("", back);
    if let Some(heading) = root.find("h1 bdi") {
        heading
            .attr("translate", "no")
            .bind(move |element| match title() {
                blank if blank.trim().is_empty() => element.set_text(UNNAMED.t()),
                name => element.set_text(&name),
            });
    }
    for (glyph, label, back) in [("undo", UNDO, true), ("redo", REDO, false)] {
        let step = icon_button(glyph, label.t())
            .bind({
                let open_draft = open_draft.clone();
                move |element| element.set_bool("aria-disabled", !open_draft.can_step(back))
            })
            .click(move || open_draft::step(back));
        if let Some(bar) = root.find(".bar") {
            bar.append(&step);
        }
    }
    platform::on_window("keydown", move |event| {
        if let Some(back) = shortcut(event) {
            event.prevent_default();
            open_draft::step(back);
        }
    });
    root
}

/// Returns `Some(true)` for the undo shortcut and `Some(false)` for redo. Shortcuts go by the key's
/// letter, or by its position if the layout is not Latin.
fn shortcut(event: &Event) -> Option<bool> {
    let keys: &KeyboardEvent = event.unchecked_ref();
    let text = |field| platform::text(event, field);
    if !(keys.ctrl_key() || keys.meta_key()) || keys.alt_key() {
        return None;
    }
    let letter = Some(text("key")).filter(|key| key.is_ascii());
    match letter.unwrap_or_else(|| text("code")).as_str() {
        _ if dialog::top().is_some() => None,
        "z" | "Z" | "KeyZ" => Some(!keys.shift_key()),
        "y" | "Y" | "KeyY" => Some(false),
        _ => None,
    }
}

/// Draws a row of a list, with a link and its buttons.
fn entry(link: El, tools: Vec<El>) -> El {
    el("li").children([link, el("div.tools").children(tools)])
}
