//! A file that is dropped on the page opens as if it had been picked.

use crate::platform;
use crate::state::Navigate;
use crate::ui::{El, dialog, page};
use crate::widgets::menu::sharing::opener;
use chefdash_app::route::Route;
use js_sys::Reflect;
use web_sys::Event;

pub(super) fn listen() {
    // By default, the browser would leave the game to show the file.
    platform::on_window("dragover", |event| {
        if holds_files(event) {
            event.prevent_default();
        }
    });
    platform::on_window("drop", |event| {
        if holds_files(event) {
            event.prevent_default();
            if Route::current() != Route::Kitchen {
                let files = platform::get(&platform::get(event, "dataTransfer"), "files");
                open(&files);
            }
        }
    });
}

fn holds_files(event: &Event) -> bool {
    let types = platform::get(&platform::get(event, "dataTransfer"), "types");
    platform::call(&types, "includes", &"Files".into()).is_some_and(|answer| answer.is_truthy())
}

/// Returns the file picker that is visible, if there is one.
fn picker() -> Option<El> {
    dialog::top().unwrap_or_else(page::body).find("[type=file]")
}

fn open(files: &wasm_bindgen::JsValue) {
    if picker().is_none() {
        opener::open_dialog();
    }
    if let (Some(picker), Ok(change)) = (picker(), Event::new("change")) {
        let _ = Reflect::set(&picker.0, &"files".into(), files);
        let _ = picker.0.dispatch_event(&change);
    }
}
