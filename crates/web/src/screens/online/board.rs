//! Draws a leaderboard: its top rows, the rows around the player, and the actions for each row.

use super::controls::{fetched, report_button, small};
use super::joining;
use super::net::Net;
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, derived, dialog, el, error_message, hint, live, panel, players_text, untracked,
};
use crate::widgets::launch;
use crate::widgets::menu::rounds::actions::Action;
use crate::widgets::menu::rounds::facts;
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_app::store::board_of;
use chefdash_career::progress::{Class, Mark};
use chefdash_formats::ReplayFile;
use chefdash_formats::wire::endpoints::{Endpoint, ShowAuthorsGhost, ShowBoard, ShowScore};
use chefdash_formats::wire::{self, Board, Entry, Ghost, Subject};
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Replay;
use chefdash_rules::units::{Coins, Ms};
use chefdash_texts::Phrase;
use chefdash_texts::boards::*;
use chefdash_texts::replay_actions::RACE;
use std::rc::Rc;

/// The number of top rows that are shown until the player asks for more.
const TOP_ROWS: usize = 5;
/// The most bars that the chart has.
const BARS: i64 = 16;

/// Draws the stage's board, or a button to join if the player has not joined.
pub fn for_stage(net: &'static Net, stage: &Stage) -> El {
    let (stage, watched_stage) = (stage.clone(), stage.clone());
    let has_board = derived(move || {
        state::network()
            .server
            .get()
            .and(board_of(&watched_stage, &state::online()))
            .is_some()
    });
    live("div.online-part", move || {
        match (has_board.get(), net.player()) {
            (false, _) => Vec::new(),
            (true, None) => vec![joining::dialog_button(net, SEE)],
            (true, Some(_)) => vec![untracked(&|| panel_for(net, &stage, BOARD, None))],
        }
    })
}

/// Draws a board's panel. It opens on `class`, or by default on the class that matches the player's
/// assists.
pub fn panel_for(net: &'static Net, stage: &Stage, heading: Phrase, class: Option<Class>) -> El {
    let name = board_of(stage, &state::online()).unwrap_or_default();
    let usual = if state::settings().assists.any() {
        Class::Assisted
    } else {
        Class::Plain
    };
    let (class, all) = (Watched::new(class.unwrap_or(usual)), Watched::new(false));
    let club = derived(move || {
        Some(net.club_filter_id.get())
            .filter(|id| net.clubs.get().iter().any(|joined| joined.id == *id))
    });
    let classes = Class::ALL
        .into_iter()
        .filter(|&class| class != Class::Upgraded || stage.mode().takes_upgrades());
    let classes = classes.map(|choice| {
        chip(
            el("span").text([PLAIN, UPGRADED, ASSISTED][choice as usize].t()),
            Box::new({
                let class = class.clone();
                move || class.get() == choice
            }),
            Box::new({
                let class = class.clone();
                move || class.update(choice)
            }),
        )
    });
    let classes = el("div.chips")
        .attr("role", "group")
        .label(CLASS.t())
        .children(classes);
    let club_filter = live("div.chips.circles", {
        let club = club.clone();
        move || {
            let clubs = net.clubs.get();
            let everyone = (!clubs.is_empty()).then(|| (None, el("span").text(EVERYONE.t())));
            let all = everyone.into_iter().chain(
                clubs
                    .into_iter()
                    .map(|club| (Some(club.id), players_text(&club.name))),
            );
            Vec::from_iter(all.map(|(id, label)| {
                let club_id = id.clone();
                chip(
                    label,
                    Box::new({
                        let club = club.clone();
                        move || club.get() == club_id
                    }),
                    Box::new(move || net.club_filter_id.update(id.clone().unwrap_or_default())),
                )
            }))
        }
    });
    let author = authors_ghost_button(net, stage, &name);
    let frame = panel("trophy", heading.t())
        .class("board")
        .attr("data-board", &name);
    let endpoint = move || ShowBoard {
        board: name.clone(),
        class: Some(class.get()),
        club: club.get(),
    };
    let stage = stage.clone();
    let rows = fetched(net, endpoint, move |board: Board| {
        let (stage, all, chart) = (stage.clone(), all.clone(), chart(net, &board));
        chart
            .into_iter()
            .chain([live("div.stack", move || {
                ranking(net, &stage, &board, &all)
            })])
            .collect()
    });
    frame
        .children([
            club_filter.attr("role", "group").label(AMONG.t()),
            classes,
            rows,
        ])
        .children(author)
}

fn chip(label: El, is_on: Box<dyn Fn() -> bool>, choose: Box<dyn Fn()>) -> El {
    let chip = el("button.chip").attr("type", "button").child(label);
    chip.bind(move |element| element.set_bool("aria-pressed", is_on()))
        .click(choose)
}

fn authors_ghost_button(net: &'static Net, stage: &Stage, board: &str) -> Option<El> {
    let (pack, level) = board.strip_prefix(wire::GALLERY)?.split_once('/')?;
    let (pack, level, stage) = (pack.into(), level.parse().ok()?, stage.clone());
    let endpoint = ShowAuthorsGhost { pack, level };
    Some(small("ghost", AUTHOR, "author").click(move || {
        dialog::open(AUTHOR.t(), || {
            el("div.stack").child(ghost(net, &stage, endpoint.clone()))
        })
    }))
}

