//! What wakes the game: a frame loop for gamepads and gliding gauges, and one timer for the rest.
//!
//! Asking for a frame makes the browser go through every running animation, and a tap would wait
//! for that. A timer that changes nothing on the page costs almost nothing.

use super::{now, root, window};
use crate::{input, kitchen};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::IntersectionObserver;

thread_local! {
    static REQUESTED: Cell<bool> = const { Cell::new(false) };
    static FRAME: Closure<dyn Fn()> = Closure::new(frame);
    static TIMER: Cell<i32> = const { Cell::new(0) };
    static RING: Closure<dyn Fn()> = Closure::new(|| kitchen::tick(now()));
    static PAINTED: Option<IntersectionObserver> = {
        let report = Closure::<dyn Fn()>::new(painted).into_js_value();
        IntersectionObserver::new(report.unchecked_ref()).ok()
    };
}

/// Starts the loop, if it is not running.
pub fn wake() {
    if !REQUESTED.replace(true) {
        let _ = FRAME.with(|own| window().request_animation_frame(own.as_ref().unchecked_ref()));
    }
}

/// Ticks the kitchen in `ms`, in place of any tick that was asked for before.
pub fn wake_in(ms: f64) {
    window().clear_timeout_with_handle(TIMER.get());
    let timer = RING.with(|own| {
        let (ring, ms) = (own.as_ref().unchecked_ref(), ms.ceil() as i32);
        window().set_timeout_with_callback_and_timeout_and_arguments_0(ring, ms)
    });
    TIMER.set(timer.unwrap_or(0));
}

/// Tells the kitchen when the next frame has been painted, which is when an observer first reports.
pub fn await_paint() {
    PAINTED.with(|own| own.as_ref().map(|observer| observer.observe(&root().0)));
}

fn painted() {
    PAINTED.with(|own| own.as_ref().map(IntersectionObserver::disconnect));
    kitchen::painted();
}

fn frame() {
    REQUESTED.set(false);
    let now = now();
    kitchen::tick(now);
    if input::pad::poll(now) {
        wake();
    }
}
