//! The Together screen, which sets up a match for two chefs, leads into rooms, and lists the latest
//! matches.

use super::{match_view, outcome, picker, room};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{
    El, Watched, button, el, empty_link, hint, icon, live, panel, players_text, screen_reader_text,
    stars,
};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::assists::{self, AssistsOwner};
use crate::widgets::{art, keys, labels};
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::matches;
use chefdash_formats::save::Control;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::together::Kind;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_texts::Phrase;
use chefdash_texts::together::*;
use std::rc::Rc;

const FIRST_CHEF: AssistsOwner = AssistsOwner {
    longest_clock: Some(Assists::LONGEST_CLOCK),
    about: ABOUT_ASSISTS,
    ..assists::PLAYER
};

pub const CHEF_ASSISTS: [AssistsOwner; 2] = [
    FIRST_CHEF,
    AssistsOwner {
        get: || state::notes().partner_assists,
        change: |edit| {
            state::change_save(Command::Change(Box::new(move |save, _| {
                save.change_partner_assists(&edit)
            })))
        },
        ..FIRST_CHEF
    },
];

pub fn view() -> El {
    let stage = Watched::new(usual_stage());
    let start = |kind, action, how: Phrase| {
        let stage = stage.clone();
        let (glyph, name) = outcome::kind_name(kind);
        el("div.way").children([
            button(glyph, name)
                .class("primary")
                .class("big")
                .attr("data-action", action)
                .click(move || match_view::start(kind, stage.peek())),
            el("p.muted").text(how.t()),
        ])
    };
    let meal = art::dish(
        Dish::Burger,
        Dish::Burger.foods(),
        &art::worn("plate", "classic"),
    );
    let lineup =
        el("div.lineup").children([match_view::portrait(0), meal, match_view::portrait(1)]);
    let here = el("section.panel").children([
        el("div.marquee")
            .decor()
            .children([art::scene(Dish::Burger), lineup]),
        el("h2").text(HERE.t()),
        level_row(stage.clone()),
        el("div.ways").children([
            start(Kind::Duel, "duel", DUEL_HOW),
            start(Kind::Coop, "coop", COOP_HOW),
        ]),
        el("div.ways")
            .attr("role", "group")
            .label(CHEFS.t())
            .children([0, 1].map(chef_card)),
        hint("people", HANDS.t()),
    ]);
    let side =
        el("div.stack").children([room::ways_in(), live("div", || Vec::from_iter(latest()))]);
    screen("together", title(&Route::Together), Some(Route::Home))
        .child(el("div.columns").children([here, side]))
}

/// Returns the stage of the last match, or else the campaign's first stage.
fn usual_stage() -> Stage {
    let last = state::notes()
        .matches
        .last()
        .and_then(|code| matches::read(code).ok());
    let is_open = |stage: &Stage| state::progress().is_open_for_two(&stage.pack, stage.level.id);
    last.map(|game| game.stage)
        .filter(is_open)
        .unwrap_or_else(|| campaign::stage(1))
}

fn level_row(stage: Watched<Stage>) -> El {
    let name = live("span", {
        let stage = stage.clone();
        move || {
            let stage = stage.get();
            let earned = state::progress().stars_for_two(&stage.pack, stage.level.id);
            vec![
                el("b").child(players_text(&picker::caption(&stage))),
                screen_reader_text(COOP_STARS.t()),
                stars(earned),
            ]
        }
    });
    let change = button("map", CHANGE.t()).class("small").click(move || {
        picker::for_two(
            &stage.peek(),
            Rc::new({
                let stage = stage.clone();
                move |stages| {
                    for chosen in stages {
                        stage.set(chosen);
                    }
                }
            }),
        );
    });
    el("div.next-level").children([name, change])
}

fn chef_card(chef: usize) -> El {
    let places = labels::half(chef).filter(|(control, _)| matches!(control, Control::Place(_)));
    let caps =
        places.map(|(_, code)| el("kbd").bind(move |element| element.set_text(&keys::label(code))));
    el("div.way.corner")
        .num("data-side", chef as u32 + 1)
        .attr("role", "group")
        .label(&match_view::name(chef))
        .children([
            el("b")
                .child(match_view::portrait(chef))
                .text(&match_view::name(chef)),
            el("div.half-keys").children(caps),
            assists::dialog_button(CHEF_ASSISTS[chef]),
        ])
}

fn latest() -> Option<El> {
    let notes = state::notes();
    let row = |code: &String| {
        let game = matches::read(code).ok()?.play();
        let (glyph, kind) = outcome::kind_name(game.replay().kind);
        let about = el("span").children([
            el("b").child(players_text(&picker::caption(&game.replay().stage))),
            el("small.muted").text(&format!("{kind} · {}", outcome::score(&game))),
        ]);
        Some(
            el("li").child(empty_link("a", &Route::Match(code.clone())).children([
                icon(glyph),
                about,
                icon("eye"),
            ])),
        )
    };
    let rows = notes.matches.iter().rev().filter_map(row);
    (!notes.matches.is_empty())
        .then(|| panel("eye", LATEST.t()).child(el("ul.roster").children(rows)))
}
