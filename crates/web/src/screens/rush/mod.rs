//! The Rush screen, with how the mode works, the table of personal bests, and the perks.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, coins, el, hint, live, panel};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::levels::perks;
use crate::widgets::menu::rounds::actions::{self, Action};
use crate::widgets::menu::rounds::regulars;
use crate::widgets::menu::{assists, dates, online};
use crate::widgets::{art, launch};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_career::progress::{Class, Progress};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::rush::{self, PERKS};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_texts::common::{ORDERS, START};
use chefdash_texts::replay_actions::RACE_BEST;
use chefdash_texts::rush::*;
use std::rc::Rc;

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
        .click(|| launch::start(RoundRequest::counted(rush::stage(), Upgrades::default())));
    let needs_clock = hint("assist", NEEDS_CLOCK.t()).bind(|element| {
        let clock = state::settings().assists.clock_pct;
        element.set_flag("hidden", clock != Assists::NO_CLOCK);
    });
    let how = el("section.panel").children([
        el("div.marquee")
            .decor()
            .children([art::scene(Dish::Burger), queue]),
        hint("clock", CLOCK.t()),
        hint("flame", GROWS.t()),
        hint("bolt", PICK.t()),
        needs_clock,
        el("div.row.start-row").children([start, assists::dialog_button(assists::PLAYER)]),
    ]);
    let bests = live("div.stack", || {
        let progress = state::progress();
        let mut drawn = Vec::from_iter(table(&progress, Class::Plain));
        drawn.extend(table(&progress, Class::Assisted));
        drawn.push(actions::to_replays());
        drawn
    });
    let perks = PERKS
        .iter()
        .map(|perk| el("li.paper").children(perks::describe(perk)));
    screen("rush", title(&Route::Rush), Some(Route::Home))
        .class("rush")
        .child(el("div.columns").children([
            how,
            el("div.stack").children([
                online::slot(state::OnlinePart::Board(rush::stage())),
                regulars::for_stage(&rush::stage()),
                bests,
            ]),
        ]))
        .child(panel("bolt", PERKS_TITLE.t()).child(el("ul.columns.perk-list").children(perks)))
}

/// Draws the best runs of a class. For assisted runs, it returns `None` until there is one.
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
            el("th").attr("scope", "row").text(&words::number(place)),
            el("td").child(coins(run.mark.coins)),
            el("td").text(&words::number(run.mark.orders)),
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
    let history = state::history();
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
