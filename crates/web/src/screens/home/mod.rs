//! The home screen, with a picture of the restaurant, the Play button, and links to the other
//! modes.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, el, empty_link, icon, link, live, screen_reader_text};
use crate::widgets::frame::{title, wallet};
use crate::widgets::menu::{assists, chefs, next_up, today};
use crate::widgets::{art, comfort};
use chefdash_app::play::NextUp;
use chefdash_app::route::Route;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::tour;
use chefdash_texts::home::*;

/// Draws the Play button, which is redrawn when the save or the date changes.
fn play_button(today: Watched<Day>) -> El {
    live("div.play-button", move || {
        let next = NextUp::of(&state::saved(), today.get());
        let button = next_up::button_to(&next, "play", words::PLAY.t())
            .class("primary")
            .class("big")
            .attr("data-action", "start")
            .flag("data-first", true);
        vec![button]
    })
}

pub fn view() -> El {
    let bar = el("header.bar").children([
        chefs::switcher(),
        wallet(),
        el("span.gap"),
        assists::dialog_button(assists::PLAYER),
        comfort::mute_button(),
    ]);
    let logo = el("h1").children([
        art::picture("img.logo", "logo"),
        screen_reader_text("ChefDash"),
    ]);
    let foods = Dish::Burger.foods().take(6);
    let has_outfit = !art::worn("outfit", "").is_empty();
    let diners = el("div.diners").decor().children([
        art::guest("duke", "wait"),
        art::guest("rosa", "cheer"),
        art::dish(Dish::Burger, foods, &art::worn("plate", "classic")),
        if has_outfit {
            art::player().class("portrait")
        } else {
            art::guest("mika", "cheer")
        },
        art::guest("biscuit", "wait"),
    ]);
    let hero =
        el("div.hero").children([art::scene(Dish::Burger), bar, logo, diners, online_links()]);

    let today = today::follow();
    let play_button = play_button(today.clone());
    let modes = live("nav.modes", move || mode_links(today.get())).label(MODES.t());
    el("main.home")
        .attr("data-screen", "home")
        .children([hero, el("div.menu").children([play_button, modes])])
}

/// Draws the links to Online and to the form for a room's code, if there is a server. They lie over
/// the picture, so that Play does not move when they appear.
fn online_links() -> El {
    let (online, room) = (Route::Online(String::new()), Route::Room(String::new()));
    el("div.online-links")
        .children([
            link(&online, "trophy", title(&online)).class("small"),
            link(&room, "people", ROOM_CODE.t()).class("small"),
        ])
        .bind(|element| element.set_flag("hidden", state::network().server.get().is_none()))
}

fn mode_links(today: Day) -> Vec<El> {
    let progress = state::progress();
    let (daily_glyph, daily_status) = match progress.calendar.first_try(today) {
        Some(_) if state::daily_under_way() == Some(today) => ("pause", DAILY_PAUSED),
        Some(_) => ("check", DAILY_DONE),
        None => ("calendar", DAILY_OPEN),
    };
    let daily = match today::streak(today) {
        streak @ 2.. => format!("{} · {}", daily_status.t(), STREAK.fill(&[&streak])),
        _ => daily_status.t().into(),
    };
    let tour_open = progress.is_open(tour::RESTAURANTS[0].id, 1);
    let truck = if state::parked().is_some() {
        TRUCK_PARKED
    } else {
        TRUCK
    };
    // A new player sees only the modes that they can use.
    let modes = [
        Some((Route::Daily, daily_glyph, daily)),
        (!progress.is_new()).then(|| (Route::Truck(None), "truck", truck.t().into())),
        Some((Route::Rush, "bolt", RUSH.t().into())),
        Some((Route::Together, "people", TOGETHER.t().into())),
        tour_open.then(|| (Route::Tour, "globe", TOUR_OPEN.t().into())),
        Some((Route::Packs, "pencil", PACKS.t().into())),
    ];
    Vec::from_iter(modes.into_iter().flatten().map(|(route, glyph, note)| {
        empty_link("a.mode", &route).children([
            icon(glyph),
            el("b").text(title(&route)),
            el("small").text(&note),
        ])
    }))
}
