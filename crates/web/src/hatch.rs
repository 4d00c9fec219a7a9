//! The hatch between the game and the editor, which are two programs on one page.
//!
//! The game alone holds the save and the kitchen. The editor asks for them with a window event,
//! which is answered before it returns.

use crate::browser::{self, window};
use js_sys::Array;
use web_sys::{CustomEvent, CustomEventInit};

/// The game has put an empty `#editor` on the page.
pub const OPEN: &str = "chefdash:editor-open";
pub const CLOSE: &str = "chefdash:editor-close";
const ERRAND: &str = "chefdash:editor-errand";

#[derive(Clone, Copy)]
pub enum Errand {
    /// Answers with the library, as it is stored.
    Fetch,
    /// Stores the text as the library.
    Store,
    /// Plays the first level of a pack's file, and then comes back.
    Try,
    /// Offers to add a pack's file to the player's packs.
    Offer,
}

const ERRANDS: [Errand; 4] = [Errand::Fetch, Errand::Store, Errand::Try, Errand::Offer];

pub fn ask(errand: Errand, text: &str) -> String {
    let slip = Array::of2(&(errand as u8).into(), &text.into());
    let init = CustomEventInit::new();
    init.set_detail(&slip);
    if let Ok(event) = CustomEvent::new_with_event_init_dict(ERRAND, &init) {
        let _ = window().dispatch_event(&event);
    }
    slip.get(2).as_string().unwrap_or_default()
}

/// Runs the editor's errands for as long as the region being drawn lasts.
pub fn attend(run: fn(Errand, &str) -> String) {
    browser::on_window(ERRAND, move |event| {
        let slip = browser::get(event, "detail");
        let errand = browser::get(&slip, "0").as_f64();
        let errand = errand.and_then(|number| ERRANDS.get(number as usize));
        if let (Some(&errand), Some(text)) = (errand, browser::get(&slip, "1").as_string()) {
            browser::call(&slip, "push", &run(errand, &text).into());
        }
    });
}
