//! The screen that a pack's link leads to.

use crate::ui::{El, el, players_text};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::packs::pack_preview;
use crate::widgets::menu::sharing::{broken_link, opener::opener};
use crate::widgets::names;
use chefdash_app::route::Route;
use chefdash_formats::link;
use std::rc::Rc;

pub fn import(code: &str) -> El {
    let content = match link::read_pack(code) {
        Ok(pack) => {
            let name = el("h2").child(players_text(names::text(&pack.name)));
            el("section.panel").children([name, pack_preview::body(&Rc::new(pack))])
        }
        Err(faults) => el("div.stack").children([broken_link::view(&faults), opener()]),
    };
    screen("import", title(&Route::Packs), Some(Route::Packs)).child(content.class("arrival"))
}
