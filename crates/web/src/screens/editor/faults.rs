//! Describes a draft's faults for an author who has never seen its file.

use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, derived, el, error_message, icon, live, page};
use chefdash_formats::encoding::{Cause, Fault};
use chefdash_texts::common::LABELLED;
use chefdash_texts::editor_faults::*;

/// Draws the faults whose path starts with `place`. `label` is the page's name for that place.
pub fn list_for_field(all: &Watched<Vec<Fault>>, place: &'static str, label: &'static str) -> El {
    let all = all.clone();
    // The region watches the finished texts, so that a screen reader does not repeat them at every
    // key press.
    let lines = derived(move || {
        let here = |fault: &&Fault| fault.path.starts_with(place) && fault.level_index().is_none();
        let all = all.get();
        let lines = all
            .iter()
            .filter(here)
            .map(|fault| describe_fault(fault, label));
        lines.collect::<Vec<_>>()
    });
    live("div.stack.flaws", move || {
        lines.get().iter().map(|line| error_message(line)).collect()
    })
}

fn describe_fault(fault: &Fault, label: &str) -> String {
    // A path such as `recipes[0].layers` gives the recipe's number, counted from 1.
    let recipe = fault
        .path
        .strip_prefix("recipes[")
        .and_then(|rest| Some(rest.split(']').next()?.parse::<u32>().ok()? + 1));
    let cause = fault.why(words::current());
    let word = fault
        .path
        .strip_prefix("words[")
        .and_then(|rest| Some(rest.split(']').next()?.parse::<u32>().ok()? + 1));
    match (&*fault.path, &fault.cause, recipe) {
        (_, Cause::Empty, _) if let Some(word) = word => WORD_NEEDS_ANSWER.fill(&[&word]),
        _ if let Some(word) = word => LABELLED.fill(&[&WORD.fill(&[&word]), &cause]),
        ("name", Cause::Empty, _) => NO_NAME.t().into(),
        ("levels", Cause::TooFew { .. }, _) => NO_LEVELS.t().into(),
        ("recipes", Cause::TooFew { .. }, _) => NO_RECIPES.t().into(),
        ("ingredients", Cause::TooFew { min, .. }, _) => FEW_FOODS.fill(&[min]),
        (_, Cause::Clash(pair), _) => clash(*pair),
        (_, Cause::TooFew { .. }, Some(recipe)) => NO_LAYERS.fill(&[&recipe]),
        (.., Some(recipe)) => LABELLED.fill(&[&RECIPE_NAME.fill(&[&recipe]), &cause]),
        _ => LABELLED.fill(&[&label, &cause]),
    }
}

pub fn clash(twists: [&'static str; 2]) -> String {
    let [one, other] =
        twists.map(|id| crate::widgets::names::find(chefdash_texts::twist::BY_ID, id));
    CLASH.fill(&[&one, &other])
}

pub fn count(faults: usize) -> String {
    words::current().count(chefdash_texts::count::FAULTS, faults as u32)
}

/// Returns a badge that counts faults, if there are any.
pub fn badge(faults: usize) -> Option<El> {
    (faults > 0).then(|| {
        el("span.badge.flawed")
            .child(icon("warning"))
            .text(&count(faults))
    })
}

/// Takes the player to the first fault on the page. Returns false if there is none.
pub fn show_first() -> bool {
    let Some(first) = page::body().find(".editor .fault,.editor .flawed") else {
        return false;
    };
    first.set("tabindex", "-1");
    first.focus();
    first.reveal();
    true
}
