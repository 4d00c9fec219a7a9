//! Takes the player into the kitchen and out of it as the app says, and pauses when they look away.

use super::menus::Download;
use crate::platform::{self, storage};
use crate::state::{self, Navigate};
use crate::ui::notice;
use crate::ui::words::Say;
use chefdash_app::play::State;
use chefdash_app::route::Route;
use chefdash_app::{Effect, Message};
use chefdash_formats::v1::save::Control;
use chefdash_texts::kitchen::TAKEN;
use std::cell::Cell;
use std::rc::Rc;

pub fn listen(menus: Download) {
    let asked_to_persist = Cell::new(false);
    state::listen(Rc::new(move |effect| match effect {
        Effect::Enter => enter(matches!(
            Route::current(),
            Route::Kitchen | Route::Results | Route::Map { card: Some(_), .. }
        )),
        Effect::Results => menus.then(|menus| match menus {
            Some(menus) => (menus.show_results)(),
            // It says what is wrong, and offers to try again.
            None => Route::Results.redirect(),
        }),
        Effect::GoBack(route) => route.clone().redirect(),
        Effect::Taken => notice::toast(TAKEN.t()),
        // None of these can be under way before the menus have come.
        Effect::AskToEndTry { .. } | Effect::AskToEndRun(_) | Effect::AskToEndPausedRound(_) => {
            menus.arrived().inspect(|own| (own.ask_to_end)(effect));
        }
        Effect::Persist if !asked_to_persist.replace(true) => storage::ask_to_persist(),
        _ => {}
    }));
    for event in ["blur", "pagehide"] {
        platform::on_window(event, |_| look_away());
    }
    let hidden = |_: &_| {
        if platform::document().hidden() {
            look_away();
        }
    };
    platform::listen(&platform::document(), "visibilitychange", Box::new(hidden));
}

fn look_away() {
    match state::table() {
        Some(table) if table.is_for_two() => table.send(platform::now(), 0, Message::Interrupt),
        _ => state::send(Message::Interrupt),
    }
}

fn enter(in_place: bool) {
    let Some(back) = state::session(|session| session.booking.way_to_resume()) else {
        return;
    };
    if in_place {
        platform::history::ensure_entry_before(&back.hash());
        Route::Kitchen.redirect();
    } else {
        Route::Kitchen.visit();
    }
    state::note_way_back(&back);
}

/// Called when the address has changed. Back in a round pauses it and stays; Back from the pause
/// leaves, and the round stays in hand.
pub fn holds_player() -> bool {
    if let Some(table) = state::table().filter(|own| own.is_cooking()) {
        platform::history::push(&Route::current().hash());
        table.send(platform::now(), 0, Message::Press(Control::Pause));
        return true;
    }
    match state::session(|own| own.state) {
        None => return false,
        Some(_) if Route::in_address() == Route::Kitchen => {}
        Some(State::Paused | State::Ending { .. } | State::Done(_)) => {
            state::send(Message::WalkAway);
            return false;
        }
        Some(_) => {
            enter(false);
            state::send(Message::Pause);
        }
    }
    true
}
