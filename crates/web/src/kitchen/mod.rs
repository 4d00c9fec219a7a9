//! The kitchen: where a round is played. Input becomes commands for the [`Session`], and the
//! [`Board`] plays the events that come back.

mod board;
mod booking;
mod controls;
mod counter;
mod cues;
mod curtain;
mod first_try;
mod grid;
pub mod guests;
mod hud;
pub mod perks;
mod session;
mod speech;
mod ticket;

pub use booking::{Booking, Purpose, Rival};
pub use controls::{press, release, takes_taps};
pub use curtain::CLOCKED;

use crate::browser::{self, frames};
use crate::route::Route;
use crate::screens::results::{self, Report};
use crate::ui::{El, el, notice};
use crate::words::Say;
use crate::{art, catalog, state};
use board::Board;
use chefdash_rules::save::Hand;
use session::{Exit, Rest, Session, State};
use std::cell::RefCell;
use wasm_bindgen_futures::spawn_local;

phrases! {
    TAKEN = "That round went on, or ended, in another tab.", "Esa ronda siguió, o terminó, en otra pestaña.";
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
    static BOARD: RefCell<Option<Board>> = const { RefCell::new(None) };
}

/// Goes to the kitchen and plays, once the level's art has loaded and unless the player has gone
/// elsewhere by then.
pub fn start(booking: Booking) {
    let counts = booking.counts();
    let go = move || {
        let (booking, stayed) = (booking.clone(), Route::stay());
        spawn_local(async move {
            match art::need_level(&booking.stage.level).await {
                _ if !stayed() => {}
                true => enter(Session::new(booking, browser::now())),
                false => no_download(),
            }
        });
    };
    // A round that counts ends the one in hand.
    match first_try::in_hand().filter(|_| counts) {
        Some(round) => first_try::ask_to_end(&round, go),
        None => go(),
    }
}

/// Takes over the round in hand, paused.
pub fn resume_kept() {
    let stayed = Route::stay();
    spawn_local(async move {
        let Some(kept) = state::save().load::<Hand>().round() else {
            return;
        };
        if !art::need_level(kept.level()).await {
            return no_download();
        }
        if !stayed() {
            return;
        }
        if let Some((claim, round)) = state::save().resume_round(browser::random()) {
            let booking = Booking::own(round.stage().clone(), round.options().upgrades);
            enter(Session::paused(booking, round, Some(claim), browser::now()));
        }
    });
}

/// Ends the round in hand where it stands, and shows its results.
pub fn end_kept() {
    match first_try::in_hand().filter(|round| round.score().orders() == 0) {
        Some(round) => first_try::ask_to_end(&round, settle_kept),
        None => settle_kept(),
    }
}

fn settle_kept() {
    let kept = state::save().load::<Hand>().round();
    let to_beat = kept.and_then(|round| session::best_so_far(&state::progress(), &round));
    let ended = state::save().end_round_in_hand(browser::today());
    state::refresh();
    if let Some((round, receipt)) = ended {
        let booking = Booking::own(round.stage().clone(), round.options().upgrades);
        results::present(Report::new(booking, round, Some(receipt), to_beat));
    }
}

fn no_download() {
    crate::ui::dialog::close_all();
    notice::toast(catalog::NO_DOWNLOAD.t());
}

fn enter(session: Session) {
    let booking = session.booking.clone();
    BOARD.set(None);
    SESSION.set(Some(session));
    match Route::current() {
        Route::Kitchen | Route::Results | Route::Map { card: Some(_), .. } => {
            Route::Kitchen.redirect()
        }
        _ => Route::Kitchen.visit(),
    }
    booking.note(None);
    frames::wake();
}

/// The kitchen's screen. Its address never starts a round: with none going, it leads back.
pub fn view() -> El {
    let Some(board) = SESSION.with_borrow(|session| session.as_ref().map(Board::new)) else {
        spawn_local(async { Booking::noted_back().redirect() });
        return el("div");
    };
    let root = board.root.clone();
    BOARD.set(Some(board));
    // Once it is on the page, where it can take the focus.
    spawn_local(async { act(browser::now(), &|_| {}) });
    root
}

/// Moves the session on to `now`, runs `command`, and shows what came of both.
fn act(now: f64, command: &dyn Fn(&mut Session)) {
    // Taken out while it is in use: moving the focus can fire events that lead back here.
    let Some(mut session) = SESSION.take() else {
        return;
    };
    session.tick(now);
    command(&mut session);
    let events = session.take_events();
    if let State::Done(exit) = session.state {
        return finish(session, exit);
    }
    BOARD.with_borrow_mut(|board| board.as_mut().map(|board| board.show(&session, &events)));
    match session.rest() {
        Rest::Frame => frames::wake(),
        Rest::For(ms) => frames::wake_in(ms),
        Rest::UntilInput => {}
    }
    SESSION.set(Some(session));
}

fn finish(session: Session, exit: Exit) {
    BOARD.set(None);
    chefdash_sound::stop_music();
    state::refresh();
    match exit {
        Exit::Results => results::present(session.into_report()),
        Exit::Again => start(Booking {
            upgrades: session.round.options().upgrades,
            ..session.booking
        }),
        Exit::Back => session.booking.back.redirect(),
        Exit::Taken => {
            notice::toast(TAKEN.t());
            session.booking.back.redirect();
        }
    }
}

/// Moves the clock. Ticks go on for as long as the round's clock or a countdown moves.
pub fn tick(now: f64) {
    act(now, &Session::do_chores);
}

/// The frame that answers a tap has been painted.
pub fn painted() {
    SESSION.with_borrow(|session| {
        BOARD.with_borrow_mut(|board| {
            if let (Some(board), Some(session)) = (board, session) {
                board.catch_up(session);
            }
        });
    });
}

fn pause() {
    controls::release_all();
    act(browser::now(), &Session::pause);
}

/// Called when the address has changed. Back in a round pauses it and stays; Back from the pause
/// leaves, and the round stays in hand.
pub fn holds_player() -> bool {
    let held = |own: &Session| (own.state, own.booking.clone());
    let Some((state, booking)) = SESSION.with_borrow(|session| session.as_ref().map(held)) else {
        return false;
    };
    if Route::in_address() == Route::Kitchen {
        return true;
    }
    let leaves = matches!(state, State::Paused | State::Ending { .. });
    if leaves {
        SESSION.set(None);
        BOARD.set(None);
        chefdash_sound::stop_music();
        state::refresh();
    } else {
        Route::Kitchen.visit();
        booking.note(None);
        pause();
    }
    !leaves
}

pub fn listen() {
    browser::on_window("blur", |_| pause());
    browser::on_window("pagehide", |_| pause());
    browser::on_window("storage", |_| act(browser::now(), &Session::check_claim));
    let hidden = |_: &_| {
        if browser::document().hidden() {
            pause();
        }
    };
    browser::listen(&browser::document(), "visibilitychange", Box::new(hidden));
}
