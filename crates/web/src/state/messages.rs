//! Passes messages to the app and carries out its effects. The app takes one message at a time, so
//! a message that is sent while effects are being carried out waits until they are done.

use super::{publish_save, publish_server, state};
use crate::platform;
use crate::ui::keep_until_redraw;
use chefdash_app::play::PlayEffect;
use chefdash_app::store::{Answer, Command};
use chefdash_app::{Effect, Message};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

type Listener = dyn Fn(&Effect);
type AnswerHandler = Box<dyn FnOnce(Answer)>;

#[derive(Default)]
pub(super) struct MessageQueue {
    /// The messages that the app has yet to take, each with its time.
    waiting: RefCell<VecDeque<(f64, Message)>>,
    is_busy: Cell<bool>,
    /// The handler of each command that has had no answer yet, oldest first.
    answer_handlers: RefCell<VecDeque<AnswerHandler>>,
    listeners: RefCell<Vec<Weak<Listener>>>,
}

pub fn send(message: impl Into<Message>) {
    send_at(platform::now(), message.into());
}

/// Sends a message that happened at `at`, which is an event's timestamp.
pub fn send_at(at: f64, message: Message) {
    let messages = &state().messages;
    messages.waiting.borrow_mut().push_back((at, message));
    if messages.is_busy.replace(true) {
        return;
    }
    let next = || messages.waiting.borrow_mut().pop_front();
    while let Some((at, message)) = next() {
        let effects = state().app.borrow_mut().update(at, message);
        for effect in effects {
            carry_out(effect);
        }
    }
    messages.is_busy.set(false);
}

/// Changes the save. `then` runs once the page's state shows the change.
pub fn change_save_then(command: Command, then: impl FnOnce(Answer) + 'static) {
    state()
        .messages
        .answer_handlers
        .borrow_mut()
        .push_back(Box::new(then));
    send(Message::Command(command));
}

/// Changes the save, without waiting for the answer.
pub fn change_save(command: Command) {
    change_save_then(command, |_| {});
}

/// Calls `listener` with each effect that is meant for screens, until the enclosing `live`
/// element is redrawn or removed.
pub fn listen(listener: Rc<Listener>) {
    let mut listeners = state().messages.listeners.borrow_mut();
    listeners.retain(|listener| listener.strong_count() > 0);
    listeners.push(Rc::downgrade(&listener));
    keep_until_redraw(Box::new(listener));
}

/// Works like [`listen`], but only for the effects of a round that the player plays alone.
pub fn listen_to_play(listener: Rc<dyn Fn(&PlayEffect)>) {
    listen(Rc::new(move |effect| {
        if let Effect::Play(effect) = effect {
            listener(effect);
        }
    }));
}

fn carry_out(effect: Effect) {
    let messages = &state().messages;
    match effect {
        Effect::Request(..) | Effect::SendOnSocket(..) | Effect::CloseSocket(_) => {
            let runner = state().request_runner.get();
            let run = runner.expect("the shell sets the request runner before it sends a message");
            run(effect);
        }
        Effect::SaveChanged => publish_save(),
        Effect::ServerChanged => publish_server(),
        Effect::Answer(answer) => {
            let handler = messages.answer_handlers.borrow_mut().pop_front();
            if let Some(handler) = handler {
                handler(answer);
            }
        }
        effect => {
            let listeners = messages.listeners.borrow().clone();
            for listener in listeners.iter().filter_map(Weak::upgrade) {
                listener(&effect);
            }
        }
    }
}
