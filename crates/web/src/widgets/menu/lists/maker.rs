//! The dialog in which a pasted or dropped list becomes a link, a file or a room.

use super::{ListSource, preview, ready_made};
use crate::state::{self, Navigate, OnlinePart};
use crate::ui::fields::switch;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, derived, dialog, el, error_message, live, notice, untracked};
use crate::widgets::menu::online;
use crate::widgets::menu::packs::pack_preview;
use crate::widgets::menu::sharing::{pack_link, share};
use chefdash_app::route::Route;
use chefdash_app::store::{Answer, Command, MAX_DRAFTS, NotAdded};
use chefdash_formats::pack::MAX_NAME;
use chefdash_lists::{List, MAX_BYTES};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;
use chefdash_texts::editor_drafts::AT_LIMIT;
use chefdash_texts::word_list::*;
use chefdash_texts::{editor_pack, opener, pack_preview::STORAGE_FULL};
use std::rc::Rc;

/// The key in `sessionStorage` of the typed list, so that closing the dialog or reloading loses nothing.
const TYPED_LIST: &str = "chefdash.word-list";

pub fn open(source: ListSource) {
    dialog::open(TITLE.t(), || {
        let (bytes, swaps) = (Watched::new(Rc::<[u8]>::from([])), Watched::new(false));
        let list = derived({
            let (bytes, swaps) = (bytes.clone(), swaps.clone());
            move || {
                let bytes = bytes.get();
                (!bytes.is_empty()).then(|| Rc::new(chefdash_lists::read(&bytes, swaps.get())))
            }
        });
        let has_list = derived({
            let list = list.clone();
            move || list.get().is_some()
        });
        let rest = live("div.stack", move || {
            let has_list = has_list.get();
            untracked(&|| {
                if has_list {
                    outcome(&list, &swaps)
                } else {
                    vec![ready_made::view()]
                }
            })
        });
        el("div.stack.list-maker")
            .children(entry(&source, &bytes))
            .child(rest)
    });
}

/// Draws the text area and the file button, which both put the list into `bytes`.
fn entry(source: &ListSource, bytes: &Watched<Rc<[u8]>>) -> [El; 2] {
    let area = el("textarea")
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off")
        .attr("wrap", "off");
    let area = area
        .attr("placeholder", &EXAMPLE.t().replace(" / ", "\n"))
        .flag("autofocus", true);
    let file_name = el("span.muted");
    let take_text = {
        let (bytes, file_name) = (bytes.clone(), file_name.clone());
        move |text: &str| {
            file_name.clear();
            crate::platform::storage::keep_in_tab(TYPED_LIST, text);
            bytes.set(
                if text.trim().is_empty() { "" } else { text }
                    .as_bytes()
                    .into(),
            );
        }
    };
    let take_file = {
        let (bytes, area, file_name) = (bytes.clone(), area.clone(), file_name.clone());
        Rc::new(move |file: web_sys::File| {
            area.input().set_value("");
            file_name.set_text(&file.name());
            let bytes = bytes.clone();
            wasm_bindgen_futures::spawn_local(
                async move { bytes.set(read_start(file).await.into()) },
            );
        })
    };
    match source {
        ListSource::File(file) => take_file(file.clone()),
        ListSource::Text(text) => {
            let kept =
                crate::platform::storage::kept_in_tab(TYPED_LIST).filter(|_| text.is_empty());
            let text = kept.as_ref().unwrap_or(text);
            area.input().set_value(text);
            // The last list is selected, so that pasting the next one replaces it.
            crate::platform::call(&area.0, "select", &wasm_bindgen::JsValue::UNDEFINED);
            take_text(text);
        }
    }
    let clear = button("trash", CLEAR.t())
        .class("small")
        .attr("data-action", "clear-list")
        .bind({
            let bytes = bytes.clone();
            move |button| button.set_flag("hidden", bytes.get().is_empty())
        })
        .click({
            let (area, take_text) = (area.clone(), take_text.clone());
            move || {
                area.input().set_value("");
                take_text("");
                area.focus();
            }
        });
    let area = area.on("input", move |event| {
        take_text(&El::of(event).input().value())
    });
    [
        el("label.stack.muted").text(PASTE.t()).child(area),
        el("div.row").children([
            share::file_picker(opener::FILE.t(), take_file),
            clear,
            file_name,
        ]),
    ]
}

