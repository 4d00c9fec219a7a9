//! Rush: how it works, the table of personal bests, and the perks.

use super::daily::{START, dates};
use super::replays::actions::{Action, RACE_BEST};
use super::{assists, replays};
use crate::kitchen::{self, Booking, perks};
use crate::route::Route;
use crate::ui::{El, button, coins, el, hint, live, panel, screen};
use crate::words::{self, Say};
use crate::{art, state};
use chefdash_rules::assists::Assists;
use chefdash_rules::daily::Day;
use chefdash_rules::pantry::Dish;
use chefdash_rules::progress::{Class, Progress};
use chefdash_rules::rush::{self, PERKS};
use chefdash_rules::save::History;
use chefdash_rules::shop::Upgrades;
use std::rc::Rc;

phrases! {
    CLOCK = "You have 30 seconds. Each serve adds time, less and less.",
        "Tienes 30 segundos. Cada pedido suma tiempo, cada vez menos.";
    GROWS = "Burgers grow and pay more. The most coins wins.",
        "Las hamburguesas crecen y pagan más. Cuentan las monedas.";
    PICK = "Every five serves, pick a perk. Each has a catch.",
        "Cada cinco pedidos, elige una ventaja. Todas tienen su precio.";
    NEEDS_CLOCK = "Rush needs a clock, so “No clock” plays as ×10.",
        "Hora Punta necesita reloj: “Sin reloj” se juega como ×10.";
    BESTS = "Your best runs", "Tus mejores partidas";
    ASSISTED_BESTS = "With assists", "Con ayudas";
    NO_RUNS = "Serve an order to enter the table.", "Sirve un pedido para entrar en la tabla.";
    PLACE = "No.", "N.º";
    pub ORDERS = "Orders", "Pedidos";
    LASTED = "Time", "Tiempo";
    DATE = "Date", "Fecha";
    PERKS_TITLE = "The perks", "Las ventajas";
}

pub fn view() -> El {
    let queue = el("div.lineup").children([
        art::guest("otto", "wince"),
        art::guest("zara", "wait"),
        art::dish(
            Dish::Burger,
            Dish::Burger.foods(),
            &art::worn("plate", "classic"),
        ),
        art::guest("benny", "cheer"),
        art::guest("lola", "wince"),
    ]);
    let start = button("play", START.t())
        .class("primary")
        .class("big")
        .attr("data-action", "start")
        .click(|| kitchen::start(Booking::own(rush::stage(), Upgrades::default())));
    let needs_clock = hint("assist", NEEDS_CLOCK.t()).bind(|own| {
        let clock = state::settings().assists.clock_pct;
        own.set_flag("hidden", clock != Assists::NO_CLOCK);
    });
    let how = el("section.panel").children([
        el("div.marquee")
            .decor()
            .children([art::scene(Dish::Burger), queue]),
        hint("clock", CLOCK.t()),
        hint("flame", GROWS.t()),
        hint("bolt", PICK.t()),
        needs_clock,
        el("div.row.set-off").children([start, assists::opener()]),
    ]);
    let bests = live("div.stack", || {
        let progress = state::progress();
        let mut drawn = Vec::from_iter(table(&progress, Class::Plain));
        drawn.extend(table(&progress, Class::Assisted));
        drawn.push(replays::entrance());
        drawn
    });
    let perks = PERKS
        .iter()
        .map(|perk| el("li.paper").children(perks::describe(perk)));
    screen("rush", super::title(&Route::Rush), Some(Route::Home))
        .class("rush")
        .child(el("div.columns").children([how, bests]))
        .child(panel("bolt", PERKS_TITLE.t()).child(el("ul.columns.perk-list").children(perks)))
}

/// The best runs of a class. `None` for assisted runs until there is one.
fn table(progress: &Progress, class: Class) -> Option<El> {
    let plain = class == Class::Plain;
    let (glyph, title) = if plain {
        ("trophy", BESTS)
    } else {
        ("assist", ASSISTED_BESTS)
    };
    let frame = panel(glyph, title.t());
    let rows = el("tbody");
    let mut place = 0u32;
    for run in progress.rush_table(class) {
        place += 1;
        let seconds = run.lasted_ms.0 / 1000;
        rows.append(&el("tr").children([
            el("th").attr("scope", "row").text(&place.to_string()),
            el("td").child(coins(run.mark.coins)),
            el("td").text(&run.mark.orders.to_string()),
            el("td").text(&format!(
                "{}:{}{}",
                seconds / 60,
                seconds / 10 % 6,
                seconds % 10
            )),
            el("td").text(&dates::name(Day(run.day), dates::SHORT)),
        ]));
    }
    if place == 0 {
        return plain.then(|| frame.child(el("p.muted").text(NO_RUNS.t())));
    }
    let heads = [PLACE, words::COINS, ORDERS, LASTED, DATE];
    let heads = el("tr").children(heads.map(|head| el("th").attr("scope", "col").text(head.t())));
    let history = state::save().load::<History>();
    let best = history.best(rush::ID, rush::stage().level.id, class);
    let actions = best.and_then(|kept| kept.replay()).map(|replay| {
        let replay = Rc::new(replay);
        el("div.row").children([
            Action::Watch.button(&replay, &Route::Rush),
            Action::Race.worded(RACE_BEST, &replay, &Route::Rush),
        ])
    });
    let table = el("table.scores").label(title.t());
    Some(
        frame
            .child(table.children([el("thead").child(heads), rows]))
            .children(actions),
    )
}
