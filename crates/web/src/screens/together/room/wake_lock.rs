//! Keeps a phone from locking while its player has a seat in a room, where the browser allows that.

use crate::{platform, state};
use chefdash_app::Effect;
use chefdash_app::together::RoomEffect;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsValue;

#[derive(Default)]
struct WakeLock {
    is_wanted: Cell<bool>,
    held: RefCell<Option<JsValue>>,
}

pub fn keep_screen_awake() {
    let lock = Rc::new(WakeLock::default());
    // The browser releases the lock whenever the page is hidden, and does not give it back by itself.
    let ask_again = {
        let lock = lock.clone();
        move |_: &_| {
            if lock.is_wanted.get() && !platform::document().hidden() {
                wasm_bindgen_futures::spawn_local(lock.clone().request());
            }
        }
    };
    platform::listen(
        &platform::document(),
        "visibilitychange",
        Box::new(ask_again),
    );
    state::listen(Rc::new(move |effect| match effect {
        Effect::Room(RoomEffect::Seated { .. }) => {
            lock.is_wanted.set(true);
            wasm_bindgen_futures::spawn_local(lock.clone().request());
        }
        Effect::Room(RoomEffect::Closed | RoomEffect::TurnedAway(_)) => {
            lock.is_wanted.set(false);
            release(lock.held.take());
        }
        _ => {}
    }));
}

impl WakeLock {
    async fn request(self: Rc<Self>) {
        let locks = platform::get(&platform::window().navigator(), "wakeLock");
        let granted = platform::call_and_wait(&locks, "request", &"screen".into()).await;
        // The player may have left the room while the browser was deciding.
        release(if self.is_wanted.get() {
            self.held.replace(granted)
        } else {
            granted
        });
    }
}

fn release(lock: Option<JsValue>) {
    if let Some(lock) = lock {
        platform::call(&lock, "release", &JsValue::UNDEFINED);
    }
}
