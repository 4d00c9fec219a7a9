//! What keys, pad buttons and touches do in the kitchen.

use super::session::{Exit, Session, State};
use super::{SESSION, act, first_try, grid, speech};
use crate::browser;
use chefdash_rules::round::{Input, Phase};
use chefdash_rules::save::Control;
use std::cell::Cell;

thread_local! {
    /// One bit for each place whose key went down in play, for acting on release.
    static HELD: Cell<u32> = const { Cell::new(0) };
    static LAST_TOUCH: Cell<f64> = const { Cell::new(f64::MIN) };
}

fn ask(question: fn(&Session) -> bool) -> bool {
    SESSION.with_borrow(|session| session.as_ref().is_some_and(question))
}

/// Whether keys and pad buttons stand for the grid now, and not for moves through a menu.
pub fn takes_taps() -> bool {
    ask(Session::takes_taps)
}

pub(super) fn acts_on_release() -> bool {
    ask(|session| session.round.options().assists.on_release)
}

/// A key or pad button went down at `at`. False if the kitchen has no use for it.
pub fn press(control: Control, at: f64) -> bool {
    match control {
        _ if !ask(|_| true) => return false,
        Control::Place(place) if takes_taps() && acts_on_release() => {
            HELD.set(HELD.get() | 1 << place)
        }
        Control::Place(place) if takes_taps() => tap_place(place, at),
        Control::Place(place @ 0..3) if ask(|own| matches!(own.state, State::Choosing { .. })) => {
            pick(place, at)
        }
        Control::Place(_) => return false,
        Control::Pause => act(at, &|session| match session.state {
            State::Paused => session.count_down(),
            _ => session.pause(),
        }),
        // The results' guard against stray input covers the round's last moment too.
        Control::Retry if ask(|own| own.round.is_over()) => {}
        Control::Retry => leave(Exit::Again),
        Control::RepeatOrder => act(at, &|session| match session.round.ticket_faded() {
            true => session.input(Input::Peek),
            false if session.takes_taps() => speech::repeat_order(session),
            false => {}
        }),
        Control::SayTime => act(at, &|session| speech::say_time(&session.round)),
    }
    true
}

pub fn release(control: Control, at: f64) {
    if let Control::Place(place) = control
        && HELD.replace(HELD.get() & !(1 << place)) >> place & 1 == 1
    {
        tap_place(place, at);
    }
}

/// A key that was let go while the page was away never says so.
pub(super) fn release_all() {
    HELD.set(0);
}

/// Ends the round for `exit`, after asking if that gives up a Daily's first try.
pub(super) fn leave(exit: Exit) {
    let go = move || act(browser::now(), &|session| session.leave(exit));
    let first_try = SESSION.with_borrow(|session| {
        let own = session.as_ref().filter(|own| own.is_first_try());
        own.map(|own| own.round.clone())
    });
    match first_try {
        Some(round) if exit == Exit::Again || round.score().orders() == 0 => {
            super::pause();
            first_try::ask_to_end(&round, go);
        }
        _ => go(),
    }
}

fn tap_place(place: usize, at: f64) {
    act(at, &|session| {
        let round = &session.round;
        if let Some(index) =
            (0..round.grid().len()).find(|&index| grid::place(round, index) == place)
        {
            touch(session, index);
        }
    });
}

/// The tile at `index` of the grid was touched at `at`.
pub(super) fn tap(index: usize, at: f64) {
    act(at, &|session| touch(session, index));
}

fn touch(session: &mut Session, index: usize) {
    let window = f64::from(session.round.options().assists.repeat_ms.0);
    if let Some(tile) = session.round.grid().get(index)
        && session.now - LAST_TOUCH.get() >= window
    {
        let taps = session.round.score().taps;
        session.input(tile.tap());
        if session.round.score().taps > taps {
            LAST_TOUCH.set(session.now);
        }
    }
}

/// Picks the perk at `index` of the offer.
pub(super) fn pick(index: usize, at: f64) {
    act(at, &|session| {
        if let Phase::Choosing(offer) = session.round.phase() {
            session.input(Input::Pick(offer[index]));
        }
    });
}