/// Reads one byte more than the limit at most, which is enough for the reader to refuse a file.
async fn read_start(file: web_sys::File) -> Vec<u8> {
    let start = gloo_file::Blob::from(file).slice(0, MAX_BYTES as u64 + 1);
    let bytes = gloo_file::futures::read_as_bytes(&start).await;
    // A line break stands for an empty file, so that the reader says that it is empty.
    bytes
        .ok()
        .filter(|bytes| !bytes.is_empty())
        .unwrap_or(b"\n".into())
}

/// Draws what has been read, and what can be done with it.
fn outcome(list: &Watched<Option<Rc<List>>>, swaps: &Watched<bool>) -> Vec<El> {
    let typed_name = Watched::new(String::new());
    let name = el("input")
        .attr("type", "text")
        .attr("dir", "auto")
        .num("maxlength", MAX_NAME as u32)
        .bind({
            let list = list.clone();
            move |input| {
                input.set(
                    "placeholder",
                    &list.get().unwrap_or_default().name(words::current()),
                )
            }
        })
        .on("input", {
            let typed_name = typed_name.clone();
            move |event| typed_name.set(El::of(event).input().value().trim().into())
        });
    let (shown, set) = (swaps.clone(), swaps.clone());
    let swap = switch(SWAP.t(), "", move || shown.get(), move |on| set.set(on));
    let table = live("div.stack", {
        let list = list.clone();
        move || preview::view(&list.get().unwrap_or_default())
    });
    let list = list.clone();
    let actions = live("div.stack", move || {
        let list = list.get().unwrap_or_default();
        let name = Some(typed_name.get()).filter(|name| !name.is_empty());
        // The name has no language of its own, and the command line writes it in the same way.
        match list.pack(&Text::english(
            name.unwrap_or_else(|| list.name(words::current())),
        )) {
            Ok(pack) => vec![actions(Rc::new(pack))],
            Err(faults) => {
                let unlisted = faults.iter().filter(|fault| !list.remarks.contains(fault));
                unlisted
                    .map(|remark| error_message(&remark.describe(words::current())))
                    .collect()
            }
        }
    });
    vec![
        table,
        swap,
        el("label.stack.muted")
            .text(editor_pack::NAME.t())
            .child(name),
        actions,
    ]
}

/// Draws the buttons that share, play and edit a pack.
pub fn actions(pack: Rc<Pack>) -> El {
    let action = |glyph, label: chefdash_texts::Phrase, name, act: fn(&Pack)| {
        let pack = pack.clone();
        button(glyph, label.t())
            .attr("data-action", name)
            .click(move || act(&pack))
    };
    el("div.pack-actions").children([
        action("link", LINK, "pack-link", pack_link::open).class("primary"),
        online::slot(OnlinePart::HostRoom(pack.clone())),
        action("play", words::PLAY, "pack-play", |pack| {
            pack_preview::preview(pack.clone())
        }),
        action("pencil", EDIT, "pack-edit", edit),
        action(
            "download",
            chefdash_texts::share::FILE,
            "pack-file",
            pack_link::download,
        ),
    ])
}

fn edit(pack: &Pack) {
    state::change_save_then(
        Command::NewDraft(Rc::new(pack.clone())),
        |answer| match answer {
            Answer::Added(id) => Route::Editor(id).visit(),
            Answer::NotAdded(NotAdded::StorageFull) => notice::toast(STORAGE_FULL.t()),
            _ => notice::toast(&AT_LIMIT.fill(&[&MAX_DRAFTS])),
        },
    );
}
