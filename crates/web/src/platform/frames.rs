//! Timers that fire after a delay, at the next frame, or once a frame has been painted.
//!
//! Asking for a frame makes the browser update every running animation, and a tap would have to
//! wait for that. A timer that changes nothing on the page costs almost nothing.

use super::{call, document, get, window};
use js_sys::Function;
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::IntersectionObserver;

/// A timer that fires once each time it is set. Setting it again, or dropping it, cancels the
/// pending call.
pub struct Alarm {
    callback: Closure<dyn Fn()>,
    /// The name of the browser function that cancels the timer, and the handle to pass to it. The
    /// handle is a `JsValue`, because the fake clock in tests has handles that are too large for
    /// `web_sys`.
    pending: Cell<Option<(&'static str, JsValue)>>,
}

impl Alarm {
    pub fn new(callback: Box<dyn Fn()>) -> Self {
        Self {
            callback: Closure::wrap(callback),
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
        let handle = set.call2(&window(), self.callback.as_ref(), &ms.ceil().into());
        self.pending
            .set(handle.ok().map(|handle| ("clearTimeout", handle)));
    }

    pub fn set_for_next_frame(&self) {
        self.cancel();
        let handle = call(&window(), "requestAnimationFrame", self.callback.as_ref());
        self.pending
            .set(handle.map(|handle| ("cancelAnimationFrame", handle)));
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// A timer that fires once the next frame has been painted. It uses an `IntersectionObserver`,
/// which first reports at that moment.
pub struct PaintAlarm {
    observer: IntersectionObserver,
    _callback: Closure<dyn Fn()>,
}

impl PaintAlarm {
    pub fn new(callback: Box<dyn Fn()>) -> Self {
        let callback = Closure::wrap(callback);
        let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        Self {
            observer,
            _callback: callback,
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
