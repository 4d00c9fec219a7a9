//! The dialog in which a host adds a pack to their library without leaving the room.

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, button, dialog, el, error_message};
use crate::widgets::menu::sharing::{opener, share};
use chefdash_app::store::{Answer, Command, MAX_PACKS, NotAdded};
use chefdash_formats::PackFile;
use chefdash_formats::pack::MAX_BYTES;
use chefdash_rules::content::level::Pack;
use chefdash_texts::opener::FILE;
use chefdash_texts::pack_preview::{ADD, AT_LIMIT, STORAGE_FULL};
use chefdash_texts::room::{ADD_PACK, PASTE_PACK};
use std::rc::Rc;

/// A function that is called with the id of the pack that has been added.
type Added = Rc<dyn Fn(&str)>;

pub fn open(added: Added) {
    dialog::open(ADD_PACK.t(), || {
        let area = el("textarea")
            .attr("spellcheck", "false")
            .attr("autocapitalize", "off");
        let faults = el("div.stack");
        let read = {
            let (faults, added) = (faults.clone(), added.clone());
            move |bytes: Vec<u8>| add(&bytes, faults.clone(), added.clone())
        };
        let file = share::file_button(FILE.t(), MAX_BYTES, read.clone());
        let add_pasted = button("plus", ADD.t()).class("primary").click({
            let area = area.clone();
            move || read(area.input().value().into_bytes())
        });
        el("div.stack").children([
            el("label.stack.muted").text(PASTE_PACK.t()).child(area),
            el("div.row").children([add_pasted, file]),
            faults,
        ])
    });
}

/// Reads a pack's file or link and stores it, or else lists what is wrong in `faults`.
fn add(bytes: &[u8], faults: El, added: Added) {
    let pack = match Pack::read(bytes) {
        Ok(pack) => Rc::new(pack),
        Err(causes) => return faults.replace(causes.iter().map(opener::refusal)),
    };
    let command = Command::AddPack {
        pack,
        in_place_of: None,
    };
    state::change_save_then(command, move |answer| match answer {
        Answer::Added(id) => added(&id),
        Answer::NotAdded(NotAdded::TooMany) => {
            faults.replace([error_message(&AT_LIMIT.fill(&[&MAX_PACKS]))])
        }
        _ => faults.replace([error_message(STORAGE_FULL.t())]),
    });
}
