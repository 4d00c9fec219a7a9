//! Talking to the app. It takes one turn at a time: whatever is sent while a turn's effects are being
//! carried out waits for them.

use super::{publish, state};
use crate::platform;
use crate::ui::keep;
use chefdash_app::store::{Answer, Command, Reply};
use chefdash_app::{App, Effect, Message};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

enum Turn {
    Message(f64, Message),
    Ask(Command),
    Reply(Reply),
}

type Listener = dyn Fn(&Effect);
type Answered = Box<dyn FnOnce(Answer)>;

#[derive(Default)]
pub(super) struct Turns {
    waiting: RefCell<VecDeque<Turn>>,
    busy: Cell<bool>,
    /// One for each command of the page's own that has no answer yet, oldest first.
    answered: RefCell<VecDeque<Answered>>,
    listeners: RefCell<Vec<Weak<Listener>>>,
}

pub fn send(message: Message) {
    send_at(platform::now(), message);
}

/// `at` is an event's timestamp.
pub fn send_at(at: f64, message: Message) {
    take(Turn::Message(at, message));
}

/// Changes the save. `then` runs once the page's state shows the change.
pub fn ask(command: Command, then: impl FnOnce(Answer) + 'static) {
    state()
        .turns
        .answered
        .borrow_mut()
        .push_back(Box::new(then));
    take(Turn::Ask(command));
}

pub fn tell(command: Command) {
    ask(command, drop);
}

/// Hands over what came of the oldest [`Effect::Store`].
pub fn stored(reply: Reply) {
    take(Turn::Reply(reply));
}

/// Shows `listener` every effect but the store's, for as long as the region being drawn lasts.
pub fn listen(listener: Rc<Listener>) {
    let mut listeners = state().turns.listeners.borrow_mut();
    listeners.retain(|own| own.strong_count() > 0);
    listeners.push(Rc::downgrade(&listener));
    keep(Box::new(listener));
}

fn take(turn: Turn) {
    let turns = &state().turns;
    turns.waiting.borrow_mut().push_back(turn);
    if turns.busy.replace(true) {
        return;
    }
    let next = || turns.waiting.borrow_mut().pop_front();
    while let Some(turn) = next() {
        let effects = run(&mut state().app.borrow_mut(), turn);
        effects.into_iter().for_each(carry_out);
    }
    turns.busy.set(false);
}

fn run(app: &mut App, turn: Turn) -> Vec<Effect> {
    match turn {
        Turn::Message(at, message) => app.update(at, message),
        Turn::Ask(command) => app.ask(command),
        Turn::Reply(reply) => app.stored(platform::now(), reply),
    }
}

fn carry_out(effect: Effect) {
    let turns = &state().turns;
    match effect {
        Effect::Store(command) => {
            if let Some(store) = state().store.get() {
                store(command);
            }
        }
        Effect::Saved => publish(),
        Effect::Answer(answer) => {
            let then = turns.answered.borrow_mut().pop_front();
            if let Some(then) = then {
                then(answer);
            }
        }
        effect => {
            let listeners = turns.listeners.borrow().clone();
            for listener in listeners.iter().filter_map(Weak::upgrade) {
                listener(&effect);
            }
        }
    }
}
