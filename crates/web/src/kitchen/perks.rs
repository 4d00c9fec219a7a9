//! Rush's perks, in words and as an offer.

use super::controls::pick;
use crate::art::icon;
use crate::browser;
use crate::input::key_cap;
use crate::ui::{El, el, hint};
use crate::words::{self, Say};
use chefdash_rules::rush::{Effect, PERKS, Perk, PerkId};
use chefdash_rules::save::Control;

phrases! {
    PICK = "Pick a perk", "Elige una ventaja";
    LASTS = "It lasts five serves. The clock waits.", "Dura cinco pedidos. El reloj espera.";
    WATCHED = "Replay", "Repetición";
    THEY_PICK = "The chef is picking a perk.", "El chef está eligiendo una ventaja.";
    PICKED = "Picked", "Elegida";
    LEFT = "{0} s left", "Quedan {0} s";
    NONE_YET = "Your first perk comes after five serves.", "La primera ventaja llega tras cinco pedidos.";
    PAY = "Coins {0}%", "Monedas {0}%";
    BONUS = "Time per serve {0}%", "Tiempo por pedido {0}%";
    NO_BONUS = "Serves add no time", "Los pedidos no suman tiempo";
    PENALTY = "A mistake costs {0}", "Un error cuesta {0}";
    FREE_MISTAKES = "Mistakes cost no time", "Los errores no quitan tiempo";
    LAYERS = "Layers per burger {0}", "Capas por hamburguesa {0}";
    COMBO_CAP = "Combo tops out at ×{0}", "El combo llega hasta ×{0}";
    KEEP_COMBO = "A mistake keeps the combo", "Un error no rompe el combo";
    KEEP_STACK = "A mistake keeps the stack", "Un error no tira la pila";
    STILL_GRID = "The grid stays still", "Las fichas no se mezclan";
    SPOILED = "A spoiled tile joins", "Aparece una ficha podrida";
    MEMORY = "The ticket fades", "El pedido se borra";
}

/// Each perk's icon and hue, in the order of [`PERKS`].
const EMBLEMS: [(&str, u32); PERKS.len()] = [
    ("crown", 275),
    ("clock", 175),
    ("coin", 140),
    ("down", 95),
    ("up", 30),
    ("flame", 10),
    ("medal", 200),
    ("assist", 340),
    ("knife", 48),
    ("trash", 75),
    ("eye", 250),
    ("sauce", 40),
];

fn signed(change: i32) -> String {
    format!(
        "{}{}",
        if change < 0 { "−" } else { "+" },
        change.unsigned_abs()
    )
}

fn effect(effect: Effect) -> String {
    match effect {
        Effect::Pay(percent) => PAY.fill(&[&signed(percent as i32 - 100)]),
        Effect::Bonus(0) => NO_BONUS.t().into(),
        Effect::Bonus(percent) => BONUS.fill(&[&signed(percent as i32 - 100)]),
        Effect::Penalty(cost) if cost.0 == 0 => FREE_MISTAKES.t().into(),
        Effect::Penalty(cost) => PENALTY.fill(&[&words::seconds(cost)]),
        Effect::Layers(change) => LAYERS.fill(&[&signed(change)]),
        Effect::ComboCap(cap) => COMBO_CAP.fill(&[&cap]),
        Effect::KeepCombo => KEEP_COMBO.t().into(),
        Effect::KeepStack => KEEP_STACK.t().into(),
        Effect::StillGrid => STILL_GRID.t().into(),
        Effect::Spoiled => SPOILED.t().into(),
        Effect::Memory => MEMORY.t().into(),
    }
}

/// A perk's emblem, name, gift and catch.
pub fn describe(perk: &Perk) -> [El; 4] {
    let place = PERKS.iter().position(|own| own.id == perk.id);
    let (glyph, hue) = EMBLEMS[place.unwrap_or_default()];
    [
        el("span.emblem").var("--hue", &hue).child(icon(glyph)),
        el("b").text(perk.name.t()),
        hint("check", &effect(perk.gift)).class("gift"),
        hint("warning", &effect(perk.catch)).class("catch"),
    ]
}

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
                .click(move || pick(index, browser::now())),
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
