//! Exports and imports the whole save.

use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, error_message, hint, notice, players_text};
use crate::widgets::menu::sharing::share;
use crate::widgets::names;
use crate::{platform, state};
use chefdash_app::store::{Answer, Command, Trouble};
use chefdash_formats::export::{self, ImportRefusal};
use chefdash_formats::save::Bundle;
use chefdash_texts::Phrase;
use chefdash_texts::common::NAME;
use chefdash_texts::transfer::*;
use std::rc::Rc;

/// Calls `then` with the whole save and the earlier saves.
pub fn with_saves(then: impl FnOnce(Rc<Bundle>, Vec<Rc<Bundle>>) + 'static) {
    state::change_save_then(Command::ReadAllSaves, |answer| {
        if let Answer::Saves(current, earlier) = answer {
            then(current, earlier);
        }
    });
}

fn refused(refusal: &ImportRefusal) -> String {
    REFUSED.fill(&[&refusal.describe(words::current())])
}

pub fn describe_trouble(trouble: Trouble) -> Phrase {
    match trouble {
        Trouble::SaveFromNewerVersion => NEWER,
        Trouble::NotSaving => NOT_SAVING,
        Trouble::Disconnected => CONNECTION_LOST,
        Trouble::Lost => LOST,
        Trouble::Restored => RESTORED,
    }
}

/// Opens the export dialog.
pub fn export() {
    with_saves(|current, _| offer_export(&current));
}

fn offer_export(current: &Bundle) {
    dialog::open(EXPORT.t(), || {
        let text = export::write(current);
        let copy = share::text_to_copy(TEXT.t(), &text);
        let (year, month, day) = platform::today().date();
        let name = format!("chefdash-save-{year}-{month:02}-{day:02}.txt");
        let file = button("download", DOWNLOAD.t()).click(move || share::download(&name, &text));
        el("div.stack").children([file, copy])
    });
}

pub fn import() {
    dialog::open(IMPORT.t(), || {
        let (area, status) = (el("textarea").attr("spellcheck", "false"), el("div"));
        let open = {
            let status = status.clone();
            move |bytes: Vec<u8>| {
                status.clear();
                match export::read(&bytes) {
                    Ok(new) => offer_import(new),
                    Err(refusal) => status.append(&error_message(&refused(&refusal))),
                }
            }
        };
        el("div.stack").children([
            share::file_button(OPEN.t(), export::MAX_BYTES, open.clone()),
            el("label.name-field").text(PASTE.t()).child(area.clone()),
            status,
            button("eye", PREVIEW.t())
                .class("primary")
                .click(move || open(area.input().value().into())),
        ])
    });
}

fn summary(bundle: &Bundle) -> [String; 5] {
    let (progress, library) = (&bundle.career.progress(), bundle.works.library());
    [
        names::chef(progress),
        words::number(progress.all_stars()),
        words::number(progress.wallet.0),
        words::number(progress.totals.rounds),
        words::number(library.packs.len() + library.drafts.len()),
    ]
}

/// Shows what a save holds, and offers to merge it with the player's or to put it in its place.
pub fn offer_import(new: Bundle) {
    preview(IMPORT, Rc::new(new));
}

pub fn preview(title: Phrase, new: Rc<Bundle>) {
    with_saves(move |current, _| compare(title, &current, new));
}

fn compare(title: Phrase, current: &Bundle, new: Rc<Bundle>) {
    dialog::open(title.t(), || {
        let column = |name: Phrase| el("th").attr("scope", "col").text(name.t());
        let head = [el("td"), column(NOW), column(MERGED), column(REPLACED_BY)];
        let table = el("table.compare.paper").child(el("tr").children(head));
        let merged = current.clone().merged(&new);
        let replaced = current.replaced_by(&new, is_synced());
        let columns = [current, &merged, &replaced].map(summary);
        let names = [NAME, words::STARS, words::COINS, words::ROUNDS, PACKS];
        for (row, name) in names.iter().enumerate() {
            let cells = columns
                .iter()
                .map(|column| el("td").child(players_text(&column[row])));
            table.append(
                &el("tr")
                    .child(el("th").attr("scope", "row").text(name.t()))
                    .children(cells),
            );
        }
        let status = el("div.stack")
            .children([hint("plus", MERGE_KEEPS.t()), hint("undo", KEPT.t())])
            .children(other_devices_warning());
        let choice = |label: Phrase, command: fn(Rc<Bundle>) -> Command, done| {
            let new = new.clone();
            button("", label.t()).click({
                let status = status.clone();
                move || {
                    replace(command(new.clone()), done, {
                        let status = status.clone();
                        move |refusal| status.replace([error_message(refusal)])
                    });
                }
            })
        };
        let choices = el("div.row").children([
            button("", words::CANCEL.t())
                .flag("autofocus", true)
                .click(dialog::close_all),
            choice(MERGE, Command::Merge, WAS_MERGED).class("primary"),
            choice(REPLACE, Command::Replace, REPLACED).class("danger"),
        ]);
        el("div.stack").children([table, status, choices])
    });
}

/// Returns a warning, if a reset or a replacement would reach other devices.
pub fn other_devices_warning() -> Option<El> {
    is_synced().then(|| hint("warning", EVERYWHERE.t()))
}

fn is_synced() -> bool {
    !state::online().accounts.joined.is_empty()
}

/// Runs a command that replaces the save. On success it shows `done`, and otherwise it calls
/// `failed` with the reason.
pub fn replace(command: Command, done: Phrase, failed: impl FnOnce(&str) + 'static) {
    state::change_save_then(command, move |answer| match answer {
        Answer::NotReplaced(refusal) => failed(&refused(&refusal)),
        _ => {
            dialog::close_all();
            platform::storage::ask_to_persist();
            notice::toast(done.t());
        }
    });
}
