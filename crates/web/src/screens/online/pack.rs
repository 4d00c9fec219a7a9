//! The screen at `#/gallery/ID`, which shows one pack of the gallery or the showcase.

use super::controls::{confirm_and_run, fetched, report_button, run_on_click, small};
use super::net::{self, Net};
use super::{gallery, joining};
use crate::state::{Navigate, with_client};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, dialog, el, empty_link, error_message, hint, live, notice, players_text,
};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::packs::postcard;
use crate::widgets::menu::sharing::invitation::{invitation, word};
use crate::widgets::names;
use chefdash_app::route::Route;
use chefdash_app::store::{MAX_DRAFTS, MAX_PACKS, NotAdded};
use chefdash_formats::SHOWCASE;
use chefdash_formats::wire::endpoints::{LikePack, ShowPack, UnlikePack};
use chefdash_formats::wire::{self, Listing, Subject};
use chefdash_rules::content::level::Pack;
use chefdash_texts::gallery::*;
use chefdash_texts::{editor_drafts, pack_preview};
use std::rc::Rc;

pub fn view(net: &'static Net, rest: &str) -> El {
    let id = word(rest).to_ascii_lowercase();
    let body = match SHOWCASE.into_iter().find(|name| *name == id) {
        Some(name) => showcase_pack(name),
        None => live("div", move || {
            let endpoint = ShowPack { pack: id.clone() };
            vec![match crate::state::network().server.get() {
                Some(_) => fetched(
                    net,
                    move || endpoint.clone(),
                    move |listing| vec![published_pack(net, listing)],
                ),
                None => hint("warning", chefdash_texts::online::NO_SERVER.t()),
            }]
        }),
    };
    screen(
        "gallery",
        title(&gallery::route("")),
        Some(gallery::route("")),
    )
    .class("online")
    .child(body.class("arrival"))
}

fn showcase_pack(name: &'static str) -> El {
    let pack = Watched::new(None);
    wasm_bindgen_futures::spawn_local({
        let pack = pack.clone();
        async move { pack.set(Some(gallery::showcase(name).await)) }
    });
    live("div", move || {
        let about = || el("p.muted").text(names::find(chefdash_texts::showcase::BY_ID, name));
        vec![match pack.get() {
            None => el("p.muted").text(words::LOADING.t()),
            Some(None) => error_message(words::NO_DOWNLOAD.t()),
            Some(Some(pack)) => pack_panel(
                pack,
                [wire::SHOWCASE, name].concat(),
                Route::Gallery(name.into()),
                vec![about()],
                Vec::new(),
            ),
        }]
    })
}

fn published_pack(net: &'static Net, listing: Listing) -> El {
    let Some(pack) = listing.pack.as_ref().and_then(|file| file.read().ok()) else {
        return error_message(chefdash_texts::boards::NEEDS_NEWER.t());
    };
    let mut about = Vec::from(gallery::about(&listing));
    about.extend(listing.remix_of.as_ref().map(|id| {
        let endpoint = ShowPack { pack: id.clone() };
        fetched(
            net,
            move || endpoint.clone(),
            |original: Listing| {
                let credit = REMIX_OF.fill(&[&gallery::name(&original), &original.author.name]);
                vec![
                    empty_link("a.btn.small", &gallery::route(&original.id))
                        .child(el("bdi").text(&credit)),
                ]
            },
        )
    }));
    let (source, route) = (
        [wire::GALLERY, &listing.id].concat(),
        gallery::route(&listing.id),
    );
    pack_panel(
        pack,
        source,
        route,
        about,
        vec![live("div.online-part", move || pack_actions(net, &listing))],
    )
}

fn pack_actions(net: &'static Net, listing: &Listing) -> Vec<El> {
    let Some(player) = net.player() else {
        return vec![joining::dialog_button(net, JOIN_TO_LIKE)];
    };
    let (id, is_liked) = (listing.id.clone(), listing.liked);
    let like = small("heart", LIKE, "like").flag("data-on", is_liked);
    like.set_bool("aria-pressed", is_liked);
    let like = run_on_click(like, move || {
        let pack = id.clone();
        async move {
            if is_liked {
                net::call(UnlikePack { pack }, ()).await.map(drop)
            } else {
                net::call(LikePack { pack }, ()).await.map(drop)
            }
        }
    });
    if player != listing.author.id {
        return vec![
            like,
            report_button(REPORT, Subject::Pack, listing.id.clone()),
        ];
    }
    let id = listing.id.clone();
    let withdraw = confirm_and_run(
        small("trash", WITHDRAW, "withdraw"),
        [WITHDRAW, WITHDRAW_ASK],
        move || {
            let id = id.clone();
            async move {
                with_client(async |client| client.withdraw(id).await).await?;
                gallery::route("").redirect();
                Ok(())
            }
        },
    );
    vec![like, withdraw]
}

/// Draws a pack's panel. `source` is the name under which the pack's boards are kept.
fn pack_panel(pack: Pack, source: String, route: Route, about: Vec<El>, more: Vec<El>) -> El {
    let pack_and_source = Rc::new((pack, source));
    // Makes `control` copy the pack into the library, as a draft or as a pack, and then open it.
    let take = |control: El, as_draft: bool| {
        let pack_and_source = pack_and_source.clone();
        run_on_click(control, move || {
            let (pack, source) = (*pack_and_source).clone();
            async move {
                let route = with_client(async move |client| {
                    if as_draft {
                        client.remix(pack, source).await.map(Route::Editor)
                    } else {
                        client.add(pack, source).await.map(|id| Route::map(&id))
                    }
                });
                match route.await {
                    Ok(route) => route.visit(),
                    Err(NotAdded::StorageFull) => notice::toast(pack_preview::STORAGE_FULL.t()),
                    Err(_) if as_draft => {
                        notice::toast(&editor_drafts::AT_LIMIT.fill(&[&MAX_DRAFTS]))
                    }
                    Err(_) => notice::toast(&pack_preview::AT_LIMIT.fill(&[&MAX_PACKS])),
                }
                Ok(())
            }
        })
    };
    let play = take(
        button("play", words::PLAY.t())
            .class("primary")
            .class("big")
            .attr("data-action", "start"),
        false,
    );
    let (pack, _) = &*pack_and_source;
    let sentence = chefdash_texts::share::PLAY_PACK.fill(&[&names::text(&pack.name)]);
    let share = small("share", SHARE, "share")
        .click(move || dialog::open(SHARE.t(), || invitation(&sentence, None, &route)));

    let levels = pack.levels.iter().map(|level| {
        el("li").children([
            el("b").text(&words::number(level.id)),
            el("div").child(players_text(names::text(&level.name))),
        ])
    });
    el("section.panel")
        .children([
            postcard::pack_front(pack),
            el("h2").child(players_text(names::text(&pack.name))),
        ])
        .children(about)
        .children([
            play,
            el("div.row")
                .children([take(small("pencil", REMIX, "remix"), true), share])
                .children(more),
        ])
        .child(
            el("ol.menu-list")
                .label(pack_preview::LEVELS.t())
                .children(levels),
        )
}
