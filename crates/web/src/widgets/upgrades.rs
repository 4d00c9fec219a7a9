//! Draws the three upgrades for the shop, a level's card and the retry buttons.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, coins, el, icon, notice, screen_reader_text};
use crate::widgets::names::Named;
use chefdash_app::store::{Answer, Command};
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_rules::units::Coins;
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::upgrades::*;

/// Describes what an upgrade does for one round.
pub fn blurb(upgrade: Upgrade) -> &'static str {
    [OVEN, KNIFE, SAUCE][upgrade as usize].t()
}

pub fn refuse(price: Coins) {
    notice::toast(&TOO_DEAR.fill(&[&(price - state::progress().wallet).0]));
}

/// Draws a button that buys one upgrade. `bought` runs if the player could afford it.
pub fn buy_button(upgrade: Upgrade, bought: impl Fn() + Clone + 'static) -> El {
    button("plus", "")
        .attr("data-buy", upgrade.id())
        .label(&BUY.fill(&[&upgrade.name(), &upgrade.price().0]))
        .child(coins(upgrade.price()))
        .bind(move |element| {
            element.set_bool("aria-disabled", state::progress().wallet < upgrade.price())
        })
        .click(move || {
            let bought = bought.clone();
            state::change_save_then(Command::Buy(upgrade), move |answer| match answer {
                Answer::Refused => refuse(upgrade.price()),
                _ => {
                    sound::play(Cue::Buy);
                    notice::mention(&BOUGHT.fill(&[&upgrade.name()]));
                    bought();
                }
            });
        })
}

/// Draws a row of a level's card, in which the player can tick the upgrade for the round or buy it.
pub fn tick_row(upgrade: Upgrade, ticks: &Watched<Upgrades>) -> El {
    let stock = move || state::progress().stock(upgrade);
    let useful = move || upgrade.is_useful(&state::settings().assists);
    let tick = el("input")
        .attr("type", "checkbox")
        .attr("data-equip", upgrade.id())
        .bind({
            let ticks = ticks.clone();
            move |element| {
                element
                    .input()
                    .set_checked(ticks.get().has(upgrade) && stock() > 0 && useful());
                element.set_flag("disabled", stock() == 0 || !useful());
            }
        })
        .on("change", {
            let ticks = ticks.clone();
            move |event| ticks.set(ticks.peek().with(upgrade, El::of(event).input().checked()))
        });
    let count = el("span.stock")
        .decor()
        .bind(move |element| element.set_text(&words::number(stock())));
    let spoken =
        screen_reader_text("").bind(move |element| element.set_text(&IN_STOCK.fill(&[&stock()])));
    let words = el("span.caption").children([
        el("b").text(upgrade.name()),
        el("small").bind(move |element| {
            element.set_text(if useful() { blurb(upgrade) } else { NO_USE.t() })
        }),
        spoken,
    ]);
    let picture = el("span.jar").children([icon(upgrade.id()), count]);
    let buy = buy_button(upgrade, {
        let ticks = ticks.clone();
        move || ticks.set(ticks.peek().with(upgrade, true))
    });
    el("div.upgrade").children([
        el("label").children([tick, picture, words]),
        buy.class("small"),
    ])
}

/// Draws the upgrades that a button's round would take. With `from_stock`, it also shows their
/// stock and dims those that have run out, unless they are kept stocked.
pub fn on_button(upgrades: Upgrades, from_stock: bool) -> Option<El> {
    let upgrades = upgrades.useful(&state::settings().assists);
    let from_stock = from_stock && !state::settings().keep_stocked;
    let icons = upgrades.iter().map(|upgrade| {
        let stock = state::progress().stock(upgrade);
        let name = screen_reader_text(&format!(", {}", upgrade.name()));
        let left = from_stock.then(|| {
            [
                el("span.stock").decor().text(&words::number(stock)),
                screen_reader_text(&format!(" ({})", IN_STOCK.fill(&[&stock]))),
            ]
        });
        el("span.jar")
            .flag("data-out", from_stock && stock == 0)
            .children([icon(upgrade.id()), name])
            .children(left.into_iter().flatten())
    });
    (!upgrades.is_empty()).then(|| el("span.jars").children(icons))
}
