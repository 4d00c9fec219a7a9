//! The kitchen shows the app's session, and sends the app the player's taps and the passing time.

mod counter;
mod cues;
mod curtain;
mod extra;
pub mod extras;
mod grid;
mod heat;
mod hud;
mod speech;
mod ticket;
mod view;

pub use extra::{ExtrasCode, PlaySender};

use crate::platform::frames::{Alarm, PaintAlarm};
use crate::state::{self, Navigate};
use crate::ui::{El, Scope, el};
use chefdash_app::play::{NextTick, Session};
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_rules::round::Event;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use view::KitchenView;
use wasm_bindgen_futures::spawn_local;

/// Calls the given function with a kitchen's session, if there is one.
pub type SessionReader = Box<dyn Fn(&mut dyn FnMut(&Session))>;

pub struct Kitchen {
    pub host: El,
    with_session: SessionReader,
    sender: PlaySender,
    extras_code: Option<ExtrasCode>,
    /// The view with its listeners, or `None` once the session is over.
    view: RefCell<Option<(Scope, KitchenView)>>,
    /// The events that are waiting for the next painted frame.
    deferred: RefCell<Vec<Event>>,
    tick: Alarm,
    painted: PaintAlarm,
}

/// Draws the kitchen's screen. Opening its address never starts a round: if no round is under way,
/// the player is sent back.
pub fn view(extras_code: Option<ExtrasCode>) -> El {
    let sender = PlaySender(Rc::new(|at, message| state::send_at(at, message.into())));
    let scrubber = state::session(|session| {
        extras_code.and_then(|extras_code| (extras_code.scrubber)(session, &sender))
    });
    let Some(scrubber) = scrubber else {
        spawn_local(async { state::noted_way_back().redirect() });
        return el("div");
    };
    let kitchen = Kitchen::new(
        Box::new(|read_session| _ = state::session(read_session)),
        sender,
        extras_code,
    );
    let (root, tick) = (
        el("div").child(kitchen.host.clone()),
        kitchen.sender.sends(PlayMessage::Tick),
    );
    state::listen_to_play(Rc::new(move |effect| kitchen.carry_out(effect)));
    // The first tick waits until the kitchen is on the page, where it can take the focus.
    spawn_local(async move { tick() });
    root.children(scrubber)
}

impl Kitchen {
    /// Creates a kitchen. It shows nothing of the round until a first [`PlayMessage::Tick`] has
    /// been sent through `sender`.
    pub fn new(
        with_session: SessionReader,
        sender: PlaySender,
        extras_code: Option<ExtrasCode>,
    ) -> Rc<Self> {
        let kitchen = Rc::new_cyclic(|weak: &Weak<Self>| {
            let weak = weak.clone();
            Self {
                host: el("div"),
                with_session,
                view: RefCell::new(None),
                deferred: RefCell::default(),
                tick: Alarm::new(Box::new(sender.sends(PlayMessage::Tick))),
                painted: PaintAlarm::new(Box::new(move || {
                    if let Some(kitchen) = weak.upgrade() {
                        kitchen.catch_up();
                    }
                })),
                sender,
                extras_code,
            }
        });
        kitchen.set_up(false);
        kitchen
    }

    /// Builds a new view of the session. With `quiet`, the view starts no sound and takes no focus.
    fn set_up(&self, quiet: bool) {
        self.deferred.take();
        let mut view = None;
        (self.with_session)(&mut |session| {
            view = Some(Scope::draw(&|| {
                KitchenView::new(session, &self.sender, self.extras_code, quiet)
            }));
        });
        self.host
            .replace(view.as_ref().map(|(_, view)| view.root.clone()));
        self.view.replace(view);
    }

    fn draw(&self, draw: &dyn Fn(&mut KitchenView, &Session)) {
        if let Some((_, view)) = &mut *self.view.borrow_mut() {
            (self.with_session)(&mut |session| draw(view, session));
        }
    }

    fn catch_up(&self) {
        self.painted.cancel();
        self.draw(&KitchenView::catch_up);
        self.show_deferred();
    }

    /// Shows `events` after the next frame, so that they do not slow a frame that answers a tap in
    /// the other kitchen.
    pub fn defer(&self, events: &[Event]) {
        self.deferred.borrow_mut().extend(events);
        self.painted.set();
    }

    fn show_deferred(&self) {
        let events = self.deferred.take();
        if !events.is_empty() {
            self.carry_out(&PlayEffect::Show(events));
        }
    }

    pub fn carry_out(&self, effect: &PlayEffect) {
        match effect {
            // A tick without events must not draw the deferred events early.
            PlayEffect::Show(events) if events.is_empty() && !self.deferred.borrow().is_empty() => {
            }
            PlayEffect::Show(events) => {
                self.show_deferred();
                self.draw(&|view, session| {
                    view.show(session, events);
                    if !events.is_empty() && view.is_behind() {
                        self.painted.set();
                    }
                })
            }
            PlayEffect::NewShift => self.set_up(false),
            PlayEffect::Redraw => self.set_up(true),
            PlayEffect::Wake(NextTick::Frame) => self.tick.set_for_next_frame(),
            PlayEffect::Wake(NextTick::After(ms)) => self.tick.set(*ms),
            PlayEffect::Wake(NextTick::Never) => self.tick.cancel(),
            PlayEffect::Lull => chefdash_sound::schedule_ahead(),
            PlayEffect::SayOrder => self.draw(&|view, session| {
                let opened = true;
                speech::announce_events(session, &view.extras, &[], opened);
            }),
            PlayEffect::SayTime => {
                self.draw(&|view, session| speech::say_time(&session.round, &view.extras))
            }
            PlayEffect::Left | PlayEffect::Enter => {
                self.view.take();
                chefdash_sound::stop_music();
            }
            _ => {}
        }
    }
}
