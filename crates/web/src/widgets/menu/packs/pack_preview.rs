//! Shows a pack that has just been opened, before the player adds it.

use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, error_message, hint, notice, players_text};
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
                    chefdash_formats::draft::unused_twist_warnings(level)
                        .iter()
                        .map(|warning| hint("warning", warning.t())),
                ),
        ])
    });
    let library = state::library();
    let is_in_library = library.has_pack(&pack.id());
    let other_version = library
        .other_versions(pack)
        .pop()
        .filter(|_| !is_in_library);
    let error_area = el("div");
    let add_button = |icon, label, pack_to_replace: Option<Pack>, next_route: fn(&str) -> Route| {
        let (pack, error_area) = (pack.clone(), error_area.clone());
        let pack_to_replace = pack_to_replace.map(Rc::new);
        button(icon, label).click(move || {
            let command = Command::AddPack {
                pack: pack.clone(),
                in_place_of: pack_to_replace.clone(),
            };
            add_pack(command, next_route, error_area.clone());
        })
    };
    let add_label = if other_version.is_some() {
        KEEP_BOTH
    } else {
        ADD
    };
    let add =
        add_button("plus", add_label.t(), None, |_| Route::Packs).flag("hidden", is_in_library);
    let other_version_hint = other_version
        .as_ref()
        .map(|other| hint("copy", &OTHER.fill(&[&words::levels(other.levels.len())])));
    let to_levels = |pack_id: &str| Route::map(pack_id);
    let main = match other_version {
        Some(_) => add_button("retry", REPLACE.t(), other_version, to_levels),
        None => add_button("play", words::PLAY.t(), None, to_levels).flag("autofocus", true),
    };
    el("div.stack")
        .child(postcard::pack_front(pack))
        .children(is_in_library.then(|| hint("check", ALREADY_IN_LIBRARY.t())))
        .children(other_version_hint)
        .child(el("div.row").children([add, main.class("primary")]))
        .child(error_area)
        .child(el("ol.menu-list").label(LEVELS.t()).children(levels))
}

/// Runs the command that adds a pack. It then goes to the route for that pack's id, or shows why not.
fn add_pack(command: Command, next_route: fn(&str) -> Route, error_area: El) {
    state::change_save_then(command, move |answer| match answer {
        Answer::Added(pack_id) => {
            // With these troubles the pack is only in memory, and is lost when the page closes.
            if matches!(
                state::trouble(),
                Some(Trouble::SaveFromNewerVersion | Trouble::NotSaving)
            ) {
                notice::toast(NOT_SAVED.t());
            }
            next_route(&pack_id).visit();
        }
        Answer::NotAdded(NotAdded::TooMany) => {
            error_area.replace([error_message(&AT_LIMIT.fill(&[&MAX_PACKS]))])
        }
        _ => error_area.replace([error_message(STORAGE_FULL.t())]),
    });
}
