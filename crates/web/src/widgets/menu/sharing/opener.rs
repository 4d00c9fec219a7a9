//! The form that takes a pasted link or a file, from any copy of the game.

use crate::state::Navigate;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, error_message, panel};
use crate::widgets::menu::lists::{self, ListSource};
use crate::widgets::menu::packs::pack_preview;
use crate::widgets::menu::sharing::share;
use chefdash_app::route::Route;
use chefdash_formats::encoding::{Cause, Fault};
use chefdash_formats::link::Pasted;
use chefdash_formats::{export, matches};
use chefdash_texts::opener::*;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// A file with one of these endings is a list of words.
const LIST_ENDINGS: [&str; 3] = [".csv", ".tsv", ".xlsx"];

/// Draws the form. A challenge, a replay or a match leads to its screen, and a pack or a save leads
/// to its preview.
pub fn opener() -> El {
    let area = el("textarea")
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off");
    let faults = el("div.stack");
    let fault_list = faults.clone();
    let read = move |bytes: Vec<u8>, source: ListSource| {
        fault_list.clear();
        if let Ok(save) = export::read(&bytes) {
            return super::transfer::offer_import(save);
        }
        match Pasted::read(&bytes) {
            Ok(Pasted::Challenge(challenge)) => Route::Challenge(challenge.code()).visit(),
            Ok(Pasted::Match(played)) => Route::Match(matches::code(&played)).visit(),
            Ok(Pasted::Pack(pack)) => pack_preview::preview(pack),
            Err(_) if let Some(route) = plain_route(&bytes) => route.visit(),
            Err(faults) => {
                for cause in &faults {
                    fault_list.append(&refusal(cause));
                }
                if may_be_list(&bytes, &faults) {
                    let as_list = button("pencil", AS_LIST.t()).attr("data-action", "as-list");
                    fault_list.append(&as_list.click(move || lists::open_maker(source.clone())));
                }
                if let Some(first) = fault_list.find("p") {
                    first.reveal();
                }
            }
        }
    };
    let read_file = {
        let read = read.clone();
        move |file: web_sys::File| {
            let (read, name) = (read.clone(), file.name().to_ascii_lowercase());
            if LIST_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
                return lists::open_maker(ListSource::File(file));
            }
            spawn_local(async move {
                read(
                    share::read_file(file.clone(), export::MAX_BYTES).await,
                    ListSource::File(file),
                )
            });
        }
    };
    let file = share::file_picker(FILE.t(), Rc::new(read_file));
    let open = button("link", OPEN.t()).attr("data-action", "open").click({
        let area = area.clone();
        move || {
            read(
                area.input().value().into_bytes(),
                ListSource::Text(area.input().value()),
            )
        }
    });
    panel("link", TITLE.t())
        .child(el("label.stack.muted").text(PASTE.t()).child(area))
        .child(el("div.row").child(open).child(file))
        .child(faults)
}

/// Whether a refused text is nothing like one of the game's own, and so may be a list of words.
fn may_be_list(bytes: &[u8], faults: &[Fault]) -> bool {
    let is_foreign = |fault: &Fault| {
        matches!(
            fault.cause,
            Cause::Unrecognised | Cause::NotText { .. } | Cause::Syntax { .. }
        )
    };
    faults.iter().all(is_foreign) && !bytes.trim_ascii_start().starts_with(b"{")
}

/// Finds a link that holds no round or pack, such as one to a room. A link that does hold one, and
/// is damaged, has to be refused with its cause instead.
fn plain_route(pasted: &[u8]) -> Option<Route> {
    let route = Route::find_in(str::from_utf8(pasted).ok()?)?;
    let is_plain = matches!(
        route,
        Route::Truck(_) | Route::Daily | Route::Room(_) | Route::Gallery(_) | Route::Online(_)
    );
    is_plain.then_some(route)
}

/// Opens the form in a dialog, for a file that was dropped on a screen with no file picker.
pub fn open_dialog() {
    crate::ui::dialog::open(chefdash_texts::drop::DROPPED.t(), opener);
}

/// Draws the reason why a link or a file was refused.
pub fn refusal(cause: &Fault) -> El {
    error_message(&cause.describe(words::current()))
}
