//! The one frame loop. It runs only while a round or a gamepad needs it.

use super::{now, window};
use crate::{input, kitchen};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    static REQUESTED: Cell<bool> = const { Cell::new(false) };
    static CALLBACK: Closure<dyn Fn()> = Closure::new(frame);
}

/// Starts the loop, if it is not running.
pub fn wake() {
    if !REQUESTED.replace(true) {
        let _ = CALLBACK.with(|own| window().request_animation_frame(own.as_ref().unchecked_ref()));
    }
}

fn frame() {
    REQUESTED.set(false);
    let now = now();
    kitchen::frame(now);
    if input::pad::poll(now) {
        wake();
    }
}
