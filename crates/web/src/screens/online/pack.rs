//! `#/gallery/ID`: one pack of the gallery or the showcase.

use super::net::Net;
use super::pieces::{confirming, doing, fetched, report_button, small};
use super::{gallery, joining};
use crate::state::Navigate;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, fault, go, hint, live, notice, players_text};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::invitation::{invitation, word};
use crate::widgets::menu::postcard;
use crate::widgets::names;
use chefdash_app::route::Route;
use chefdash_app::store::{MAX_DRAFTS, MAX_PACKS, NotAdded};
use chefdash_formats::SHOWCASE;
use chefdash_formats::wire::{self, Listing, Subject};
use chefdash_rules::content::level::Pack;
use chefdash_texts::gallery::*;
use chefdash_texts::{editor_drafts, pack_preview};
use std::rc::Rc;

pub fn view(net: &'static Net, rest: &str) -> El {
    let id = word(rest).to_ascii_lowercase();
    let body = match SHOWCASE.into_iter().find(|own| *own == id) {
        Some(name) => ours(net, name),
        None => live("div", move || {
            let path = format!("packs/{id}");
            vec![match crate::state::network().server.get() {
                Some(_) => fetched(
                    net,
                    move || path.clone(),
                    move |listing| vec![theirs(net, listing)],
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

fn ours(net: &'static Net, name: &'static str) -> El {
    let pack = Watched::new(None);
    let loaded = pack.clone();
    wasm_bindgen_futures::spawn_local(
        async move { loaded.set(Some(gallery::showcase(name).await)) },
    );
    live("div", move || {
        let about = || el("p.muted").text(names::find(chefdash_texts::showcase::BY_ID, name));
        vec![match pack.get() {
            None => el("p.muted").text(words::LOADING.t()),
            Some(None) => fault(words::NO_DOWNLOAD.t()),
            Some(Some(pack)) => sheet(
                net,
                pack,
                [wire::SHOWCASE, name].concat(),
                Route::Gallery(name.into()),
                vec![about()],
                Vec::new(),
            ),
        }]
    })
}

fn theirs(net: &'static Net, listing: Listing) -> El {
    let Some(pack) = listing.pack.as_ref().and_then(|file| file.read().ok()) else {
        return fault(chefdash_texts::boards::NEEDS_NEWER.t());
    };
    let mut about = Vec::from(gallery::about(&listing));
    about.extend(listing.remix_of.as_ref().map(|id| {
        let path = format!("packs/{id}");
        fetched(
            net,
            move || path.clone(),
            |original: Listing| {
                let credit = REMIX_OF.fill(&[&gallery::name(&original), &original.author.name]);
                vec![
                    go("a.btn.small", &gallery::route(&original.id)).child(el("bdi").text(&credit)),
                ]
            },
        )
    }));
    let (source, route) = (
        [wire::GALLERY, &listing.id].concat(),
        gallery::route(&listing.id),
    );
    sheet(
        net,
        pack,
        source,
        route,
        about,
        vec![live("div.online-part", move || opinions(net, &listing))],
    )
}

fn opinions(net: &'static Net, listing: &Listing) -> Vec<El> {
    let Some(player) = net.player() else {
        return vec![joining::opener(net, JOIN_TO_LIKE)];
    };
    let (path, method) = (
        format!("packs/{}", listing.id),
        if listing.liked { "DELETE" } else { "PUT" },
    );
    let (like, liked) = (
        small("heart", LIKE, "like").flag("data-on", listing.liked),
        format!("{path}/like"),
    );
    like.set_bool("aria-pressed", listing.liked);
    let like = doing(net, like, move || {
        let path = liked.clone();
        async move { net.client.order(method, &path).await }
    });
    if player != listing.author.id {
        return vec![
            like,
            report_button(net, REPORT, Subject::Pack, listing.id.clone()),
        ];
    }
    let withdraw = confirming(
        net,
        small("trash", WITHDRAW, "withdraw"),
        [WITHDRAW, WITHDRAW_ASK],
        move || {
            let path = path.clone();
            async move {
                net.client.order("DELETE", &path).await?;
                net.client
                    .forget_source(path.replace("packs/", wire::GALLERY))
                    .await;
                gallery::route("").redirect();
                Ok(())
            }
        },
    );
    vec![like, withdraw]
}

/// `source` names its boards.
fn sheet(
    net: &'static Net,
    pack: Pack,
    source: String,
    route: Route,
    about: Vec<El>,
    more: Vec<El>,
) -> El {
    let taken = Rc::new((pack, source));
    let take = |control: El, as_draft: bool| {
        let taken = taken.clone();
        doing(net, control, move || {
            let (pack, source) = (*taken).clone();
            async move {
                let route = match as_draft {
                    true => net.client.remix(pack, source).await.map(Route::Editor),
                    false => net.client.add(pack, source).await.map(|id| Route::map(&id)),
                };
                match route {
                    Ok(route) => route.visit(),
                    Err(NotAdded::NoRoom) => notice::toast(pack_preview::NO_ROOM.t()),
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
    let share = small("share", SHARE, "share")
        .click(move || dialog::open(SHARE.t(), || invitation(None, &route)));
    let pack = &taken.0;
    let levels = pack.levels.iter().map(|level| {
        el("li").children([
            el("b").text(&level.id.to_string()),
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
