//! A file that is dropped on the page opens as if it had been picked.

use crate::route::Route;
use crate::screens::{packs, replays};
use crate::ui::{El, dialog};
use crate::{browser, words::Say};
use js_sys::Reflect;
use web_sys::Event;

phrases! {
    DROPPED = "Dropped file", "Archivo soltado";
}

pub(super) fn listen() {
    // Left alone, the browser would leave the game to show the file.
    browser::on_window("dragover", |event| {
        if holds_files(event) {
            event.prevent_default();
        }
    });
    browser::on_window("drop", |event| {
        if holds_files(event) {
            event.prevent_default();
            if Route::current() != Route::Kitchen {
                open(event);
            }
        }
    });
}

fn holds_files(event: &Event) -> bool {
    let types = browser::get(&browser::get(event, "dataTransfer"), "types");
    browser::call(&types, "includes", &"Files".into()).is_some_and(|own| own.is_truthy())
}

/// The file picker on show, if there is one.
fn picker() -> Option<El> {
    dialog::top()
        .unwrap_or_else(browser::body)
        .find("[type=file]")
}

fn open(event: &Event) {
    if picker().is_none() {
        dialog::open(DROPPED.t(), || replays::opener(packs::preview));
    }
    let files = browser::get(&browser::get(event, "dataTransfer"), "files");
    if let (Some(picker), Ok(change)) = (picker(), Event::new("change")) {
        let _ = Reflect::set(&picker.0, &"files".into(), &files);
        let _ = picker.0.dispatch_event(&change);
    }
}
