//! Shows a pack that has just been opened, before the player adds it.

use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, fault, hint, notice, players_text};
use crate::widgets::menu::packs::postcard;
use crate::widgets::names;
use chefdash_app::route::Route;
use chefdash_app::store::{Answer, Command, MAX_PACKS, NotAdded, Trouble};
use chefdash_formats::PackFile;
use chefdash_rules::content::level::Pack;
use chefdash_texts::pack_preview::*;
use std::rc::Rc;

/// Shows a pack in a dialog, with Add and Play buttons.
pub fn preview(pack: Pack) {
    let pack = Rc::new(pack);
    dialog::open(names::text(&pack.name), || body(&pack));
}

pub fn body(pack: &Rc<Pack>) -> El {
    let levels = pack.levels.iter().map(|level| {
        el("li").children([
            el("b").text(&words::number(level.id)),
            el("div")
                .child(players_text(names::text(&level.name)))
                .children(
                    chefdash_formats::draft::idle_twists(level)
                        .iter()
                        .map(|idle| hint("warning", idle.t())),
                ),
        ])
    });
    let library = state::library();
    let is_in_library = library.has_pack(&pack.id());
    let older = library
        .other_versions(pack)
        .pop()
        .filter(|_| !is_in_library);
    let refused = el("div");
    let action = |name, label, old: Option<Pack>, then: fn(&str) -> Route| {
        let (pack, refused) = (pack.clone(), refused.clone());
        let in_place_of = old.map(Rc::new);
        button(name, label).click(move || {
            let (pack, in_place_of, refused) = (pack.clone(), in_place_of.clone(), refused.clone());
            state::change_save_then(Command::AddPack { pack, in_place_of }, move |answer| {
                match answer {
                    Answer::Added(id) => {
                        if matches!(state::trouble(), Some(Trouble::Newer | Trouble::NotSaving)) {
                            notice::toast(FLEETING.t());
                        }
                        then(&id).visit();
                    }
                    Answer::NotAdded(NotAdded::TooMany) => {
                        refused.replace([fault(&AT_LIMIT.fill(&[&MAX_PACKS]))])
                    }
                    _ => refused.replace([fault(NO_ROOM.t())]),
                }
            });
        })
    };
    let label = if older.is_some() { KEEP_BOTH } else { ADD };
    let add = action("plus", label.t(), None, |_| Route::Packs).flag("hidden", is_in_library);
    let other = older
        .as_ref()
        .map(|older| hint("copy", &OTHER.fill(&[&words::levels(older.levels.len())])));
    let main = match older {
        Some(_) => action("retry", REPLACE.t(), older, Route::map),
        None => action("play", words::PLAY.t(), None, Route::map).flag("autofocus", true),
    };
    el("div.stack")
        .child(postcard::pack_front(pack))
        .children(is_in_library.then(|| hint("check", HAVE.t())))
        .children(other)
        .child(el("div.row").children([add, main.class("primary")]))
        .child(refused)
        .child(el("ol.menu-list").label(LEVELS.t()).children(levels))
}
