//! Reserves a place on a screen for a part that the online download draws. With no server, it takes
//! up no space.

use crate::state::{self, Part};
use crate::ui::{El, live, untracked};

pub fn slot(part: Part) -> El {
    live("div.online-part", move || {
        let parts = state::network().code.arrived();
        Vec::from_iter(parts.and_then(|parts| untracked(&|| parts.draw(&part))))
    })
}
