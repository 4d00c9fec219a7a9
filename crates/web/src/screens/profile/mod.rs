//! The profile: who the player is, their totals, trophies and loyalty cards.

mod cards;
pub mod name;
mod trophies;

use crate::route::Route;
use crate::ui::fields::choice;
use crate::ui::{El, el, figure, hint, link, live, panel, players_text, screen};
use crate::words::{self, Say};
use crate::{art, browser, state};
use chefdash_rules::loyalty;
use chefdash_rules::pantry::Dish;
use chefdash_rules::progress::{AVATARS, Progress};
use chefdash_rules::trophies::TROPHIES;
use chefdash_sound::{self as sound, Cue};

phrases! {
    AVATAR = "Avatar", "Avatar";
    CHEF = "Chef {0}", "Chef {0}";
    TOTALS = "Totals", "Totales";
    pub STARS = "Stars", "Estrellas";
    CROWNS = "Crowns", "Coronas";
    pub ROUNDS = "Rounds", "Rondas";
    ORDERS = "Orders", "Pedidos";
    EARNED = "Coins earned", "Monedas ganadas";
    ACCURACY = "Accuracy", "Precisión";
    COMBO = "Best combo", "Mejor combo";
    TIME = "Time cooking", "Tiempo cocinando";
    NEW_TROPHY = "Trophy: {0}", "Trofeo: {0}";
    NEW_CARD = "Loyalty card filled: {0}", "Tarjeta completa: {0}";
}

/// The results' stars have landed by then.
const FANFARE_AFTER_MS: i32 = 1500;

pub fn view() -> El {
    let totals = panel("flag", TOTALS.t()).children([
        live("div.figures", totals),
        link(&Route::Replays, "ghost", super::title(&Route::Replays)),
    ]);
    screen("profile", super::title(&Route::Profile), None)
        .class("profile")
        .children([
            el("div.columns").children([identity(), el("div.stack").children([avatars(), totals])]),
            live("div", || vec![trophies::view(&state::progress())]),
            live("div", || vec![cards::view(&state::progress())]),
        ])
}

fn identity() -> El {
    let portrait = live("div.nameplate", || {
        let name = players_text(state::progress().name(words::language()));
        vec![
            art::scene(Dish::Burger),
            art::player(),
            el("h2").child(name),
        ]
    });
    el("section.panel").children([portrait, name::field()])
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
        |index| state::change(|progress: &mut Progress| progress.avatar = index as u8),
    ))
}

fn totals() -> Vec<El> {
    let progress = state::progress();
    let totals = &progress.totals;
    let accuracy = totals.accuracy_pct();
    let time = match totals.seconds / 60 {
        minutes @ ..120 => format!("{minutes} min"),
        minutes => words::tenths(minutes / 6) + " h",
    };
    let figures = [
        (progress.all_stars().to_string(), STARS),
        (progress.crowns().to_string(), CROWNS),
        (totals.rounds.to_string(), ROUNDS),
        (totals.orders.to_string(), ORDERS),
        (totals.coins.0.to_string(), EARNED),
        (
            accuracy.map_or("–".into(), |own| format!("{own}%")),
            ACCURACY,
        ),
        (format!("×{}", totals.best_combo), COMBO),
        (time, TIME),
    ];
    let figures = figures.iter();
    Vec::from_iter(figures.map(|(value, name)| figure(el("b").text(value), name.t())))
}

/// What the player has earned since `before`, as items for the results.
pub fn news(before: &Progress) -> Vec<El> {
    let (now, mut lines) = (state::progress(), Vec::new());
    for trophy in &TROPHIES {
        if trophy.is_won(&now) && !trophy.is_won(before) {
            lines.push(hint("trophy", &NEW_TROPHY.fill(&[&trophy.name.t()])));
        }
    }
    for (index, guest) in crate::kitchen::guests::REGULARS.iter().enumerate() {
        if loyalty::is_full(&now, index) && !loyalty::is_full(before, index) {
            lines.push(hint("medal", &NEW_CARD.fill(&[&guest.name])));
        }
    }
    if !lines.is_empty() {
        browser::after(FANFARE_AFTER_MS, || {
            if Route::in_address() == Route::Results {
                sound::play(Cue::Trophy);
            }
        });
    }
    lines
}
