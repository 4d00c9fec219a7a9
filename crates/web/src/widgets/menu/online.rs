//! A placeholder on a screen, which the online code fills once it has been downloaded. In a copy of
//! the game that has no server, the placeholder stays empty and takes up no space.

use crate::state::{self, OnlinePart};
use crate::ui::{El, live, untracked};

pub fn slot(part: OnlinePart) -> El {
    live("div.online-part", move || {
        let Some(online_ui) = state::network().download.arrived() else {
            return Vec::new();
        };
        // The part updates itself, so the placeholder must not redraw when the part's state changes.
        let drawn = untracked(&|| online_ui.draw(&part));
        drawn.into_iter().collect()
    })
}
