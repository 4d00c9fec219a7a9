//! The level editor: a program of its own, downloaded when it is first opened.
//!
//! It draws into the game's `#editor`, follows the rest of the address (`#/editor/DRAFT/LEVEL`),
//! and reaches the save and the kitchen through the [`hatch`]. To keep both programs small, the game
//! calls nothing here, and nothing here calls the kitchen or the screens.

mod desk;
mod difficulty;
mod drafts;
mod faults;
mod inputs;
mod level;
mod pack;
mod pantry;
mod recipes;
mod twists;

use crate::browser::{self, window};
use crate::route::Route;
use crate::ui::{El, Scope, dialog, el, icon_button, notice, screen};
use crate::words::Say;
use crate::{hatch, shell, state};
use chefdash_rules::pantry::Dish;
use desk::Desk;
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, KeyboardEvent};

phrases! {
    UNDO = "Undo", "Deshacer";
    REDO = "Redo", "Rehacer";
    NO_DRAFT = "That draft is not on this device.", "Ese borrador no está en este dispositivo.";
    pub UNNAMED = "Unnamed", "Sin nombre";
}

thread_local! {
    static PAGE: RefCell<Option<Scope>> = const { RefCell::new(None) };
    /// The last address drawn, and how far down the player was when the game took the screen.
    static PLACE: RefCell<(String, f64)> = const { RefCell::new((String::new(), 0.0)) };
    static TRYING: Cell<bool> = const { Cell::new(false) };
    static SEEKING_FAULT: Cell<bool> = const { Cell::new(false) };
}

pub fn mount() {
    // Fetched now, any dish can be worked on offline later.
    for dish in Dish::ALL.into_iter().filter(|&dish| dish != Dish::Burger) {
        spawn_local(async move {
            browser::fetch(&format!("art/scenes/{}.svg", dish.id())).await;
        });
    }
    browser::on_window(hatch::OPEN, |_| {
        state::refresh();
        draw();
    });
    browser::on_window(hatch::CLOSE, |_| clear());
    browser::on_window("hashchange", |_| {
        if PAGE.with_borrow(Option::is_some) {
            draw();
        }
    });
}

fn clear() {
    dialog::close_all();
    drop(PAGE.take());
}

fn draw() {
    let (Some(host), Route::Editor(rest)) = (browser::body().find("#editor"), Route::in_address())
    else {
        return;
    };
    clear();
    let (scope, page) = Scope::draw(&|| page(&rest));
    PAGE.set(Some(scope));
    host.replace([page.clone()]);
    shell::arrive(&page);
    if SEEKING_FAULT.take() {
        faults::show_first();
    }
    let (before, depth) = PLACE.replace((rest.clone(), 0.0));
    if TRYING.take() && before == rest {
        page.find("[data-action=try]").inspect(|own| own.focus());
        window().scroll_to_with_x_and_y(0.0, depth);
    }
}

/// An address that names a missing level or draft leads to the page above it.
fn page(rest: &str) -> El {
    let (id, number) = rest.split_once('/').unwrap_or((rest, ""));
    let Some(desk) = Desk::open(id) else {
        if !id.is_empty() {
            notice::toast(NO_DRAFT.t());
        }
        return drafts::view();
    };
    let places = 1..=desk.draft.peek().levels.len();
    match number.parse().ok().filter(|own| places.contains(own)) {
        Some(number) => level::view(&desk, number - 1),
        None => pack::view(&desk),
    }
}

/// Notes the place on the page, to come back to after a test round.
fn bookmark() {
    TRYING.set(true);
    PLACE.with_borrow_mut(|place| place.1 = window().scroll_y().unwrap_or_default());
}

/// Goes to a page's first fault, or its top, by the address, which the game follows too.
fn visit_fault(route: &Route) {
    SEEKING_FAULT.set(true);
    let _ = window().location().set_hash(&route.hash());
}

fn frame(title: &str, back: Route) -> El {
    let root = screen("editor", title, Some(back)).class("editor");
    root.find(".wallet").inspect(|wallet| wallet.remove());
    root
}

/// The frame of a draft's pages, with undo and redo, and a title that follows the draft.
fn desk_frame(desk: &Desk, back: Route, title: impl Fn() -> String + 'static) -> El {
    let root = frame("", back);
    if let Some(heading) = root.find("h1 bdi") {
        heading
            .attr("translate", "no")
            .bind(move |own| match title() {
                blank if blank.trim().is_empty() => own.set_text(UNNAMED.t()),
                name => own.set_text(&name),
            });
    }
    for (glyph, label, back) in [("undo", UNDO, true), ("redo", REDO, false)] {
        let (asked, told) = (desk.clone(), desk.clone());
        let step = icon_button(glyph, label.t())
            .bind(move |own| own.set_bool("aria-disabled", !asked.can_step(back)))
            .click(move || told.step(back));
        root.find(".bar").inspect(|bar| bar.append(&step));
    }
    let (keyed, shared) = (desk.clone(), desk.clone());
    browser::on_window("keydown", move |event| {
        if let Some(back) = shortcut(event) {
            event.prevent_default();
            keyed.step(back);
        }
    });
    browser::on_window("storage", move |_| shared.catch_up());
    root
}

/// True for undo, false for redo. Shortcuts go by letter, and by place where keys are not Latin.
fn shortcut(event: &Event) -> Option<bool> {
    let keys: &KeyboardEvent = event.unchecked_ref();
    let text = |field| browser::get(event, field).as_string().unwrap_or_default();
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

/// A row of a list: what it is, and its buttons.
fn entry(link: El, tools: Vec<El>) -> El {
    el("li").children([link, el("div.tools").children(tools)])
}
