//! The button on an added pack's map, which leads to the pack's page in the gallery or to
//! publishing it.

use super::controls::run_on_click;
use super::net::Net;
use super::{gallery, joining};
use crate::state::{self, Navigate, with_client};
use crate::ui::words::Say;
use crate::ui::{
    El, Watched, button, dialog, el, empty_link, hint, icon, icon_button, live, notice,
    players_text, screen_reader_text,
};
use crate::widgets::menu::packs::catalog;
use crate::widgets::names;
use chefdash_app::online::{proof, remix_of};
use chefdash_app::route::Route;
use chefdash_formats::wire::{GALLERY, PACK_LEVELS, SHOWCASE};
use chefdash_rules::content::level::Pack;
use chefdash_texts::gallery::*;
use std::rc::Rc;

pub fn dialog_button(net: &'static Net, id: &str) -> El {
    let id = id.to_owned();
    // A pack that has left the gallery gets its Publish button back, in place of a dead link.
    let is_gone = Watched::new(false);
    if let Some(source) = state::online().sources.get(&id).cloned() {
        let is_gone = is_gone.clone();
        wasm_bindgen_futures::spawn_local(async move {
            is_gone
                .update(with_client(async move |client| client.is_source_gone(&source).await).await)
        });
    }
    live("div.online-part", move || {
        if let Some(source) = state::online().sources.get(&id).filter(|_| !is_gone.get()) {
            let route = match source.strip_prefix(SHOWCASE) {
                Some(name) => Route::Gallery(name.into()),
                None => gallery::route(source.trim_start_matches(GALLERY)),
            };
            return vec![
                empty_link("a.btn.round", &route)
                    .label(ITS_PAGE.t())
                    .child(icon("globe")),
            ];
        }
        let id = id.clone();
        Vec::from_iter(
            state::network()
                .server
                .get()
                .and(catalog::if_available(&id))
                .map(|pack| {
                    icon_button("upload", PUBLISH.t())
                        .attr("data-action", "publish")
                        .click(move || {
                            dialog::open(PUBLISH.t(), || {
                                let (id, pack) = (id.clone(), pack.clone());
                                live("div.stack", move || checklist(net, &id, &pack))
                            })
                        })
                }),
        )
    })
}

fn checklist(net: &'static Net, id: &str, pack: &Rc<Pack>) -> Vec<El> {
    if pack.levels.len() > PACK_LEVELS {
        return vec![hint("warning", &TOO_LONG.fill(&[&PACK_LEVELS]))];
    }
    let history = state::history();
    let proofs = Vec::from_iter(pack.levels.iter().map(|level| proof(&history, id, level)));
    let rows = pack.levels.iter().zip(&proofs).map(|(level, proof)| {
        let (glyph, standing) = if proof.is_some() {
            ("check", PROVED)
        } else {
            ("star-empty", UNPROVED)
        };
        let name = el("span").child(players_text(names::text(&level.name)));
        el("li").flag("data-on", proof.is_some()).children([
            icon(glyph),
            name,
            screen_reader_text(standing.t()),
        ])
    });
    let list = el("ul.roster.proofs").children(rows);
    let next = match (proofs.into_iter().collect::<Option<Vec<_>>>(), net.player()) {
        (None, _) => hint("star", NEEDS_STARS.t()),
        (_, None) => joining::dialog_button(net, JOIN_TO_PUBLISH),
        (Some(proofs), _) => {
            let pack = pack.clone();
            run_on_click(
                button("upload", PUBLISH.t())
                    .class("primary")
                    .attr("data-action", "publish"),
                move || {
                    let (pack, proofs) = (pack.clone(), proofs.clone());
                    async move {
                        let original = remix_of(&state::online(), &state::library(), &pack);
                        let listing = with_client(async move |client| {
                            client.publish(&pack, proofs, original).await
                        });
                        gallery::route(&listing.await?.id).visit();
                        notice::toast(PUBLISHED.t());
                        Ok(())
                    }
                },
            )
        }
    };
    vec![el("p").text(PUBLISHING.t()), list, next]
}
