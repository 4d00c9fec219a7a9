//! The player's packs: those they have added, and the ways to get more.

mod import;

pub use import::import;

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, dialog, el, fault, hint, icon_button, link, live, panel};
use crate::widgets::art;
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::opener::opener;
use crate::widgets::menu::{catalog, postcard};
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::v1::save::StoredPack;
use chefdash_rules::content::level::Pack;
use chefdash_texts::packs::*;
use std::rc::Rc;

pub fn view() -> El {
    let cards = live("ul.postcards", || {
        let stored = &state::library().packs;
        let packs = Vec::from_iter(stored.iter().map(|own| catalog::at_hand(&own.id)));
        let cards = (0..stored.len()).rev();
        cards
            .map(|index| card(&stored[index], &packs, index))
            .collect()
    });
    let make = panel("pencil", OWN.t()).children([
        postcard::front(Default::default()).child(art::player().class("portrait")),
        el("p").text(PITCH.t()),
        link(&Route::Editor(String::new()), "plus", MAKE.t()).class("primary"),
    ]);
    let sample = chefdash_rules::modes::campaign::stage(3).level;
    make.find(".front")
        .inspect(|front| postcard::plate(front, &sample));
    root().children([cards, el("div.columns").children([make, opener()])])
}

fn root() -> El {
    screen("packs", title(&Route::Packs), Some(Route::Home))
}

/// Which of the packs with its name the one at `index` is, if there are several.
fn version(pack: &Pack, all: &[Option<Rc<Pack>>], index: usize) -> Option<El> {
    let namesakes = |some: &[Option<Rc<Pack>>]| {
        let readable = some.iter().flatten();
        readable.filter(|own| own.is_named_like(pack)).count()
    };
    let (number, count) = (namesakes(&all[..=index]), namesakes(all));
    (count > 1).then(|| hint("copy", &VERSION.fill(&[&number, &count])))
}

fn card(stored: &StoredPack, all: &[Option<Rc<Pack>>], index: usize) -> El {
    let (id, pack) = (stored.id.clone(), all[index].as_ref());
    let name = pack.map_or(&*id, |pack| pack.name.get(words::language()));
    let card = match pack {
        Some(pack) => postcard::card(Some(Route::map(&id)), postcard::pack_front(pack), name)
            .children(version(pack, all, index))
            .child(postcard::tally(&id, pack.levels.len() as u32)),
        None => postcard::card(None, el("div.front"), name).child(fault(UNREADABLE.t())),
    };
    let title = REMOVE_NAMED.fill(&[&name]);
    let remove = icon_button("trash", &title).click(move || {
        let id = id.clone();
        dialog::confirm(&title, SURE.t(), REMOVE.t(), move || {
            state::tell(Command::RemovePack(id.clone()));
        });
    });
    el("li").children([card, remove])
}
