//! Draws the links that open the game in a new tab.

use crate::state::{self, Navigate};
use crate::ui::words::Say;
use crate::ui::{El, el};
use chefdash_app::route::Route;

pub fn new_tab_link(address: &str, label: &str) -> El {
    el("a.btn.small")
        .attr("href", address)
        .attr("target", "_blank")
        .text(label)
}

/// Draws the link that takes the game and its save out of another site's frame, if it is in one.
pub fn own_tab_link() -> Option<El> {
    crate::platform::is_framed_elsewhere().then(|| {
        let address = state::address(&Route::current());
        // The link keeps its opener, because the new tab asks the opener for the save.
        new_tab_link(&address, chefdash_texts::dock::OWN_TAB.t()).attr("rel", "opener")
    })
}
