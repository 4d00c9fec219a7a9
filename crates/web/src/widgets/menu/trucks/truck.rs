//! Draws the Food Truck's figures, money and recipes.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, screen_reader_text, symbol};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_rules::content::pantry::PANTRY;
use chefdash_rules::modes::truck::{MenuItem, Money, Setup};
use chefdash_rules::units::Coins;
use chefdash_texts::truck_shop::DOLLARS;

pub fn figure(coins: Coins) -> String {
    words::number(coins.0)
}

pub fn times(percent: u32) -> String {
    format!("×{}", words::decimal(f64::from(percent) / 100.0))
}

pub fn dollars(amount: u32) -> String {
    DOLLARS.fill(&[&amount])
}

/// Returns an amount of the money that a run's shop takes.
pub fn money(setup: Setup, amount: u32) -> String {
    match setup.rules().money {
        Money::Takings => words::coins(amount),
        Money::Dollars => dollars(amount),
    }
}

pub fn money_icon(setup: Setup) -> El {
    match setup.rules().money {
        Money::Takings => icon("coin"),
        Money::Dollars => symbol("svg.icon", "money"),
    }
}

pub fn layer_names(item: &MenuItem) -> String {
    words::list(&Vec::from_iter(
        item.layers
            .iter()
            .map(|layer| PANTRY[usize::from(layer.0)].name()),
    ))
}

/// Draws a recipe's layers as one picture.
pub fn layers(item: &MenuItem) -> El {
    let tiles = item
        .layers
        .iter()
        .map(|layer| art::tile(&PANTRY[usize::from(layer.0)]));
    el("span")
        .attr("role", "img")
        .label(&layer_names(item))
        .children(tiles)
}

/// Draws a recipe's layers and stars.
pub fn recipe(item: &MenuItem) -> El {
    let stars = (item.stars > 0).then(|| {
        el("b").children([
            icon("star"),
            el("span").decor().text(&words::number(item.stars)),
            screen_reader_text(&words::stars(item.stars)),
        ])
    });
    el("li.recipe.paper").child(layers(item)).children(stars)
}
