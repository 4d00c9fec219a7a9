//! The kitchen: it shows the app's session, and tells the app of touches and of the time.

mod board;
mod counter;
mod cues;
mod curtain;
mod grid;
mod hud;
mod offer;
mod speech;
mod ticket;

use crate::platform::frames::{Alarm, PaintAlarm};
use crate::state::{self, Navigate};
use crate::ui::{El, el};
use board::Board;
use chefdash_app::play::{Rest, Session};
use chefdash_app::{Effect, Message};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;

struct Kitchen {
    /// `None` once its session is over.
    board: RefCell<Option<Board>>,
    tick: Alarm,
    painted: PaintAlarm,
}

/// The kitchen's screen. Its address never starts a round: with none going, it leads back.
pub fn view() -> El {
    let Some(board) = state::session(Board::new) else {
        spawn_local(async { state::noted_way_back().redirect() });
        return el("div");
    };
    let root = board.root.clone();
    let kitchen = Rc::new_cyclic(|own: &Weak<Kitchen>| {
        let own = own.clone();
        Kitchen {
            board: RefCell::new(Some(board)),
            tick: Alarm::new(Box::new(|| state::send(Message::Tick))),
            painted: PaintAlarm::new(Box::new(move || {
                own.upgrade().iter().for_each(|own| own.catch_up())
            })),
        }
    });
    state::listen(Rc::new(move |effect| kitchen.carry_out(effect)));
    // Once it is on the page, where it can take the focus.
    spawn_local(async { state::send(Message::Tick) });
    root
}

impl Kitchen {
    fn draw(&self, draw: &dyn Fn(&mut Board, &Session)) {
        if let Some(board) = &mut *self.board.borrow_mut() {
            state::session(|session| draw(board, session));
        }
    }

    fn catch_up(&self) {
        self.painted.cancel();
        self.draw(&Board::catch_up);
    }

    fn carry_out(&self, effect: &Effect) {
        match effect {
            Effect::Show(events) => self.draw(&|board, session| {
                board.show(session, events);
                if !events.is_empty() && board.is_behind() {
                    self.painted.set();
                }
            }),
            Effect::Wake(Rest::Frame) => self.tick.set_for_next_frame(),
            Effect::Wake(Rest::For(ms)) => self.tick.set(*ms),
            Effect::Wake(Rest::UntilInput) => self.tick.cancel(),
            Effect::Lull => chefdash_sound::book_ahead(),
            Effect::SayOrder => self.draw(&|_, session| speech::repeat_order(session)),
            Effect::SayTime => self.draw(&|_, session| speech::say_time(&session.round)),
            Effect::Left | Effect::Enter => {
                self.board.take();
                chefdash_sound::stop_music();
            }
            _ => {}
        }
    }
}
