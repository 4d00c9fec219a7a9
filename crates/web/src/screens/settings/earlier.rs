//! Resets progress, and restores the saves that resets and imports have replaced.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, hint, icon_button, live, notice, players_text};
use crate::widgets::menu::sharing::transfer::{
    other_devices_warning, preview, replace, with_saves,
};
use crate::widgets::names;
use chefdash_app::store::{Command, EARLIER_SAVES};
use chefdash_formats::save::Bundle;
use chefdash_texts::Phrase;
use chefdash_texts::settings_earlier::*;
use std::rc::Rc;

#[rustfmt::skip]
const LOSSES: [(&str, Phrase); 6] = [
    ("profile", NAME), ("star", STARS), ("coin", COINS), ("calendar", STREAK), ("trophy", TROPHIES), ("eye", REPLAYS),
];

pub fn buttons() -> [El; 2] {
    let restore = button("undo", RESTORE.t()).click(list).bind(|element| {
        element.set_flag("hidden", !state::has_earlier());
    });
    [restore, button("trash", RESET.t()).click(ask_to_reset)].map(|control| control.class("small"))
}

fn ask_to_reset() {
    let question = || {
        el("div.stack")
            .child(el("p").text(ASK.t()))
            .children(LOSSES.map(|(glyph, what)| hint(glyph, what.t())))
            .child(el("p.muted").text(STAYS.t()))
            .children(other_devices_warning())
    };
    let reset = || replace(Command::Reset, WAS_RESET, notice::toast);
    dialog::confirm_with_body(RESET.t(), &question, RESET.t(), Rc::new(reset));
}

/// Opens the list of earlier saves. If there is only one, it opens that save's preview instead.
fn list() {
    with_saves(|_, earlier| match &earlier[..] {
        [only] => preview(RESTORE, only.clone()),
        _ => dialog::open(RESTORE.t(), || {
            let saves = Watched::new(earlier.clone());
            let rows = live("ol.stack.earlier", move || {
                saves
                    .get()
                    .into_iter()
                    .map(|save| row(save, saves.clone()))
                    .collect()
            });
            el("div.stack").children([rows, el("p.muted").text(&LIMIT.fill(&[&EARLIER_SAVES]))])
        }),
    });
}

fn row(save: Rc<Bundle>, all: Watched<Vec<Rc<Bundle>>>) -> El {
    let progress = save.career.progress();
    let figures = [
        words::stars(progress.all_stars()),
        words::coins(progress.wallet.0),
        words::orders(progress.totals.orders),
    ];
    let summary = el("button.chip").children([
        el("b").child(players_text(&names::chef(&progress))),
        el("small").text(&figures.join(" · ")),
    ]);
    let forget = icon_button("trash", FORGET.t()).click({
        let save = save.clone();
        move || {
            let (save, all) = (save.clone(), all.clone());
            dialog::confirm(FORGET.t(), FOR_GOOD.t(), DELETE.t(), move || {
                let all = all.clone();
                state::change_save(Command::DeleteEarlierSave(save.clone()));
                with_saves(move |_, earlier| all.set(earlier));
            });
        }
    });
    el("li").children([
        summary.click(move || preview(RESTORE, save.clone())),
        forget,
    ])
}
