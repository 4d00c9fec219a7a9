//! The home screen, with the diner, the Play button, and links to the other modes.

use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, go, icon, link, live, screen_reader_text};
use crate::widgets::frame::{title, wallet};
use crate::widgets::{art, assists, comfort, launch, today};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, tour};
use chefdash_texts::home::*;

/// Starts level 1 for a new player. It stands in for the real Play until the menus have arrived, and
/// so opens the map for anyone else.
pub fn play() {
    let progress = state::progress();
    if progress.is_new() {
        launch::start(RoundRequest::counted(
            campaign::stage(1),
            progress.usual_upgrades(),
        ))
    } else {
        Route::map(campaign::ID).visit()
    }
}

pub fn first_play_button() -> El {
    main_button(button("play", words::PLAY.t()).click(play))
}

/// Makes a button the screen's big Play button.
pub fn main_button(button: El) -> El {
    button
        .class("primary")
        .class("big")
        .attr("data-action", "start")
        .flag("data-first", true)
}

pub fn view(play_button: El, chef_switcher: Option<El>) -> El {
    let bar = el("header.bar").children(chef_switcher).children([
        wallet(),
        el("span.gap"),
        assists::opener(assists::PLAYER),
        comfort::mute_button(),
    ]);
    let logo = el("h1").children([
        art::picture("img.logo", "logo"),
        screen_reader_text("ChefDash"),
    ]);
    let foods = Dish::Burger.foods().take(6);
    let diners = el("div.diners").decor().children([
        art::guest("duke", "wait"),
        art::guest("rosa", "cheer"),
        art::dish(Dish::Burger, foods, &art::worn("plate", "classic")),
        if art::worn("outfit", "").is_empty() {
            art::guest("mika", "cheer")
        } else {
            art::player().class("portrait")
        },
        art::guest("biscuit", "wait"),
    ]);
    let hero =
        el("div.hero").children([art::scene(Dish::Burger), bar, logo, diners, online_links()]);

    let today = today::follow();
    let modes = live("nav.modes", move || modes(today.get())).label(MODES.t());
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

fn modes(today: Day) -> Vec<El> {
    let progress = state::progress();
    let (daily_glyph, standing) = match progress.calendar.first_try(today) {
        Some(_) if state::try_under_way() == Some(today) => ("pause", DAILY_PAUSED),
        Some(_) => ("check", DAILY_DONE),
        None => ("calendar", DAILY_OPEN),
    };
    let daily = match today::streak(today) {
        streak @ 2.. => format!("{} · {}", standing.t(), STREAK.fill(&[&streak])),
        _ => standing.t().into(),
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
        go("a.mode", &route).children([
            icon(glyph),
            el("b").text(title(&route)),
            el("small").text(&note),
        ])
    }))
}
