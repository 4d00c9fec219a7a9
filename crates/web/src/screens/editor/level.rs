//! The editor's page for one level.

use super::open_draft::{OpenDraft, OpenLevel};
use super::{difficulty, faults, ingredients, inputs, recipes, twists, word_list};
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

pub fn view(open_draft: &OpenDraft, index: usize) -> El {
    let open_level = OpenLevel::new(open_draft, index);
    let has_words = open_level.level().words.is_some();
    watch({
        let open_draft = open_draft.clone();
        move || {
            // An undo, or another tab, can remove the level, or put one of the other kind in its place.
            if open_draft.levels(|all| all.get(index).map(|level| level.words.is_some()))
                != Some(has_words)
            {
                open_draft.route(None).redirect();
            }
        }
    });
    // Simulated players know no words, so a word level has no forecast.
    let (forecast, verdict) = (!has_words).then(|| difficulty::view(&open_level)).unzip();
    let test = button("play", TRY.t())
        .class("primary")
        .attr("data-action", "try")
        .click({
            let open_level = open_level.clone();
            move || {
                if !faults::show_first() {
                    super::bookmark();
                    let stage = Stage::new(
                        PackId::Custom(draft::alone(&open_level.level()).id()),
                        open_level.level(),
                    );
                    launch::start(RoundRequest::trial(stage, Route::current()));
                }
            }
        });
    let mut columns = if has_words {
        [
            vec![word_list::view(&open_level)],
            vec![word_list::settings(&open_level)],
        ]
    } else {
        [
            vec![ingredients::view(&open_level), recipes::view(&open_level)],
            vec![goal(&open_level)],
        ]
    };
    columns[1].extend(
        forecast
            .into_iter()
            .chain([twists::view(&open_level), card(&open_level)]),
    );
    let title = move || open_level.level().name.get(words::language()).into();
    super::draft_frame(open_draft, open_draft.route(None), title).children([
        el("div.columns").children(columns.map(|column| el("div.stack").children(column))),
        el("div.tryout.floating").children(verdict).child(test),
    ])
}

fn goal(open_level: &OpenLevel) -> El {
    let number = |label, range, stride, at: fn(&mut Level) -> &mut u32| {
        let set = {
            let open_level = open_level.clone();
            move |field, number| open_level.edit_field(field, &|level| *at(level) = number)
        };
        inputs::number(
            label,
            range,
            stride,
            {
                let open_level = open_level.clone();
                move || *at(&mut open_level.level())
            },
            set,
        )
    };
    panel("flag", GOAL.t()).children([
        number(ORDERS.t(), TARGET, 1, |level| &mut level.target),
        number(SECONDS.t(), TIME_S, 5, |level| &mut level.time_s),
    ])
}

fn card(open_level: &OpenLevel) -> El {
    panel("pencil", CARD.t()).children([
        inputs::text(
            NAME.t(),
            {
                let open_level = open_level.clone();
                move || open_level.level().name
            },
            {
                let open_level = open_level.clone();
                move |field, name| open_level.edit_field(field, &|level| level.name = name.clone())
            },
        ),
        faults::list_for_field(&open_level.faults, "name", NAME.t()),
        inputs::text(
            NOTE.t(),
            {
                let open_level = open_level.clone();
                move || open_level.level().note.unwrap_or_default()
            },
            {
                let open_level = open_level.clone();
                move |field, note| {
                    open_level
                        .edit_field(field, &|level| level.note = inputs::optional(note.clone()))
                }
            },
        ),
        faults::list_for_field(&open_level.faults, "note", NOTE.t()),
    ])
}
