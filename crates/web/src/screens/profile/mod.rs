//! The profile screen, with the player's form, name, totals, trophies and loyalty cards.

mod cards;
mod form;
mod trophies;

use crate::state;
use crate::ui::fields::choice;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, el, figure, link, live, panel, players_text};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::{chefs, name_field, online, today};
use crate::widgets::{art, names};
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_career::progress::AVATARS;
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::common::{ROUNDS, STARS};
use chefdash_texts::profile::*;

pub fn view() -> El {
    let today = today::follow();
    let totals = panel("flag", TOTALS.t()).children([
        live("div.figures", totals),
        link(&Route::Replays, "ghost", title(&Route::Replays)),
    ]);
    screen("profile", title(&Route::Profile), None)
        .class("profile")
        .children([
            live("div", move || {
                vec![form::view(&state::progress().form, today.get())]
            }),
            el("div.columns").children([identity(), el("div.stack").children([avatars(), totals])]),
            live("div", || vec![trophies::view(&state::progress())]),
            live("div", || vec![cards::view(&state::progress())]),
        ])
}

fn identity() -> El {
    let portrait = live("div.nameplate", || {
        let name = players_text(&names::player());
        vec![
            art::scene(Dish::Burger),
            art::player(),
            el("h2").child(name),
        ]
    });
    el("section.panel").children([
        portrait,
        name_field::field(&Watched::default()),
        online::slot(state::OnlinePart::Name),
        chefs::dialog_button(),
    ])
}

fn avatars() -> El {
    let outfit = art::worn("outfit", "classic");
    let face = |avatar: u8| {
        el("span")
            .attr("role", "img")
            .label(&CHEF.fill(&[&(u32::from(avatar) + 1)]))
            .child(art::chef(avatar, &outfit))
    };
    el("div.panel.faces").child(choice(
        AVATAR.t(),
        (0..AVATARS).map(face).collect(),
        || state::progress().avatar.into(),
        |index| state::change_save(Command::SetAvatar(index as u8)),
    ))
}

fn totals() -> Vec<El> {
    let progress = state::progress();
    let totals = &progress.totals;
    let accuracy = totals.accuracy_pct();
    let time = match totals.seconds / 60 {
        minutes @ ..120 => MINUTES_SHORT.fill(&[&minutes]),
        minutes => HOURS_SHORT.fill(&[&words::tenths(minutes / 6)]),
    };
    let figures = [
        (words::number(progress.all_stars()), STARS),
        (words::number(progress.crowns()), CROWNS),
        (words::number(totals.rounds), ROUNDS),
        (words::number(totals.orders), ORDERS),
        (words::number(totals.coins.0), EARNED),
        (
            accuracy.map_or("–".into(), |percent| format!("{percent}%")),
            ACCURACY,
        ),
        (format!("×{}", words::number(totals.best_combo)), COMBO),
        (time, TIME),
    ];
    let figures = figures.iter();
    Vec::from_iter(figures.map(|(value, name)| figure(el("b").text(value), name.t())))
}
