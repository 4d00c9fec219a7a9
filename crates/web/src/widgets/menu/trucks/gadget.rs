//! Draws the Food Truck's gadgets, and says what each one does.

use super::truck::{dollars, times};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, symbol};
use crate::widgets::names::{Named, find};
use chefdash_rules::content::pantry::PANTRY;
use chefdash_rules::modes::truck::{Gadget, GadgetEffect, Growth, Owned, Quirk, Trigger};
use chefdash_texts::gadget_does::*;
use chefdash_texts::gadget_quirk as quirks;

impl Named for Gadget {
    fn name(&self) -> &'static str {
        find(chefdash_texts::gadget::BY_ID, self.id)
    }
}

pub fn picture(gadget: &Gadget) -> El {
    symbol("svg.food", &format!("gadget-{}", gadget.id))
}

/// Draws the number of a level above the first, to stand on the gadget's picture.
pub fn level_badge(owned: &Owned) -> Option<El> {
    (owned.level > 1).then(|| {
        el("b.gadget-level")
            .decor()
            .text(&words::number(owned.level))
    })
}

/// Returns the name by which the styles colour an effect.
pub fn kind(effect: GadgetEffect) -> &'static str {
    match effect {
        GadgetEffect::Coins(_) => "coins",
        GadgetEffect::Mult(_) => "mult",
        GadgetEffect::Times(_) => "times",
        _ => "other",
    }
}

/// Returns a very short text for an effect, to show at the moment when it fires.
pub fn amount(effect: GadgetEffect) -> String {
    match effect {
        GadgetEffect::Coins(more) | GadgetEffect::Mult(more) => format!("+{}", words::number(more)),
        GadgetEffect::Times(percent) => times(percent),
        GadgetEffect::Time(time) => format!("+{}", words::seconds(time)),
        GadgetEffect::Dollars(more) => format!("+{}", dollars(more)),
        GadgetEffect::Again(_) | GadgetEffect::Forgive | GadgetEffect::Copy => AGAIN.t().into(),
    }
}

/// Says what an effect does. If it `adds_up` over several firings, a multiplier is given as a
/// percentage.
fn effect_text(effect: GadgetEffect, adds_up: bool) -> String {
    match effect {
        GadgetEffect::Coins(more) => format!("+{}", words::coins(more)),
        GadgetEffect::Mult(more) => MULT.fill(&[&more]),
        GadgetEffect::Times(percent) if adds_up => PERCENT_MORE.fill(&[&(percent - 100)]),
        GadgetEffect::Times(_) | GadgetEffect::Time(_) | GadgetEffect::Dollars(_) => amount(effect),
        GadgetEffect::Again(1) => SCORES_TWICE.t().into(),
        GadgetEffect::Again(more) => SCORES_TIMES.fill(&[&(more + 1)]),
        GadgetEffect::Forgive => FORGIVES.t().into(),
        GadgetEffect::Copy => COPIES.t().into(),
    }
}

#[rustfmt::skip]
fn trigger(trigger: Trigger) -> String {
    let food = |place: u8| crate::widgets::names::in_sentence(&PANTRY[usize::from(place)]);
    // The number is 0 for a text that has no slot to fill.
    let (phrase, number) = match trigger {
        Trigger::Food(place) => return FOOD.fill(&[&food(place)]),
        Trigger::FoodSoFar(place) => return FOOD_SO_FAR.fill(&[&food(place)]),
        Trigger::QuickerThan(time) => return QUICKER_THAN.fill(&[&words::decimal(f64::from(time.0) / 1000.0)]),
        Trigger::PattyAndBacon => (PATTY_AND_BACON, 0),
        Trigger::NoMeat => (NO_MEAT, 0),
        Trigger::Special => (SPECIAL, 0),
        Trigger::Twin => (TWIN, 0),
        Trigger::TopLayer => (TOP_LAYER, 0),
        Trigger::Variety => (VARIETY, 0),
        Trigger::AtLeastLayers(count) => (AT_LEAST_LAYERS, count),
        Trigger::AtMostLayers(count) => (AT_MOST_LAYERS, count),
        Trigger::LayerAbove(count) => (LAYER_ABOVE, count),
        Trigger::SameAsLast => (SAME_AS_LAST, 0),
        Trigger::UnlikeLast => (UNLIKE_LAST, 0),
        Trigger::Star => (STAR, 0),
        Trigger::Corner => (CORNER, 0),
        Trigger::TopRow => (TOP_ROW, 0),
        Trigger::BottomRow => (BOTTOM_ROW, 0),
        Trigger::SameRow => (SAME_ROW, 0),
        Trigger::SamePlace => (SAME_PLACE, 0),
        Trigger::SecondTaken(most) => (SECOND_TAKEN, most),
        Trigger::SecondLeft => (SECOND_LEFT, 0),
        Trigger::LastSeconds(count) => (LAST_SECONDS, count),
        Trigger::FirstCustomers(count) => (FIRST_CUSTOMERS, count),
        Trigger::EveryNth(nth) => (EVERY_NTH, nth),
        Trigger::CleanStreak(most) => (CLEAN_STREAK, most),
        Trigger::TopCombo => (TOP_COMBO, 0),
        Trigger::Savings(most) => (SAVINGS, most),
        Trigger::Gadget => (GADGET, 0),
        Trigger::Always => (ALWAYS, 0),
        Trigger::EveryServe => (EVERY_SERVE, 0),
        Trigger::NewShift => (NEW_SHIFT, 0),
        Trigger::Dollar(most) => (DOLLAR, most),
        Trigger::Recipe => (RECIPE, 0),
        Trigger::MenuOf(count) => (MENU_OF, count),
        Trigger::UnlikeLastTwo => (UNLIKE_BOTH, 0),
        Trigger::InLine => (IN_LINE, 0),
        Trigger::NoLine => (NO_LINE, 0),
        Trigger::NoSlipYet => (NO_SLIP_YET, 0),
        Trigger::ComboStep => (COMBO_STEP, 0),
    };
    phrase.fill(&[&number])
}

