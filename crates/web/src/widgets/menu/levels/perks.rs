//! Describes Rush's perks.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, hint, icon};
use crate::widgets::names::Named;
use chefdash_rules::modes::rush::{PERKS, Perk, PerkEffect};
use chefdash_texts::perks::*;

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

fn effect(effect: PerkEffect) -> String {
    match effect {
        PerkEffect::Pay(percent) => PAY.fill(&[&signed(percent as i32 - 100)]),
        PerkEffect::Bonus(0) => NO_BONUS.t().into(),
        PerkEffect::Bonus(percent) => BONUS.fill(&[&signed(percent as i32 - 100)]),
        PerkEffect::Penalty(cost) if cost.0 == 0 => FREE_MISTAKES.t().into(),
        PerkEffect::Penalty(cost) => PENALTY.fill(&[&words::seconds(cost)]),
        PerkEffect::Layers(change) => LAYERS.fill(&[&signed(change)]),
        PerkEffect::ComboCap(cap) => COMBO_CAP.fill(&[&cap]),
        PerkEffect::KeepCombo => KEEP_COMBO.t().into(),
        PerkEffect::KeepStack => KEEP_STACK.t().into(),
        PerkEffect::StillGrid => STILL_GRID.t().into(),
        PerkEffect::Spoiled => SPOILED.t().into(),
        PerkEffect::Memory => MEMORY.t().into(),
    }
}

/// Draws a perk's emblem, its name, its benefit and its drawback.
pub fn describe(perk: &Perk) -> [El; 4] {
    let place = PERKS.iter().position(|known| known.id == perk.id);
    let (glyph, hue) = EMBLEMS[place.unwrap_or_default()];
    [
        el("span.emblem").var("--hue", &hue).child(icon(glyph)),
        el("b").text(perk.name()),
        hint("check", &effect(perk.gift)).class("gift"),
        hint("warning", &effect(perk.catch)).class("catch"),
    ]
}
