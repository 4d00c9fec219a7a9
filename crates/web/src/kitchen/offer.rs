//! Rush's offer of perks, and the perk in force.

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, icon};
use crate::widgets::labels::key_cap;
use crate::widgets::perks::describe;
use chefdash_app::Message;
use chefdash_formats::v1::save::Control;
use chefdash_rules::modes::rush::PerkId;
use chefdash_texts::perks::*;

/// The perk in force, for the top of the kitchen.
pub(super) fn in_force(perk: Option<PerkId>) -> Vec<El> {
    match perk {
        Some(id) => describe(id.perk()).into(),
        None => vec![el("small").text(NONE_YET.t())],
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    pub perks: [PerkId; 3],
    /// On the stopped clock.
    pub seconds: u32,
    pub watched: bool,
    /// What a watched replay is about to pick.
    pub picked: Option<PerkId>,
}

pub(super) fn offer(offer: Offer) -> El {
    let cards = offer.perks.into_iter().enumerate().map(|(index, id)| {
        let card = el(if offer.watched {
            "div.perk.paper"
        } else {
            "button.perk.paper"
        })
        .attr("data-perk", id.perk().id)
        .children(describe(id.perk()));
        match offer.watched {
            false => card
                .child(key_cap(Control::Place(index)))
                .click(move || state::send(Message::Press(Control::Place(index)))),
            true if offer.picked == Some(id) => {
                card.child(el("span.badge").child(icon("check")).text(PICKED.t()))
            }
            true => card.class("passed"),
        }
    });
    let (title, note) = match offer.watched {
        true => (WATCHED, THEY_PICK),
        false => (PICK, LASTS),
    };
    let clock = el("span.pill.time-left")
        .child(icon("clock"))
        .text(&LEFT.fill(&[&offer.seconds]));
    let heading = el("header").children([el("h2").text(title.t()), clock, el("p").text(note.t())]);
    el("div.offer")
        .attr("role", "dialog")
        .label(title.t())
        .child(heading)
        .children(cards)
}
