//! A pack that has just arrived, before it is added.

use crate::route::Route;
use crate::screens::replays::{opener, refusal};
use crate::screens::title;
use crate::state;
use crate::ui::{El, button, dialog, el, fault, hint, notice, players_text, screen};
use crate::words::{self, Say};
use chefdash_rules::level::Pack;
use chefdash_rules::library::{MAX_PACKS, Unshelved};
use chefdash_rules::link;
use chefdash_rules::save::Library;
use std::rc::Rc;

phrases! {
    ADD = "Add", "Añadir";
    LEVELS = "Levels", "Niveles";
    HAVE = "You already have this pack.", "Ya tienes este paquete.";
    OTHER = "You have another version of this pack, with {0}. Replacing it keeps the stars of the levels that have not changed.",
        "Tienes otra versión de este paquete, con {0}. Al reemplazarla se conservan las estrellas de los niveles que no han cambiado.";
    REPLACE = "Replace mine", "Reemplazar la mía";
    KEEP_BOTH = "Keep both", "Quedarme las dos";
    TOO_MANY = "You have {0} packs, which is the limit. Remove one first.",
        "Tienes {0} paquetes, que es el límite. Quita uno antes.";
    NO_ROOM = "The pack was not added: this browser’s storage is full. Remove a pack or a draft.",
        "No se añadió el paquete: el almacenamiento del navegador está lleno. Quita un paquete o un borrador.";
    FLEETING = "The pack could not be saved. It lasts until you close this page.",
        "No se pudo guardar el paquete. Durará hasta que cierres esta página.";
}

/// Shows a pack in a dialog, with Add and Play.
pub fn preview(pack: Pack) {
    let pack = Rc::new(pack);
    dialog::open(pack.name.get(words::language()), || body(&pack));
}

/// The screen that a pack's link leads to.
pub fn import(code: &str) -> El {
    let shown = match link::read_pack(code) {
        Ok(pack) => {
            let name = el("h2").child(players_text(pack.name.get(words::language())));
            el("section.panel").children([name, body(&Rc::new(pack))])
        }
        Err(faults) => el("div.stack")
            .children(faults.iter().map(refusal))
            .child(opener(preview)),
    };
    screen("import", title(&Route::Packs), Some(Route::Packs)).child(shown.class("arrival"))
}

fn body(pack: &Rc<Pack>) -> El {
    let levels = pack.levels.iter().map(|level| {
        el("li").children([
            el("b").text(&level.id.to_string()),
            el("div")
                .child(players_text(level.name.get(words::language())))
                .children(
                    level
                        .idle_twists()
                        .iter()
                        .map(|idle| hint("warning", idle.t())),
                ),
        ])
    });
    let library = state::save().load::<Library>();
    let have = library.has_pack(&pack.id());
    let older = library.other_versions(pack).pop().filter(|_| !have);
    let refused = el("div");
    let action = |name, label, old: Option<Pack>, then: fn(&str) -> Route| {
        let (pack, refused) = (pack.clone(), refused.clone());
        let shelve = move || match &old {
            Some(old) => state::save().replace_pack(old, &pack),
            None => state::save().add_pack(&pack),
        };
        button(name, label).click(move || match shelve() {
            Ok(id) => {
                state::refresh();
                if state::save().is_fleeting() {
                    notice::toast(FLEETING.t());
                }
                then(&id).visit();
            }
            Err(Unshelved::TooMany) => refused.replace([fault(&TOO_MANY.fill(&[&MAX_PACKS]))]),
            Err(Unshelved::NoRoom) => refused.replace([fault(NO_ROOM.t())]),
        })
    };
    let label = if older.is_some() { KEEP_BOTH } else { ADD };
    let add = action("plus", label.t(), None, |_| Route::Packs).flag("hidden", have);
    let other = older
        .as_ref()
        .map(|own| hint("copy", &OTHER.fill(&[&words::levels(own.levels.len())])));
    let main = match older {
        Some(_) => action("retry", REPLACE.t(), older, Route::map),
        None => action("play", words::PLAY.t(), None, Route::map).flag("autofocus", true),
    };
    el("div.stack")
        .child(super::front(pack))
        .children(have.then(|| hint("check", HAVE.t())))
        .children(other)
        .child(el("div.row").children([add, main.class("primary")]))
        .child(refused)
        .child(el("ol.menu-list").label(LEVELS.t()).children(levels))
}
