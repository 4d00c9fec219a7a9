//! Being woken: at a time, at the next frame, or once a frame has been painted.
//!
//! Asking for a frame makes the browser go through every running animation, and a tap would wait
//! for that. A timer that changes nothing on the page costs almost nothing.

use super::{document, window};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::IntersectionObserver;

/// Rings once for each time that it is set. Setting it again, or dropping it, cancels the last.
pub struct Alarm {
    ring: Closure<dyn Fn()>,
    timer: Cell<Option<i32>>,
    frame: Cell<Option<i32>>,
}

impl Alarm {
    pub fn new(ring: Box<dyn Fn()>) -> Self {
        Self {
            ring: Closure::wrap(ring),
            timer: Cell::new(None),
            frame: Cell::new(None),
        }
    }

    pub fn cancel(&self) {
        if let Some(timer) = self.timer.take() {
            window().clear_timeout_with_handle(timer);
        }
        if let Some(frame) = self.frame.take() {
            let _ = window().cancel_animation_frame(frame);
        }
    }

    pub fn set(&self, ms: f64) {
        self.cancel();
        let (ring, ms) = (self.ring.as_ref().unchecked_ref(), ms.ceil() as i32);
        let timer = window().set_timeout_with_callback_and_timeout_and_arguments_0(ring, ms);
        self.timer.set(timer.ok());
    }

    pub fn set_for_next_frame(&self) {
        self.cancel();
        let frame = window().request_animation_frame(self.ring.as_ref().unchecked_ref());
        self.frame.set(frame.ok());
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Rings when the next frame has been painted, which is when an observer first reports.
pub struct PaintAlarm {
    observer: IntersectionObserver,
    _ring: Closure<dyn Fn()>,
}

impl PaintAlarm {
    pub fn new(ring: Box<dyn Fn()>) -> Self {
        let ring = Closure::wrap(ring);
        let observer = IntersectionObserver::new(ring.as_ref().unchecked_ref()).unwrap_throw();
        Self {
            observer,
            _ring: ring,
        }
    }

    pub fn set(&self) {
        self.cancel();
        self.observer
            .observe(&document().document_element().unwrap_throw());
    }

    pub fn cancel(&self) {
        self.observer.disconnect();
    }
}

impl Drop for PaintAlarm {
    fn drop(&mut self) {
        self.cancel();
    }
}
