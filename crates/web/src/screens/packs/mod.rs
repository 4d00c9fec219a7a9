//! The screen that lists the packs that the player has added, and the ways to get more.

mod import;
mod word_packs;

pub use import::import;

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, Watched, dialog, el, error_message, hint, icon_button, link, live, panel};
use crate::widgets::art;
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::packs::{catalog, postcard};
use crate::widgets::menu::pager::pager;
use crate::widgets::menu::sharing::{links, opener::opener};
use crate::widgets::names;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::draft;
use chefdash_formats::save::StoredPack;
use chefdash_rules::content::level::Pack;
use chefdash_texts::packs::*;
use chefdash_texts::replays::{NEXT, PAGE, PREVIOUS};

/// A library with more packs than this is listed without pictures, which is quicker to draw and to
/// look through.
const MOST_PICTURES: usize = 6;
const PER_PAGE: usize = 6;

pub fn view() -> El {
    let page = Watched::new(0);
    let cards = live("div.stack.shelf-of-packs", move || shelf(&page));
    let make = panel("pencil", OWN.t()).children([
        postcard::front(Default::default()).child(art::player().class("portrait")),
        el("p").text(PITCH.t()),
        el("div.row").children([
            link(&Route::Editor("new".into()), "plus", MAKE.t()).class("primary"),
            link(&Route::Editor(String::new()), "pencil", DRAFTS.t()),
        ]),
    ]);
    let sample = chefdash_rules::modes::campaign::stage(3).level;
    if let Some(front) = make.find(".front") {
        postcard::plate(&front, &sample);
    }
    let gallery = Route::Gallery(String::new());
    root().children([
        link(&gallery, "globe", BROWSE.t()),
        cards,
        word_packs::view(),
        // On a portal, a friend's message sends the player here to paste its code.
        el("div.columns").children(if links::is_on_portal() {
            [opener(), make]
        } else {
            [make, opener()]
        }),
    ])
}

fn root() -> El {
    screen("packs", title(&Route::Packs), Some(Route::Home))
}

/// Draws one page of the packs, newest first.
fn shelf(page: &Watched<u32>) -> Vec<El> {
    let stored = &state::library().packs;
    let Some(newest) = stored.len().checked_sub(1) else {
        return Vec::new();
    };
    let last = (newest / PER_PAGE) as u32;
    let page_index = page.get().min(last);
    let on_page = (0..=newest)
        .rev()
        .skip(page_index as usize * PER_PAGE)
        .take(PER_PAGE);
    let cards = el("ul.postcards").children(on_page.map(|index| card(stored, index)));
    let title = PAGE.fill(&[&(page_index + 1), &(last + 1)]);
    let pager = (last > 0).then(|| pager(&title, page, last, [PREVIOUS, NEXT]));
    pager.into_iter().chain([cards]).collect()
}

/// Draws the version number of the pack at `index`, if several packs share its name.
fn version(pack: &Pack, all: &[StoredPack], index: usize) -> Option<El> {
    let count_with_same_name = |some: &[StoredPack]| {
        let has_same_name = |stored: &&StoredPack| draft::is_namesake(&stored.json, pack);
        some.iter().filter(has_same_name).count()
    };
    let number = count_with_same_name(&all[..index]) + 1;
    let count = number + count_with_same_name(&all[index + 1..]);
    (count > 1).then(|| hint("copy", &VERSION.fill(&[&number, &count])))
}

fn card(all: &[StoredPack], index: usize) -> El {
    let stored = &all[index];
    let (id, pack) = (stored.id.clone(), catalog::if_available(&stored.id));
    let pack = pack.as_deref();
    let name = pack.map_or(&*id, |pack| names::text(&pack.name));
    let front = |pack| match all.len() {
        ..=MOST_PICTURES => postcard::pack_front(pack),
        _ => el("div.no-picture"),
    };
    let card = match pack {
        Some(pack) => postcard::card(Some(Route::map(&id)), front(pack), name)
            .children(version(pack, all, index))
            .child(postcard::tally(&id, pack.levels.len() as u32)),
        None => postcard::card(None, el("div.front"), name).child(error_message(UNREADABLE.t())),
    };
    let title = REMOVE_NAMED.fill(&[&name]);
    let remove = icon_button("trash", &title).click(move || {
        let id = id.clone();
        dialog::confirm(&title, SURE.t(), REMOVE.t(), move || {
            state::change_save(Command::RemovePack(id.clone()));
        });
    });
    el("li").children([card, remove])
}
