//! The player's best runs with one setup. Endless runs and earlier editions each have their own.

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, icon};
use crate::widgets::menu::levels::level;
use crate::widgets::menu::rounds::actions::Action;
use crate::widgets::menu::trucks::{endless, truck};
use chefdash_app::route::Route;
use chefdash_career::progress::Class;
use chefdash_rules::modes::truck::{ENDLESS_BESTS, Setup};
use chefdash_rules::modes::{PackId, Stage};
use chefdash_texts::truck::*;
use std::rc::Rc;

pub fn view(stage: &Stage) -> Vec<El> {
    let (pack, id) = (&stage.pack, stage.level.id);
    let won = (state::progress().stars(pack, id) == 3).then(|| hint("trophy", WON_BEFORE.t()));
    let setup = Setup::of(stage).filter(|setup| *pack == PackId::Truck && setup.edition > 1);
    let first_edition = setup.map(|setup| {
        Setup {
            edition: 1,
            ..setup
        }
        .id()
    });

    let history = state::history();
    let best_runs = Class::ALL
        .into_iter()
        .filter_map(|class| history.best(pack, id, class)?.replay());
    let drive_on = best_runs
        .map(|replay| replay.play())
        .find_map(|round| endless::button_for(&round));

    won.into_iter()
        .chain(rows(pack, id, None))
        .chain(rows(pack, id + ENDLESS_BESTS, Some(ENDLESS.t())))
        .chain(
            first_edition
                .into_iter()
                .flat_map(|id| rows(pack, id, Some(FIRST_EDITION.t()))),
        )
        .chain(drive_on)
        .collect()
}

/// Draws the best run of each class that is stored under a level id. `kind` says what sets these
/// runs apart from the usual ones.
fn rows(pack: &str, level_id: u32, kind: Option<&str>) -> Vec<El> {
    let (progress, history) = (state::progress(), state::history());
    let row = |class: Class| {
        let takings = truck::figure(progress.record(pack, level_id)?.best(class)?.coins);
        let names = Vec::from_iter(kind.into_iter().chain([level::class_name(class)]));
        let words = [
            el("small").text(&names.join(" · ")),
            el("b").child(icon("coin")).text(&takings),
        ];
        let replay = history
            .best(pack, level_id, class)
            .and_then(|kept| kept.replay());
        let watch =
            replay.map(|replay| Action::Watch.button(&Rc::new(replay), &Route::Truck(None)));
        Some(
            el("div.best")
                .child(el("span").children(words))
                .children(watch),
        )
    };
    Class::ALL.into_iter().filter_map(row).collect()
}
