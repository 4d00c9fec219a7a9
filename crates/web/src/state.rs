//! The save, as the page sees it. Reading any of it inside a live region subscribes to it.

use crate::browser::storage::LocalShelf;
use crate::browser::{self, window};
use crate::ui::Watched;
use crate::words;
use chefdash_rules::daily::Day;
use chefdash_rules::progress::Progress;
use chefdash_rules::save::{Hand, Notes, Part, Save, Settings, Trouble};
use chefdash_rules::text::Language;
use std::rc::Rc;

struct State {
    save: Rc<Save>,
    progress: Watched<Rc<Progress>>,
    settings: Watched<Rc<Settings>>,
    language: Watched<Language>,
    trouble: Watched<Option<Trouble>>,
    live_try: Watched<Option<Day>>,
    pad: Watched<Option<[u8; 16]>>,
    /// Set whenever any part may have changed.
    changed: Watched<()>,
}

thread_local! {
    static STATE: Rc<State> = Rc::new(State {
        save: Rc::new(Save::new(LocalShelf)),
        progress: Watched::new(Rc::default()),
        settings: Watched::new(Rc::default()),
        language: Watched::new(Language::En),
        trouble: Watched::new(None),
        live_try: Watched::new(None),
        pad: Watched::new(None),
        changed: Watched::new(()),
    });
}

fn state() -> Rc<State> {
    STATE.with(Rc::clone)
}

/// The save itself. Call [`refresh`] after changing it.
pub fn save() -> Rc<Save> {
    state().save.clone()
}

pub fn progress() -> Rc<Progress> {
    state().progress.get()
}

pub fn settings() -> Rc<Settings> {
    state().settings.get()
}

pub fn language() -> Language {
    state().language.get()
}

pub fn trouble() -> Option<Trouble> {
    state().trouble.get()
}

/// The day whose first try has begun and not ended.
pub fn live_try() -> Option<Day> {
    state().live_try.get()
}

/// The gamepad button of each control, once the player has rebound one.
pub fn pad() -> Option<[u8; 16]> {
    state().pad.get()
}

/// Reads a part that is not kept in memory: history, packs, or the round in hand.
pub fn load<P: Part>() -> P {
    state().changed.get();
    save().load()
}

/// Rereads a part, applies `command`, writes it, and brings the page up to date.
pub fn change<P: Part, R>(command: impl FnOnce(&mut P) -> R) -> R {
    let result = save().change(command);
    refresh();
    result
}

/// Brings the page up to date with what is stored.
pub fn refresh() {
    let state = state();
    let settings: Settings = state.save.load();
    let language = settings.language.unwrap_or_else(browser_language);
    words::speak(language);
    state.language.update(language);
    state.settings.update(Rc::new(settings));
    state.progress.update(Rc::new(state.save.load()));
    let first_try = state.save.load::<Hand>().first_try(&state.progress.peek());
    state
        .live_try
        .update(first_try.map(|own| Day(own.level().id)));
    state.pad.update(state.save.load::<Notes>().pad);
    state.trouble.update(state.save.trouble());
    state.changed.set(());
}

/// Follows what other tabs store.
pub fn follow_other_tabs() {
    browser::on_window("storage", |_| refresh());
    browser::on_window("pageshow", |_| refresh());
}

fn browser_language() -> Language {
    let known = |tag: String| match tag.to_ascii_lowercase().split('-').next() {
        Some("en") => Some(Language::En),
        Some("es") => Some(Language::Es),
        _ => None,
    };
    let tags = window().navigator().languages();
    tags.iter()
        .find_map(|tag| known(tag.as_string()?))
        .unwrap_or_default()
}
