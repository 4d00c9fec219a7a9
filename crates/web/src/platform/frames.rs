//! Being woken: at a time, at the next frame, or once a frame has been painted.
//!
//! Asking for a frame makes the browser go through every running animation, and a tap would wait
//! for that. A timer that changes nothing on the page costs almost nothing.

use super::{call, document, get, window};
use js_sys::Function;
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::IntersectionObserver;

/// Rings once for each time that it is set. Setting it again, or dropping it, cancels the last.
pub struct Alarm {
    ring: Closure<dyn Fn()>,
    /// The function that cancels it, and the handle to give that. A test's clock has handles too
    /// large for `web_sys`.
    pending: Cell<Option<(&'static str, JsValue)>>,
}

impl Alarm {
    pub fn new(ring: Box<dyn Fn()>) -> Self {
        Self {
            ring: Closure::wrap(ring),
            pending: Cell::new(None),
        }
    }

    pub fn cancel(&self) {
        if let Some((cancel, handle)) = self.pending.take() {
            call(&window(), cancel, &handle);
        }
    }

    pub fn set(&self, ms: f64) {
        self.cancel();
        let set: Function = get(&window(), "setTimeout").unchecked_into();
        let handle = set.call2(&window(), self.ring.as_ref(), &ms.ceil().into());
        self.pending
            .set(handle.ok().map(|handle| ("clearTimeout", handle)));
    }

    pub fn set_for_next_frame(&self) {
        self.cancel();
        let handle = call(&window(), "requestAnimationFrame", self.ring.as_ref());
        self.pending
            .set(handle.map(|handle| ("cancelAnimationFrame", handle)));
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
