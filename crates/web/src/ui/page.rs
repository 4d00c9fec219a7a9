//! Gives access to the page's root, body, focus and files.

use super::{El, keep_until_redraw};
use crate::platform::document;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

pub fn root() -> El {
    El(document().document_element().unwrap_throw())
}

pub fn body() -> El {
    El(document().body().unwrap_throw().into())
}

pub fn focused() -> Option<El> {
    document().active_element().map(El)
}

/// Runs `handler` when any of `elements` changes size, for as long as the region being drawn lasts.
pub fn on_resize(elements: &[&El], handler: Box<dyn Fn()>) {
    struct Observing {
        observer: ResizeObserver,
        _handler: Closure<dyn Fn()>,
    }
    impl Drop for Observing {
        fn drop(&mut self) {
            self.observer.disconnect();
        }
    }
    let handler = Closure::wrap(handler);
    if let Ok(observer) = ResizeObserver::new(handler.as_ref().unchecked_ref()) {
        for element in elements {
            observer.observe(&element.0);
        }
        keep_until_redraw(Box::new(Observing {
            observer,
            _handler: handler,
        }));
    }
}

/// Returns the address of one of the site's files.
pub fn asset(path: &str) -> String {
    root().get("data-assets").unwrap_or_default() + path
}
