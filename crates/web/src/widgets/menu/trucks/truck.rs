//! Draws the Food Truck's gadgets, recipes and route, for its shop and its screens.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, hint, icon, screen_reader_text, symbol};
use crate::widgets::menu::levels::level;
use crate::widgets::names::{Named, find};
use crate::widgets::{art, guests};
use chefdash_rules::content::pantry::{Dish, PANTRY};
use chefdash_rules::modes::truck::{Gadget, GadgetEffect, MenuItem, Run, Setup, Stop, Trigger};
use chefdash_rules::units::Coins;
use chefdash_texts::gadget_does::*;
use chefdash_texts::truck_route::*;

impl Named for Gadget {
    fn name(&self) -> &'static str {
        find(chefdash_texts::gadget::BY_ID, self.id)
    }
}

pub fn figure(coins: Coins) -> String {
    words::number(coins.0)
}

pub fn times(percent: u32) -> String {
    format!("×{}", words::decimal(f64::from(percent) / 100.0))
}

pub fn picture(gadget: &Gadget) -> El {
    symbol("svg.food", &format!("gadget-{}", gadget.id))
}

/// Returns the name by which the styles colour an effect.
pub fn kind(effect: GadgetEffect) -> &'static str {
    match effect {
        GadgetEffect::Coins(_) => "coins",
        GadgetEffect::Mult(_) => "mult",
        GadgetEffect::Times(_) => "times",
        GadgetEffect::Time(_)
        | GadgetEffect::Again(_)
        | GadgetEffect::Forgive
        | GadgetEffect::Copy => "other",
    }
}

/// Returns a very short text for an effect, to show at the moment when it fires.
pub fn amount(effect: GadgetEffect) -> String {
    match effect {
        GadgetEffect::Coins(more) | GadgetEffect::Mult(more) => format!("+{}", words::number(more)),
        GadgetEffect::Times(percent) => times(percent),
        GadgetEffect::Time(time) => format!("+{}", words::seconds(time)),
        GadgetEffect::Again(_) | GadgetEffect::Forgive | GadgetEffect::Copy => AGAIN.t().into(),
    }
}

fn effect(gadget: &Gadget) -> String {
    use Trigger::*;
    let adds_up = matches!(
        gadget.trigger,
        Food(_) | Star | SameRow | SamePlace | Gadget
    );
    match gadget.effect {
        GadgetEffect::Coins(more) => format!("+{}", words::coins(more)),
        GadgetEffect::Mult(more) => MULT.fill(&[&more]),
        GadgetEffect::Times(percent) if adds_up => PERCENT_MORE.fill(&[&(percent - 100)]),
        GadgetEffect::Times(percent) => times(percent),
        GadgetEffect::Time(_) => amount(gadget.effect),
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
    };
    phrase.fill(&[&number])
}

/// Returns a gadget's name, trigger and effect as one text.
pub fn does(gadget: &Gadget) -> String {
    format!(
        "{}. {}: {}",
        gadget.name(),
        trigger(gadget.trigger),
        effect(gadget)
    )
}

/// Draws a gadget's card. For a gadget that grows, `count` is what it has counted so far.
pub fn card(gadget: &Gadget, count: u32) -> El {
    let grown = (count > 0).then(|| SO_FAR.fill(&[&count]));
    let words = el("small")
        .text(&words::LABELLED.fill(&[&(trigger(gadget.trigger) + &grown.unwrap_or_default())]))
        .child(
            el("b")
                .attr("data-effect", kind(gadget.effect))
                .text(&effect(gadget)),
        );
    el("li.gadget.paper")
        .attr("data-gadget", gadget.id)
        .children([picture(gadget), el("b").text(gadget.name()), words])
}

pub fn layer_names(item: &MenuItem) -> String {
    words::list(&Vec::from_iter(
        item.layers
            .iter()
            .map(|layer| PANTRY[usize::from(layer.0)].name()),
    ))
}

/// Draws a recipe's layers and stars.
pub fn recipe(item: &MenuItem) -> El {
    let tiles = item
        .layers
        .iter()
        .map(|layer| art::tile(&PANTRY[usize::from(layer.0)]));
    let stars = (item.stars > 0).then(|| {
        el("b").children([
            icon("star"),
            el("span").decor().text(&words::number(item.stars)),
            screen_reader_text(&words::stars(item.stars)),
        ])
    });
    el("li.recipe.paper")
        .children([el("span")
            .attr("role", "img")
            .label(&layer_names(item))
            .children(tiles)])
        .children(stars)
}

/// Draws the route's eight stops, with the bosses' faces. The stop at `next` is marked.
pub fn route(setup: Setup, stops: &[Stop], next: Option<usize>) -> El {
    let stop = |(shift, stop): (usize, &Stop)| {
        let (dish, boss) = (stop.dish(), guests::boss(stop.dish()));
        let picture = if stop.boss {
            Some(art::guest(boss.id, "wait"))
        } else {
            dish.foods()
                .nth(usize::from(dish == Dish::Burger))
                .map(art::tile)
        };
        let label = STOP.fill(&[&(shift + 1), &stop_name(*stop), &figure(setup.quota(shift))]);
        el("li")
            .attr("title", &label)
            .attr(
                "aria-current",
                if Some(shift) == next { "step" } else { "false" },
            )
            .flag("data-boss", stop.boss)
            .flag("data-done", Some(shift) < next)
            .children(picture)
            .child(screen_reader_text(&label))
    };
    el("ol.route")
        .label(ROUTE.t())
        .children(stops.iter().enumerate().map(stop))
}

/// Returns the name of a stop's boss, or else of its dish.
pub fn stop_name(stop: Stop) -> &'static str {
    if stop.boss {
        guests::boss(stop.dish()).name()
    } else {
        stop.dish().name()
    }
}

/// Draws a shift's quota, twists and special recipe.
pub fn stop(run: &Run, shift: usize) -> El {
    let stop = run.route[shift];
    let name = stop_name(stop);
    let twists = stop.twists();
    let lines = twists.on().map(|twist| match twists.fight {
        Some(fight) => hint(
            "flame",
            find(chefdash_texts::lesson::BY_ID, fight.attack.id()),
        ),
        None => hint(
            level::twist_icon(twist.id),
            find(chefdash_texts::tour::BY_ID, twist.id),
        ),
    });
    let special = stop.special(shift).map(|item| {
        [
            el("small").text(LOCAL_SPECIAL.t()),
            el("ul.recipes").child(recipe(&item)),
        ]
    });
    el("div.stack")
        .child(el("h3").text(&NEXT.fill(&[&name, &figure(run.setup.quota(shift))])))
        .children(lines)
        .children(special.into_iter().flatten())
}
