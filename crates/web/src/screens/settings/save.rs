//! The panel for exporting, importing, restoring and resetting the save.

use crate::ui::words::Say;
use crate::ui::{El, button, el, panel};
use crate::widgets::menu::new_tab::own_tab_link;
use crate::widgets::menu::sharing::transfer::{export, import};
use chefdash_texts::transfer::*;

pub fn view() -> El {
    panel("lock", SAVE.t()).children([
        el("p.muted").text(WHY.t()),
        el("div.row").children([
            button("download", EXPORT.t())
                .class("primary")
                .click(export),
            button("upload", IMPORT.t()).click(import),
        ]),
        el("div.row")
            .children(super::earlier::buttons())
            .children(own_tab_link()),
    ])
}
