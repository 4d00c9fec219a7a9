//! The kitchen shows the app's session, and sends the app the player's taps and the passing time.

mod board;
mod counter;
mod cues;
mod curtain;
mod extra;
pub mod extras;
mod grid;
mod hud;
mod speech;
mod ticket;

pub use extra::{Fittings, Wire};

use crate::platform::frames::{Alarm, PaintAlarm};
use crate::state::{self, Navigate};
use crate::ui::{El, Scope, el};
use board::Board;
use chefdash_app::play::{NextTick, Session};
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_rules::round::Event;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;

/// Calls the given function with a kitchen's session, if there is one.
pub type Look = Box<dyn Fn(&mut dyn FnMut(&Session))>;

pub struct Kitchen {
    pub host: El,
    look: Look,
    wire: Wire,
    fittings: Option<Fittings>,
    /// The view with its listeners, or `None` once the session is over.
    board: RefCell<Option<(Scope, Board)>>,
    /// The events that are waiting for the next painted frame.
    put_off: RefCell<Vec<Event>>,
    tick: Alarm,
    painted: PaintAlarm,
}

/// Draws the kitchen's screen. Opening its address never starts a round: if no round is under way,
/// the player is sent back.
pub fn view(fittings: Option<Fittings>) -> El {
    let wire = Wire(Rc::new(|at, message| state::send_at(at, message.into())));
    let scrubber =
        state::session(|session| fittings.and_then(|fittings| (fittings.scrubber)(session, &wire)));
    let Some(scrubber) = scrubber else {
        spawn_local(async { state::noted_way_back().redirect() });
        return el("div");
    };
    let kitchen = Kitchen::new(Box::new(|look| _ = state::session(look)), wire, fittings);
    let (root, tick) = (
        el("div").child(kitchen.host.clone()),
        kitchen.wire.sends(PlayMessage::Tick),
    );
    state::listen_to_play(Rc::new(move |effect| kitchen.carry_out(effect)));
    // The first tick waits until the kitchen is on the page, where it can take the focus.
    spawn_local(async move { tick() });
    root.children(scrubber)
}

impl Kitchen {
    /// Creates a kitchen. It shows nothing of the round until a first [`PlayMessage::Tick`] has
    /// been sent through `sender`.
    pub fn new(look: Look, wire: Wire, fittings: Option<Fittings>) -> Rc<Self> {
        let kitchen = Rc::new_cyclic(|weak: &Weak<Self>| {
            let weak = weak.clone();
            Self {
                host: el("div"),
                look,
                board: RefCell::new(None),
                put_off: RefCell::default(),
                tick: Alarm::new(Box::new(wire.sends(PlayMessage::Tick))),
                painted: PaintAlarm::new(Box::new(move || {
                    weak.upgrade().iter().for_each(|kitchen| kitchen.catch_up())
                })),
                wire,
                fittings,
            }
        });
        kitchen.set_up(false);
        kitchen
    }

    /// Builds a new view of the session. With `quiet`, the view starts no sound and takes no focus.
    fn set_up(&self, quiet: bool) {
        self.put_off.take();
        let mut board = None;
        (self.look)(&mut |session| {
            board = Some(Scope::draw(&|| {
                Board::new(session, &self.wire, self.fittings, quiet)
            }));
        });
        self.host
            .replace(board.as_ref().map(|(_, board)| board.root.clone()));
        self.board.replace(board);
    }

    fn draw(&self, draw: &dyn Fn(&mut Board, &Session)) {
        if let Some((_, board)) = &mut *self.board.borrow_mut() {
            (self.look)(&mut |session| draw(board, session));
        }
    }

    fn catch_up(&self) {
        self.painted.cancel();
        self.draw(&Board::catch_up);
        self.show_put_off();
    }

    /// Shows `events` after the next frame, so that they do not slow a frame that answers a tap in
    /// the other kitchen.
    pub fn put_off(&self, events: &[Event]) {
        self.put_off.borrow_mut().extend(events);
        self.painted.set();
    }

    fn show_put_off(&self) {
        let events = self.put_off.take();
        if !events.is_empty() {
            self.carry_out(&PlayEffect::Show(events));
        }
    }

    pub fn carry_out(&self, effect: &PlayEffect) {
        match effect {
            PlayEffect::Show(events) if events.is_empty() && !self.put_off.borrow().is_empty() => {}
            PlayEffect::Show(events) => {
                self.show_put_off();
                self.draw(&|board, session| {
                    board.show(session, events);
                    if !events.is_empty() && board.is_behind() {
                        self.painted.set();
                    }
                })
            }
            PlayEffect::NewShift => self.set_up(false),
            PlayEffect::Jumped => self.set_up(true),
            PlayEffect::Wake(NextTick::Frame) => self.tick.set_for_next_frame(),
            PlayEffect::Wake(NextTick::After(ms)) => self.tick.set(*ms),
            PlayEffect::Wake(NextTick::Never) => self.tick.cancel(),
            PlayEffect::Lull => chefdash_sound::schedule_ahead(),
            PlayEffect::SayOrder => {
                self.draw(&|board, session| speech::tell(session, &board.extras, &[], true))
            }
            PlayEffect::SayTime => {
                self.draw(&|board, session| speech::say_time(&session.round, &board.extras))
            }
            PlayEffect::Left | PlayEffect::Enter => {
                self.board.take();
                chefdash_sound::stop_music();
            }
            _ => {}
        }
    }
}
