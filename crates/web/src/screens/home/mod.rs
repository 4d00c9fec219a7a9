//! The home screen: the diner, Play, and the ways to the other modes.

use super::{assists, title};
use crate::art::{self, icon};
use crate::kitchen::{self, Booking};
use crate::route::Route;
use crate::ui::{El, button, el, go, icon_button, unseen, wallet};
use crate::words::{self, Say};
use crate::{browser, state};
use chefdash_rules::pantry::Dish;
use chefdash_rules::save::Settings;
use chefdash_rules::{campaign, tour};

phrases! {
    MUTE = "Mute", "Silenciar";
    MODES = "More ways to play", "Más formas de jugar";
    LEVEL = "Level {0}", "Nivel {0}";
    DAILY_OPEN = "New today", "Nuevo hoy";
    DAILY_DONE = "Done for today", "Hecho por hoy";
    STREAK = "{0}-day streak", "Racha de {0} días";
    RUSH = "Endless, with perks", "Sin fin, con ventajas";
    TOUR_OPEN = "Five restaurants", "Cinco restaurantes";
    TOUR_LOCKED = "Opens at {0} stars", "Se abre con {0} estrellas";
    PACKS = "Make and share", "Crea y comparte";
}

/// A new player goes straight to level 1; anyone else to the map.
pub fn play() {
    let progress = state::progress();
    match progress.is_new() {
        true => kitchen::start(Booking::own(campaign::stage(1), progress.usual_upgrades())),
        false => Route::map(campaign::ID).visit(),
    }
}

pub fn mute_button() -> El {
    icon_button("sound", MUTE.t())
        .bind(|own| {
            let muted = state::settings().muted;
            own.set_bool("aria-pressed", muted);
            own.replace([icon(if muted { "mute" } else { "sound" })]);
        })
        .click(|| state::change(|settings: &mut Settings| settings.muted = !settings.muted))
}

pub fn view() -> El {
    let progress = state::progress();
    let bar =
        el("header.bar").children([wallet(), el("span.gap"), assists::opener(), mute_button()]);
    let logo = el("h1").children([art::picture("img.logo", "logo"), unseen("ChefDash")]);
    let foods = Dish::Burger.foods().take(6);
    let diners = el("div.diners").decor().children([
        art::guest("duke", "wait"),
        art::guest("rosa", "cheer"),
        art::dish(Dish::Burger, foods, &art::worn("plate", "classic")),
        art::guest("mika", "cheer"),
        art::guest("biscuit", "wait"),
    ]);
    let hero = el("div.hero").children([art::scene(Dish::Burger), bar, logo, diners]);

    let ids: Vec<u32> = (1..=campaign::LEVELS).collect();
    let next = (!progress.is_new())
        .then(|| el("small").text(&LEVEL.fill(&[&progress.next_level(campaign::ID, &ids)])));
    let start = button("play", words::PLAY.t())
        .class("primary")
        .class("big")
        .children(next);
    let start = start
        .attr("data-action", "start")
        .flag("data-first", true)
        .click(play);
    el("main.home")
        .attr("data-screen", "home")
        .children([hero, el("div.menu").children([start, modes()])])
}

fn modes() -> El {
    let (progress, today) = (state::progress(), browser::today());
    let daily = match progress.calendar.streak(today) {
        streak @ 2.. => STREAK.fill(&[&streak]),
        _ if progress.calendar.first_try(today).is_some() => DAILY_DONE.t().into(),
        _ => DAILY_OPEN.t().into(),
    };
    let tour_open = progress.is_open(tour::RESTAURANTS[0].id, 1);
    let tour = if tour_open { TOUR_OPEN } else { TOUR_LOCKED }.fill(&[&tour::OPENS_AT_STARS]);
    let modes = [
        (Route::Daily, "calendar", daily),
        (Route::Rush, "bolt", RUSH.t().into()),
        (Route::Tour, if tour_open { "globe" } else { "lock" }, tour),
        (Route::Packs, "pencil", PACKS.t().into()),
    ];
    el("nav.modes")
        .label(MODES.t())
        .children(modes.map(|(route, glyph, note)| {
            go("a.mode", &route).children([
                icon(glyph),
                el("b").text(title(&route)),
                el("small").text(&note),
            ])
        }))
}
