//! The editor's page for one level.

use super::desk::{Bench, Desk};
use super::{difficulty, faults, inputs, pantry, recipes, twists};
use crate::state::Navigate;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, panel, watch};
use crate::widgets::launch;
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_formats::pack::{TARGET, TIME_S};
use chefdash_formats::{PackFile, draft};
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::{PackId, Stage};
use chefdash_texts::editor_level::*;
use chefdash_texts::editor_pack::NAME;

pub fn view(desk: &Desk, index: usize) -> El {
    let (bench, open_desk) = (Bench::new(desk, index), desk.clone());
    watch(move || {
        // An undo, or another tab, can remove the level.
        if index >= open_desk.levels(<[_]>::len) {
            open_desk.route(None).redirect();
        }
    });
    let (forecast, verdict) = difficulty::view(&bench);
    let [titled, tried] = [(); 2].map(|()| bench.clone());
    let test = button("play", TRY.t())
        .class("primary")
        .attr("data-action", "try")
        .click(move || {
            if !faults::show_first() {
                super::bookmark();
                let stage = Stage::new(
                    PackId::Custom(draft::alone(&tried.level()).id()),
                    tried.level(),
                );
                launch::start(RoundRequest::trial(stage, Route::current()));
            }
        });
    let columns = [
        vec![pantry::view(&bench), recipes::view(&bench)],
        vec![goal(&bench), forecast, twists::view(&bench), card(&bench)],
    ];
    let title = move || titled.level().name.get(words::language()).into();
    super::desk_frame(desk, desk.route(None), title).children([
        el("div.columns").children(columns.map(|column| el("div.stack").children(column))),
        el("div.tryout.floating").children([verdict, test]),
    ])
}

fn goal(bench: &Bench) -> El {
    let number = |label, range, stride, at: fn(&mut Level) -> &mut u32| {
        let (read, written) = (bench.clone(), bench.clone());
        let set = move |field, number| written.edit(field, &|level| *at(level) = number);
        inputs::number(label, range, stride, move || *at(&mut read.level()), set)
    };
    panel("flag", GOAL.t()).children([
        number(ORDERS.t(), TARGET, 1, |level| &mut level.target),
        number(SECONDS.t(), TIME_S, 5, |level| &mut level.time_s),
    ])
}

fn card(bench: &Bench) -> El {
    let [named, renamed, noted, renoted] = [(); 4].map(|()| bench.clone());
    panel("pencil", CARD.t()).children([
        inputs::text(
            NAME.t(),
            move || named.level().name,
            move |field, name| renamed.edit(field, &|level| level.name = name.clone()),
        ),
        faults::at(&bench.faults, "name", NAME.t()),
        inputs::text(
            NOTE.t(),
            move || noted.level().note.unwrap_or_default(),
            move |field, note| {
                renoted.edit(field, &|level| level.note = inputs::optional(note.clone()))
            },
        ),
        faults::at(&bench.faults, "note", NOTE.t()),
    ])
}
