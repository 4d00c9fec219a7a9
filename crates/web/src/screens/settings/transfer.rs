//! The save as a whole: export and import.

use crate::screens::profile::{self, name::NAME};
use crate::ui::{El, button, dialog, el, fault, hint, notice, panel, players_text, share};
use crate::words::{self, Say};
use crate::{browser, state};
use chefdash_rules::save::Bundle;
use chefdash_rules::save::transfer::{self, Refusal};
use chefdash_rules::text::Phrase;

phrases! {
SAVE = "Your save", "Tu partida";
WHY = "It lives only in this browser, and Safari erases it after seven days away. Export a copy.",
    "Solo está en este navegador, y Safari la borra tras siete días sin jugar. Exporta una copia.";
EXPORT = "Export", "Exportar";
DOWNLOAD = "Save as a file", "Guardar como archivo";
TEXT = "The save as text", "La partida como texto";
IMPORT = "Import", "Importar";
OPEN = "Open a file", "Abrir un archivo";
PASTE = "Or paste it here", "O pégala aquí";
PREVIEW = "Preview", "Ver antes";
REFUSED = "Nothing was changed: {0}.", "No se cambió nada: {0}.";
NOW = "Now", "Ahora";
AFTER = "After", "Después";
PACKS = "Packs", "Paquetes";
KEPT = "The save you have now is kept, so you can undo this.", "Tu partida actual se conserva, así que podrás deshacerlo.";
REPLACE = "Replace my save", "Reemplazar mi partida";
REPLACED = "Save replaced.", "Partida reemplazada.";
}

pub(super) fn current() -> Bundle {
    state::save().bundle(browser::today())
}

pub(super) fn refused(refusal: &Refusal) -> String {
    REFUSED.fill(&[&refusal.describe(words::language())])
}

pub fn view() -> El {
    panel("lock", SAVE.t()).children([
        el("p.muted").text(WHY.t()),
        el("div.row").children([
            button("download", EXPORT.t())
                .class("primary")
                .click(export),
            button("upload", IMPORT.t()).click(import),
        ]),
        el("div.row").children(super::earlier::buttons()),
    ])
}

/// Opens the export dialog.
pub fn export() {
    dialog::open(EXPORT.t(), || {
        let text = transfer::write(&current());
        let copy = share::text_to_copy(TEXT.t(), &text);
        let (year, month, day) = browser::today().date();
        let name = format!("chefdash-save-{year}-{month:02}-{day:02}.txt");
        let file = button("download", DOWNLOAD.t()).click(move || share::download(&name, &text));
        el("div.stack").children([file, copy])
    });
}

fn import() {
    dialog::open(IMPORT.t(), || {
        let (area, status) = (el("textarea").attr("spellcheck", "false"), el("div"));
        let (pasted, said) = (area.clone(), status.clone());
        let open = move |bytes: Vec<u8>| {
            said.clear();
            match transfer::read(&bytes) {
                Ok(new) => offer_import(new),
                Err(refusal) => said.append(&fault(&refused(&refusal))),
            }
        };
        el("div.stack").children([
            share::file_button(OPEN.t(), transfer::MAX_BYTES, open.clone()),
            el("label.name-field").text(PASTE.t()).child(area),
            status,
            button("eye", PREVIEW.t())
                .class("primary")
                .click(move || open(pasted.input().value().into())),
        ])
    });
}

fn summary(bundle: &Bundle) -> [String; 5] {
    let (progress, library) = (&bundle.progress, &bundle.library);
    [
        progress.name(words::language()).into(),
        progress.all_stars().to_string(),
        progress.wallet.0.to_string(),
        progress.totals.rounds.to_string(),
        (library.packs.len() + library.drafts.len()).to_string(),
    ]
}

/// Shows what a save holds, and offers to put it in place of the player's.
pub fn offer_import(new: Bundle) {
    preview(IMPORT, new);
}

pub(super) fn preview(title: Phrase, new: Bundle) {
    let new = std::rc::Rc::new(new);
    dialog::open(title.t(), || {
        let column = |name: Phrase| el("th").attr("scope", "col").text(name.t());
        let head = [el("td"), column(NOW), column(AFTER)];
        let table = el("table.compare.paper").child(el("tr").children(head));
        let (now, after) = (summary(&current()), summary(&new));
        let names = [NAME, profile::STARS, words::COINS, profile::ROUNDS, PACKS];
        for (row, name) in names.iter().enumerate() {
            table.append(&el("tr").children([
                el("th").attr("scope", "row").text(name.t()),
                el("td").child(players_text(&now[row])),
                el("td").child(players_text(&after[row])),
            ]));
        }
        let status = el("div").child(hint("undo", KEPT.t()));
        let (new, said) = (new.clone(), status.clone());
        let go_ahead = button("", REPLACE.t()).class("danger").click(move || {
            if let Err(refusal) = replace(&new, REPLACED) {
                said.replace([fault(&refused(&refusal))]);
            }
        });
        let cancel = button("", words::CANCEL.t()).click(dialog::close_all);
        let choices = el("div.row").children([cancel.flag("autofocus", true), go_ahead]);
        el("div.stack").children([table, status, choices])
    });
}

pub(super) fn replace(new: &Bundle, done: Phrase) -> Result<(), Refusal> {
    state::save().replace(new, browser::today())?;
    dialog::close_all();
    state::refresh();
    browser::storage::ask_to_persist();
    notice::toast(done.t());
    Ok(())
}