fn ranking(net: &'static Net, stage: &Stage, board: &Board, all: &Watched<bool>) -> Vec<El> {
    if board.entries.is_empty() {
        return vec![el("p.muted").text(EMPTY.t())];
    }
    let top = &board.entries[..if all.get() {
        board.entries.len()
    } else {
        TOP_ROWS.min(board.entries.len())
    }];
    let visible_entries = Vec::from_iter(
        top.iter().chain(
            board
                .around
                .iter()
                .filter(|entry| entry.rank > top.len() as i64),
        ),
    );
    let rows = visible_entries.iter().enumerate().map(|(index, entry)| {
        let after_a_gap = index > 0 && entry.rank > visible_entries[index - 1].rank + 1;
        el("li")
            .flag("data-gap", after_a_gap)
            .child(row(net, stage, entry))
    });
    let more = (board.entries.len() > TOP_ROWS).then(|| {
        let (glyph, label) = if all.peek() {
            ("up", FEWER)
        } else {
            ("down", MORE)
        };
        small(glyph, label, "more").click({
            let all = all.clone();
            move || all.set(!all.peek())
        })
    });
    let foot = el("div.foot")
        .child(el("small").text(&PLAYERS.fill(&[&board.players])))
        .children(more);
    vec![el("ol.ladder").children(rows), foot]
}

fn row(net: &'static Net, stage: &Stage, entry: &Entry) -> El {
    let mark = Mark {
        class: Class::Plain,
        orders: entry.orders as u32,
        last_serve_ms: Ms(entry.last_serve_ms as u32),
        coins: Coins(entry.coins as u32),
    };
    let is_you = net.player().as_ref() == Some(&entry.player);
    let notes = [is_you.then(|| YOU.t()), (!entry.timed).then(|| UNTIMED.t())];
    let notes = Vec::from_iter(notes.into_iter().flatten()).join(" · ");
    let who = el("span.name")
        .child(players_text(&entry.name))
        .children((!notes.is_empty()).then(|| el("small").text(&notes)));
    let control = el("button")
        .attr("type", "button")
        .attr("data-rank", &entry.rank.to_string())
        .flag("data-you", is_you);
    let control = control.children([
        el("b.rank").text(&words::number(entry.rank)),
        facts::face(&entry.name),
        who,
        facts::score(&mark, stage.mode()),
    ]);
    let (stage, entry) = (stage.clone(), entry.clone());
    control.click(move || {
        dialog::open(&entry.name, || {
            let reports = (!is_you).then(|| {
                el("div.row").children([
                    report_button(REPORT_ROUND, Subject::Score, entry.score.to_string()),
                    report_button(REPORT_NAME, Subject::Name, entry.player.clone()),
                ])
            });
            el("div.stack")
                .child(ghost(net, &stage, ShowScore { score: entry.score }))
                .children(reports)
        })
    })
}

/// Draws a ranked round's figures, with Watch and Race buttons.
fn ghost(
    net: &'static Net,
    stage: &Stage,
    endpoint: impl Endpoint<Body = (), Answer = Ghost> + Clone + 'static,
) -> El {
    let would_reveal_daily = facts::would_reveal_daily(stage);
    let back = Some(Route::current())
        .filter(|route| *route != Route::Results)
        .unwrap_or_else(|| Route::lobby(stage));
    fetched(
        net,
        move || endpoint.clone(),
        move |Ghost { name, replay }| {
            let Ok(replay) = Replay::from_code(&replay).map(Rc::new) else {
                return vec![error_message(NEEDS_NEWER.t())];
            };
            let figures = facts::figures(&replay.play());
            if would_reveal_daily {
                return vec![figures, hint("calendar", TRY_FIRST.t())];
            }
            let (watch, back) = (Action::Watch.button(&replay, &back), back.clone());
            let race = small("ghost", RACE, "race").class("primary");
            let race = race.click(move || {
                launch::start(RoundRequest::versus(
                    &replay,
                    Some(name.clone()),
                    back.clone(),
                ))
            });
            vec![figures, el("div.row").children([watch, race])]
        },
    )
}

/// Draws a chart of everyone's results on a Daily, with the player's bar highlighted.
fn chart(net: &'static Net, board: &Board) -> Option<El> {
    // Each pair in `spread` is a number of orders and how many players served that many, in rising
    // order. The chart reaches at least 7 orders, and each bar covers `step` orders.
    let most = board.spread.last()?[0].max(7);
    let (step, you) = ((most + BARS - 1) / BARS, net.player());
    let your_orders = board
        .around
        .iter()
        .find(|entry| Some(&entry.player) == you.as_ref())
        .map(|entry| entry.orders);
    let count = |holds: &dyn Fn(i64) -> bool| {
        board
            .spread
            .iter()
            .filter(|pair| holds(pair[0]))
            .map(|pair| pair[1])
            .sum::<i64>()
    };
    let bar_of = |orders: i64| (orders - 1) / step;
    let sizes =
        Vec::from_iter((0..=bar_of(most)).map(|bar| count(&|orders| bar_of(orders) == bar)));
    let tallest = sizes.iter().copied().max()?.max(1);
    let bars = (0..).zip(&sizes).map(|(bar, size)| {
        let label = el("small").text(&if bar % 2 == 0 {
            words::number(bar * step + 1)
        } else {
            String::new()
        });
        el("span")
            .flag("data-you", your_orders.map(bar_of) == Some(bar))
            .children([el("i").var("--percent", &(size * 100 / tallest)), label])
    });
    let words = match your_orders.filter(|_| board.players > 1) {
        Some(yours) => {
            AHEAD_OF.fill(&[&(count(&|orders| orders < yours) * 100 / (board.players - 1))])
        }
        None => SPREAD.t().into(),
    };
    Some(el("figure.spread").children([
        el("div").decor().children(bars),
        el("figcaption.muted").text(&words),
    ]))
}
