//! Takes the player into and out of the kitchen when the app says so, and pauses when the page
//! loses the focus.

use super::menus::MenusDownload;
use crate::platform::{self, storage};
use crate::state::{self, Navigate};
use crate::ui::notice;
use crate::ui::words::Say;
use chefdash_app::Message;
use chefdash_app::play::SessionState;
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_app::route::Route;
use chefdash_formats::save::Control;
use chefdash_texts::kitchen::TAKEN;
use std::cell::Cell;
use std::rc::Rc;

pub fn listen(menus: MenusDownload) {
    let asked_to_persist = Cell::new(false);
    state::listen_to_play(Rc::new(move |effect| match effect {
        PlayEffect::Enter => enter(matches!(
            Route::current(),
            Route::Kitchen | Route::Results | Route::Map { card: Some(_), .. }
        )),
        PlayEffect::Results => menus.then(|menus| match menus {
            Some(menus) => menus.show_results(),
            // The download failed. The results' route shows that, and offers to try again.
            None => Route::Results.redirect(),
        }),
        PlayEffect::GoBack(route) => route.clone().redirect(),
        PlayEffect::ResumedElsewhere => notice::toast(TAKEN.t()),
        // These ask before ending a Daily's first try, a Food Truck run or a paused round. The menus
        // have been downloaded by then, so there is no need to wait for them.
        PlayEffect::AskToEndTry { .. }
        | PlayEffect::AskToEndRun(_)
        | PlayEffect::AskToEndPausedRound(_) => {
            if let Some(menus) = menus.arrived() {
                menus.ask_to_end(effect);
            }
        }
        PlayEffect::Persist if !asked_to_persist.replace(true) => storage::ask_to_persist(),
        _ => {}
    }));
    for event in ["blur", "pagehide"] {
        platform::on_window(event, |_| interrupt());
    }
    let hidden = |_: &_| {
        if platform::document().hidden() {
            interrupt();
        }
    };
    platform::listen(&platform::document(), "visibilitychange", Box::new(hidden));
}

fn interrupt() {
    if state::has_two_kitchens() {
        state::send(Message::Chef(0, PlayMessage::Interrupt));
    } else {
        state::send(PlayMessage::Interrupt);
    }
}

/// Shows the kitchen. With `in_place`, the kitchen replaces the current history entry instead of
/// adding one.
fn enter(in_place: bool) {
    let Some(back) = state::session(|session| session.request.way_to_resume()) else {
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

/// Handles a change of address during a round, and returns true if the player stays in the kitchen.
/// Back pauses a running round. Back from the pause leaves the kitchen, and the round can be
/// resumed later.
pub fn intercept_address_change() -> bool {
    if state::is_cooking_together() {
        platform::history::push(&Route::current().hash());
        state::send(Message::Chef(0, PlayMessage::Press(Control::Pause)));
        return true;
    }
    match state::session(|session| session.state) {
        None => return false,
        Some(_) if Route::in_address() == Route::Kitchen => {}
        Some(SessionState::Paused | SessionState::Ending { .. } | SessionState::Done(_)) => {
            state::send(PlayMessage::WalkAway);
            return false;
        }
        Some(_) => {
            enter(false);
            state::send(PlayMessage::Pause);
        }
    }
    true
}