fn quirk_text(quirk: Quirk) -> String {
    match quirk {
        Quirk::Forgiving => quirks::FORGIVING.t().into(),
        Quirk::FreeSlips => quirks::FREE_SLIPS.t().into(),
        Quirk::StillGrid => quirks::STILL_GRID.t().into(),
        Quirk::HigherCombo(cap) => quirks::HIGHER_COMBO.fill(&[&cap]),
        Quirk::NoTopLayer => quirks::NO_TOP_LAYER.t().into(),
        Quirk::DoubleTopLayer => quirks::DOUBLE_TOP_LAYER.t().into(),
        Quirk::LongerShift { seconds, customers } => {
            quirks::LONGER_SHIFT.fill(&[&seconds, &customers])
        }
        Quirk::ShorterShift { seconds } => quirks::SHORTER_SHIFT.fill(&[&seconds]),
        Quirk::FewerCustomers(fewer) => quirks::FEWER_CUSTOMERS.fill(&[&fewer]),
        Quirk::SlipsCost(time) => quirks::SLIPS_COST.fill(&[&time.seconds_rounded_up()]),
        Quirk::SpoiledTile => quirks::SPOILED_TILE.t().into(),
        Quirk::FadingTicket => quirks::FADING_TICKET.t().into(),
        Quirk::Rent(rent) => quirks::RENT.fill(&[&dollars(rent)]),
    }
}

/// Says how a gadget changes over the run, and where it stands now.
fn growth_text(owned: &Owned) -> Option<String> {
    let now = effect_text(owned.effect().repeated(owned.count), false);
    let parts = match owned.gadget.growth {
        None if owned.count > 0 => vec![SO_FAR.fill(&[&owned.count])],
        None => return None,
        Some(Growth::Melts(_)) => {
            vec![MELTS.fill(&[&effect_text(owned.effect(), false).trim_start_matches('+')])]
        }
        Some(growth) => {
            let rule = if growth == Growth::Grows {
                GROWS
            } else {
                GROWS_UNTIL_SLIP
            };
            let so_far = (owned.count > 0).then(|| NOW.fill(&[&now]));
            [rule.t().into()].into_iter().chain(so_far).collect()
        }
    };
    Some(parts.join(" "))
}

/// Draws what a gadget does at its level: its trigger and effect, and then its growth or its quirk.
pub fn description(owned: &Owned) -> El {
    use Trigger::*;
    let gadget = owned.gadget;
    let (effect, grows) = match gadget.growth {
        Some(Growth::Melts(_)) => (owned.effect().repeated(owned.count), false),
        growth => (owned.effect(), growth.is_some()),
    };
    let adds_up = grows
        || matches!(
            gadget.trigger,
            Food(_) | Star | SameRow | SamePlace | Gadget | Twin | Dollar(_)
        );
    let effect_words = match effect {
        // The first edition has neither rarities nor levels.
        GadgetEffect::Copy if gadget.rarity.is_some() => COPIES_AT_LEVEL.fill(&[&owned.level]),
        _ => effect_text(effect, adds_up),
    };
    let quirk = gadget.quirk.map(|quirk| {
        el("span")
            .flag("data-catch", quirk.is_catch())
            .text(&quirk_text(quirk))
    });
    let remarks = growth_text(owned)
        .map(|text| el("span").text(&text))
        .into_iter()
        .chain(quirk);
    el("small")
        .text(&words::LABELLED.fill(&[&trigger(gadget.trigger)]))
        .child(
            el("b")
                .attr("data-effect", kind(effect))
                .text(&effect_words),
        )
        .children(remarks.map(|remark| remark.class("remark")))
}

/// Draws a gadget's name, with its level above the first or else its rarity.
pub fn heading(owned: &Owned) -> El {
    let tag = match owned.gadget.rarity {
        _ if owned.level > 1 => Some(LEVEL.fill(&[&owned.level])),
        rarity => {
            rarity.map(|rarity| find(chefdash_texts::gadget_rarity::BY_ID, rarity.id()).into())
        }
    };
    el("b")
        .text(owned.gadget.name())
        .text(" ")
        .children(tag.map(|tag| el("i").text(&tag)))
}

/// Makes the empty element of a gadget's card.
pub fn blank_card(gadget: &Gadget) -> El {
    el("li.gadget.paper").attr("data-gadget", gadget.id).attr(
        "data-rarity",
        gadget.rarity.map_or("", |rarity| rarity.id()),
    )
}

pub fn card(owned: &Owned) -> El {
    blank_card(owned.gadget).children([picture(owned.gadget), heading(owned), description(owned)])
}
