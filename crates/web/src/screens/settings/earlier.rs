//! Resetting progress, and restoring the saves that resets and imports replaced.

use super::transfer::{current, preview, refused, replace};
use crate::state;
use crate::ui::{El, button, dialog, el, hint, icon_button, live, notice, players_text};
use crate::words::{self, Say};
use chefdash_rules::save::{Bundle, EARLIER_SAVES, Settings};
use chefdash_rules::text::Phrase;
use std::rc::Rc;

phrases! {
    RESTORE = "Restore previous save", "Recuperar la partida anterior";
    LIMIT = "The latest is first. Past {0}, the one with the least progress goes.",
        "La más reciente va primero. Con más de {0}, se borra la de menos progreso.";
    FORGET = "Delete this earlier save", "Borrar esta partida anterior";
    FOR_GOOD = "This cannot be undone.", "No se puede deshacer.";
    DELETE = "Delete", "Borrar";
    RESET = "Reset progress", "Borrar el progreso";
    ASK = "Start again? All of this goes:", "¿Empezar de cero? Se borra todo esto:";
    NAME = "Your name and avatar", "Tu nombre y tu avatar";
    STARS = "Stars, crowns, bests and Rush runs", "Estrellas, coronas, récords y partidas de Hora Punta";
    COINS = "Coins, upgrades and the wardrobe", "Monedas, mejoras y vestuario";
    STREAK = "Daily Specials and your streak", "Especiales del Día y tu racha";
    TROPHIES = "Trophies, loyalty cards and totals", "Trofeos, tarjetas de cliente y totales";
    REPLAYS = "Replays, and a round in progress", "Repeticiones y la ronda en curso";
    STAYS = "Settings, packs and drafts stay, and you can undo this.",
        "Los ajustes, paquetes y borradores se quedan, y podrás deshacerlo.";
    WAS_RESET = "Progress reset.", "Progreso borrado.";
}

#[rustfmt::skip]
const LOSSES: [(&str, Phrase); 6] = [
    ("profile", NAME), ("star", STARS), ("coin", COINS), ("calendar", STREAK), ("trophy", TROPHIES), ("eye", REPLAYS),
];

pub fn buttons() -> [El; 2] {
    let restore = button("undo", RESTORE.t()).click(list).bind(|own| {
        // Read only to hear of every change to the save.
        state::load::<Settings>();
        own.set_flag("hidden", !state::save().has_earlier());
    });
    [restore, button("trash", RESET.t()).click(ask_to_reset)].map(|own| own.class("small"))
}

fn ask_to_reset() {
    let question = || {
        el("div.stack")
            .child(el("p").text(ASK.t()))
            .children(LOSSES.map(|(glyph, what)| hint(glyph, what.t())))
            .child(el("p.muted").text(STAYS.t()))
    };
    let reset = || {
        if let Err(refusal) = replace(&current().reset(), WAS_RESET) {
            notice::toast(&refused(&refusal));
        }
    };
    dialog::confirm_all(RESET.t(), &question, RESET.t(), Rc::new(reset));
}

/// With only one to choose from, it goes straight to its preview.
fn list() {
    if let [only] = &state::save().earlier()[..] {
        return preview(RESTORE, only.clone());
    }
    dialog::open(RESTORE.t(), || {
        let rows = live("ol.stack.earlier", || {
            state::load::<Settings>();
            state::save().earlier().into_iter().map(row).collect()
        });
        el("div.stack").children([rows, el("p.muted").text(&LIMIT.fill(&[&EARLIER_SAVES]))])
    });
}

fn row(save: Bundle) -> El {
    let progress = &save.progress;
    let figures = [
        words::stars(progress.all_stars()),
        words::coins(progress.wallet.0),
        words::orders(progress.totals.orders),
    ];
    let summary = el("button.chip").children([
        el("b").child(players_text(progress.name(words::language()))),
        el("small").text(&figures.join(" · ")),
    ]);
    let chosen = Rc::new(save);
    let dropped = chosen.clone();
    let forget = icon_button("trash", FORGET.t()).click(move || {
        let save = dropped.clone();
        dialog::confirm(FORGET.t(), FOR_GOOD.t(), DELETE.t(), move || {
            state::save().forget(&save);
            state::refresh();
        });
    });
    el("li").children([
        summary.click(move || preview(RESTORE, Bundle::clone(&chosen))),
        forget,
    ])
}
