//! Rush's perks, in words and as an offer.

use super::controls::pick;
use super::curtain::key_cap;
use crate::art::icon;
use crate::browser;
use crate::ui::{El, el, hint};
use crate::words::{self, Say};
use chefdash_rules::rush::{Effect, PERKS, Perk, PerkId};
use chefdash_rules::save::Control;

phrases! {
    PICK = "Pick a perk", "Elige una ventaja";
    LASTS = "It lasts five serves. The clock waits.", "Dura cinco pedidos. El reloj espera.";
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

pub(super) fn offer(offer: [PerkId; 3]) -> El {
    let cards = offer.into_iter().enumerate().map(|(index, id)| {
        el("button.perk.paper")
            .attr("data-perk", id.perk().id)
            .children(describe(id.perk()))
            .child(key_cap(Control::Place(index)))
            .click(move || pick(index, browser::now()))
    });
    let heading = el("div").children([el("h2").text(PICK.t()), el("p").text(LASTS.t())]);
    el("div.offer")
        .attr("role", "dialog")
        .label(PICK.t())
        .child(heading)
        .children(cards)
}
