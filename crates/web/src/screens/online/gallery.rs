//! The screen at `#/gallery`, with the packs that players have published and the game's showcase
//! packs.

use super::controls::{fetched, form, small};
use super::joining;
use super::net::Net;
use crate::platform;
use crate::state;
use crate::ui::fields::choice;
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, el, error_message, hint, icon, live, players_text, screen_reader_text, untracked,
};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::packs::postcard;
use crate::widgets::names;
use crate::widgets::{art, guests};
use chefdash_app::route::Route;
use chefdash_formats::wire::endpoints::BrowsePacks;
use chefdash_formats::wire::{Listing, PackOrder, SHORT_ID, Shelf};
use chefdash_formats::{PackFile, SHOWCASE};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::text::Text;
use chefdash_texts::Phrase;
use chefdash_texts::gallery::*;
use chefdash_texts::replays::{NEXT, PREVIOUS};
use wasm_bindgen_futures::spawn_local;

const SORTS: [(PackOrder, Phrase); 4] = [
    (PackOrder::New, NEWEST),
    (PackOrder::Liked, MOST_LIKED),
    (PackOrder::Easy, EASIEST),
    (PackOrder::Hard, HARDEST),
];

pub fn route(id: &str) -> Route {
    Route::Gallery(id.chars().take(SHORT_ID).collect())
}

pub async fn showcase(name: &str) -> Option<Pack> {
    Pack::read(
        platform::fetch(&format!("showcase/{name}.json"))
            .await?
            .as_bytes(),
    )
    .ok()
}

pub fn name(listing: &Listing) -> String {
    Text(listing.name.clone().into_iter().collect())
        .get(words::language())
        .into()
}

pub fn view(net: &'static Net) -> El {
    let published_packs = live("div.online-part", move || {
        match (state::network().server.get(), net.player()) {
            (None, _) => Vec::new(),
            (_, None) => vec![joining::dialog_button(net, JOIN)],
            _ => vec![untracked(&|| pack_browser(net))],
        }
    });
    let showcase_packs = el("ul.postcards").children(SHOWCASE.map(|name| {
        let place = el("li");
        spawn_local({
            let place = place.clone();
            async move {
                place.append(&match showcase(name).await {
                    Some(pack) => postcard::card(
                        Some(Route::Gallery(name.into())),
                        postcard::pack_front(&pack),
                        names::text(&pack.name),
                    )
                    .child(el("p.muted").text(names::find(chefdash_texts::showcase::BY_ID, name)))
                    .child(postcard::tally(&pack.id(), pack.levels.len() as u32)),
                    None => error_message(words::NO_DOWNLOAD.t()),
                })
            }
        });
        place
    }));
    screen("gallery", title(&route("")), Some(Route::Packs))
        .class("online")
        .children([
            published_packs,
            el("h2.shelf-name").text(OURS.t()),
            showcase_packs,
        ])
}

fn pack_browser(net: &'static Net) -> El {
    // The query is the index of the order in `SORTS`, the search text, and the page counted from 1.
    let query = Watched::new((0, String::new(), 1u32));
    let labels = Vec::from(SORTS.map(|(_, label)| el("span").text(label.t())));
    let sort = choice(
        SORT.t(),
        labels,
        {
            let query = query.clone();
            move || {
                let (sort, _, _) = query.get();
                sort
            }
        },
        {
            let query = query.clone();
            move |sort| {
                let (_, search_text, _) = query.peek();
                query.update((sort, search_text, 1))
            }
        },
    );
    let search = form([SEARCH_FOR, SEARCH], "", {
        let query = query.clone();
        move |typed| {
            let (sort, _, _) = query.peek();
            query.update((sort, typed.trim().into(), 1));
            async { Ok(()) }
        }
    });
    let endpoint = {
        let query = query.clone();
        move || {
            let (sort, words, page) = query.get();
            BrowsePacks {
                sort: Some(SORTS[sort].0),
                search: Some(words),
                page: Some(page),
            }
        }
    };
    let packs = fetched(net, endpoint, move |Shelf { packs, has_more }| {
        let (sort, words, page) = query.peek();
        if packs.is_empty() && page == 1 {
            return vec![
                el("p.muted").text(
                    if words.is_empty() {
                        NONE_YET
                    } else {
                        NONE_FOUND
                    }
                    .t(),
                ),
            ];
        }
        let turn = |glyph, label, to| {
            let words = words.clone();
            small(glyph, label, "page").click({
                let query = query.clone();
                move || query.set((sort, words.clone(), to))
            })
        };
        let turns = [
            (page > 1).then(|| turn("back", PREVIOUS, page - 1)),
            has_more.then(|| turn("next", NEXT, page + 1)),
        ];
        vec![
            el("ul.postcards").children(packs.iter().map(card)),
            el("div.row").children(turns.into_iter().flatten()),
        ]
    });
    let tools = el("div.panel").children([
        el("div.columns").children([search, sort]),
        hint("upload", HOW_TO_PUBLISH.t()),
    ]);
    el("section.stack").children([el("h2.shelf-name").text(THEIRS.t()), tools, packs])
}

fn card(listing: &Listing) -> El {
    let dish = Dish::ALL
        .into_iter()
        .find(|dish| dish.id() == listing.dish)
        .unwrap_or_default();
    // The guest and the dish's height come from the pack's id, so its card always looks the same.
    let (front, random) = (
        postcard::front(dish),
        listing.id.bytes().take(4).map(usize::from).sum::<usize>(),
    );
    spawn_local({
        let front = front.clone();
        async move {
            if art::need_sheet(dish.id()).await {
                front.append(&art::guest(guests::regular(random).id, "cheer"));
                front.append(&art::dish(
                    dish,
                    dish.foods().take(3 + random % 4),
                    "classic",
                ));
            }
        }
    });
    el("li").child(
        postcard::card(Some(route(&listing.id)), front, &name(listing)).children(about(listing)),
    )
}

/// Draws a listing's author and its figures.
pub fn about(listing: &Listing) -> [El; 2] {
    let level = [EASY, MEDIUM, HARD, FIERCE][(listing.difficulty.clamp(0, 99) / 25) as usize];
    let facts = el("p.facts").children([
        el("span").text(&words::levels(listing.levels as usize)),
        el("span").child(icon("flame")).text(level.t()),
        el("span")
            .children([icon("heart"), screen_reader_text(LIKES.t())])
            .text(&words::number(listing.likes)),
    ]);
    [
        el("p.muted")
            .text(BY.t())
            .text(" ")
            .child(players_text(&listing.author.name)),
        facts,
    ]
}
