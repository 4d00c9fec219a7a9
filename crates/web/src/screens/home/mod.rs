//! The home screen, with the diner, the Play button, and links to the other modes.

use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, go, icon, live, screen_reader_text};
use crate::widgets::frame::{title, wallet};
use crate::widgets::{art, assists, comfort, launch, today, upgrades};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, tour};
use chefdash_texts::home::*;

/// Starts level 1 for a new player, and opens the map for anyone else.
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

pub fn view() -> El {
    let progress = state::progress();
    let bar = el("header.bar").children([
        wallet(),
        el("span.gap"),
        online_link(),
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
    let hero = el("div.hero").children([
        art::scene(Dish::Burger),
        bar,
        logo,
        diners,
        room_code_link(),
    ]);

    let ids: Vec<u32> = (1..=campaign::LEVELS).collect();
    let next = (!progress.is_new())
        .then(|| el("small").text(&LEVEL.fill(&[&progress.next_level(campaign::ID, &ids)])));
    let start = button("play", words::PLAY.t())
        .class("primary")
        .class("big")
        .children(next);
    // A new player's Play starts a round without a level card, so the button itself shows which
    // upgrades it spends.
    let spent = progress.is_new().then(|| progress.usual_upgrades());
    let from_stock = true;
    let start = start.children(spent.and_then(|upgrade| upgrades::on_button(upgrade, from_stock)));
    let today = today::follow();
    let modes = live("nav.modes", move || modes(today.get())).label(MODES.t());
    let start = start
        .attr("data-action", "start")
        .flag("data-first", true)
        .click(play);
    el("main.home")
        .attr("data-screen", "home")
        .children([hero, el("div.menu").children([start, modes])])
}

fn online_link() -> El {
    let route = Route::Online(String::new());
    let link = go("a.btn.round", &route)
        .label(title(&route))
        .child(icon("trophy"));
    only_with_server(link)
}

/// Draws the link to the form for a room's code. It lies over the picture, so that Play does not move
/// when the link appears.
fn room_code_link() -> El {
    let link = go("a.btn.small.enter-code", &Route::Room(String::new()));
    only_with_server(link.child(icon("people")).text(ROOM_CODE.t()))
}

fn only_with_server(link: El) -> El {
    link.bind(|element| element.set_flag("hidden", state::network().server.get().is_none()))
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
