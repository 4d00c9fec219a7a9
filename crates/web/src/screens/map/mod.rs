//! A pack's map, which shows its levels along a winding road.

mod card;
mod guest_stops;

use crate::state::{self, Navigate, OnlinePart};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, dialog, el, error_message, icon, link, live, notice, screen_reader_text,
    stars, svg, watch,
};
use crate::widgets::art;
use crate::widgets::frame::{self, screen, title};
use crate::widgets::menu::packs::{catalog, postcard};
use crate::widgets::menu::{next_up, online};
use crate::widgets::names::{self, Named};
use chefdash_app::play::NextUp;
use chefdash_app::route::Route;
use chefdash_career::badges::Badge;
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::modes::guest_stops::GUEST_STOPS;
use chefdash_rules::modes::journey::{CHAPTERS, Chapter, LEVELS_IN_CHAPTER};
use chefdash_rules::modes::tour::{self, Restaurant};
use chefdash_rules::modes::{Mode, PackId, Stage, campaign};
use chefdash_texts::common::{LOADING, TRY_AGAIN};
use chefdash_texts::map::*;
use std::fmt::Write;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// The width of the maps' art. The art is drawn to match this and the constants below, which place
/// the levels.
const WIDTH: u32 = 1600;
const LEVEL_SPACING: u32 = 120;
/// The space below the first level. `HEAD` is the extra space above the last level.
const FOOT: u32 = 180;
const HEAD: u32 = 140;

/// Scrolls the next level back into view when the window's width changes, as it does when a phone
/// is turned. Changes of height are ignored, because a phone's height changes as it scrolls.
fn keep_in_view(next: El) {
    let width = || crate::platform::window().inner_width().ok();
    let known = std::cell::Cell::new(width());
    crate::platform::on_window("resize", move |_| {
        if known.replace(width()) != width() {
            next.reveal();
        }
    });
}

/// Returns the x and y of the level at `index`, on a map of `count` levels. The road starts at the
/// bottom, and winds upwards along a sine wave.
fn position(index: usize, count: usize) -> (u32, u32) {
    let x = f64::from(WIDTH / 2) + 90.0 * js_sys::Math::sin(1.05 * index as f64);
    (x as u32, HEAD + LEVEL_SPACING * (count - index) as u32)
}

pub fn view(pack_id: &str) -> El {
    let back = match Mode::of(pack_id) {
        Mode::Campaign => None,
        Mode::Tour => Some(Route::Tour),
        _ => Some(Route::Packs),
    };
    let root = screen("map", title(&Route::map(pack_id)), back).class("map");
    let gallery =
        (Mode::of(pack_id) == Mode::Custom).then(|| online::slot(OnlinePart::Pack(pack_id.into())));
    if let Some(bar) = root.find(".bar") {
        bar.class("floating").children(gallery);
    }

    // This is `None` while the pack loads, and then holds the pack or the text of an error.
    let loaded = Watched::new(None);
    let id = pack_id.to_owned();
    let load = {
        let loaded = loaded.clone();
        move || {
            let id = id.clone();
            spawn_local({
                let loaded = loaded.clone();
                async move { loaded.set(Some(catalog::pack(&id).await)) }
            });
        }
    };
    load();

    let (id, screen_root) = (pack_id.to_owned(), root.clone());
    let arrived = Rc::new(std::cell::Cell::new(false));
    let body = live("div.world", {
        let loaded = loaded.clone();
        move || match loaded.get() {
            None => vec![el("p.waiting").text(LOADING.t())],
            Some(Err(cause)) => {
                let retry = button("retry", TRY_AGAIN.t()).click(load.clone());
                vec![el("div.waiting.stack").children([error_message(cause), retry])]
            }
            Some(Ok(pack)) => {
                name_screen(&screen_root, &id, &pack);
                let trail = trail(&id, &pack);
                if let Some(next) = trail.find("[data-next]").filter(|_| !arrived.replace(true)) {
                    keep_in_view(next.clone());
                    spawn_local(async move {
                        frame::measure_notices();
                        next.focus();
                        next.reveal();
                    });
                }
                vec![trail]
            }
        }
    });
    watch(move || {
        if let (Some(Ok(_)), Route::Map { pack: id, card }) = (loaded.get(), Route::current()) {
            dialog::close_all();
            // The card opens after the map has taken the focus, so that closing the card gives the
            // focus back to the map.
            if let Some(level) = card {
                spawn_local(open_card(id, level));
            }
        }
    });
    root.child(body)
}

fn name_screen(root: &El, id: &str, pack: &Pack) {
    let Some(heading) = root.find("h1") else {
        return;
    };
    let earned = words::out_of(state::progress().stars_in(id), pack.levels.len() * 3);
    let count = el("small").child(icon("star")).text(&earned);
    heading.replace([el("bdi").text(names::pack(id, pack)), count]);
}

/// Opens a level's card. If there is no such level, it opens the first level's.
async fn open_card(id: String, level: u32) {
    let requested_route = Route::card(&id, level);
    // A guest stop's pack is not the one that the map shows, so it may have to be downloaded.
    let pack = match catalog::pack(&id).await {
        Ok(pack) => pack,
        Err(cause) => {
            notice::toast(cause);
            return Route::map(&id).redirect();
        }
    };
    let Some(level) = pack.level(level).or(pack.levels.first()) else {
        return;
    };
    if !state::progress().is_open(&id, level.id) {
        explain_lock(&id, level.id);
        return Route::map(&id).redirect();
    }
    art::need_level(level).await;
    if Route::current() == requested_route {
        // The card may have been asked for twice while its art was downloading.
        dialog::close_all();
        card::open(Stage::new(&*id, level.clone()));
    }
}

fn explain_lock(pack: &str, level: u32) {
    let restaurant = Restaurant::find(pack).filter(|_| level == 1);
    notice::toast(&match restaurant.map(Restaurant::previous) {
        Some(Some(before)) => postcard::needs_boss(before),
        Some(None) => NEEDS_STARS.fill(&[&tour::OPENS_AT_STARS]),
        None => NEEDS_STAR.t().into(),
    });
}

fn trail(id: &str, pack: &Pack) -> El {
    let (progress, count) = (state::progress(), pack.levels.len());
    let ids: Vec<u32> = pack.levels.iter().map(|level| level.id).collect();
    let next_guest_stop = match next_up::current() {
        NextUp::Level(PackId::GuestStops, level) if id == campaign::ID => Some(level),
        _ => None,
    };
    let next = Some(progress.next_level(id, &ids)).filter(|_| next_guest_stop.is_none());
    let stops = GUEST_STOPS.iter().filter(|_| id == campaign::ID);
    let height = HEAD + FOOT + LEVEL_SPACING * count as u32;
    let dish = pack
        .levels
        .first()
        .map(|level| level.dish)
        .unwrap_or_default();
    let backdrop = match Mode::of(id) {
        Mode::Custom => art::scene(dish),
        _ => art::picture("img.landscape", &format!("maps/{}", dish.id())),
    };
    let reached = ids
        .iter()
        .take_while(|&&level| progress.is_open(id, level))
        .count();
    let lane = |class: &str, levels| svg("path").class(class).attr("d", &road(levels, count));
    let roads = svg("svg.road")
        .decor()
        .attr("viewBox", &format!("0 0 {WIDTH} {height}"));
    let roads = roads
        .children(stops.clone().map(|stop| guest_stops::path(stop, count)))
        .children([
            lane("kerb", count),
            lane("tarmac", count),
            lane("dashes", count),
            lane("travelled", reached),
        ]);
    let nodes = pack.levels.iter().enumerate().flat_map(|(index, level)| {
        let (x, y) = position(index, count);
        let item = el("li").var("--x", &x).var("--y", &y);
        let stop = stops.clone().find(|stop| stop.after == level.id);
        let stop =
            stop.map(|stop| guest_stops::item(stop, count, next_guest_stop == Some(stop.level)));
        [item.child(node(id, level, Some(level.id) == next))]
            .into_iter()
            .chain(stop)
    });
    let onward = match Restaurant::find(id) {
        Some(restaurant) => restaurant
            .next()
            .map(|next| link(&Route::map(next.id), "globe", next.name())),
        None => (Mode::of(id) == Mode::Campaign)
            .then(|| link(&Route::Tour, "globe", title(&Route::Tour))),
    };
    let trail = el("div.trail").var("--height", &height).children([
        backdrop,
        roads,
        el("ol").children(nodes),
    ]);
    let chapters = CHAPTERS.iter().zip(0..).filter(|_| id == campaign::ID);
    let trail = trail.children(chapters.map(|(chapter, number)| signpost(chapter, number, count)));
    trail.children(onward.map(|link| link.class("small").class("onward")))
}

/// Draws a chapter's host and name, across the road from its first level. `number` counts from 0.
fn signpost(chapter: &Chapter, number: u32, count: usize) -> El {
    let (x, y) = position((number * LEVELS_IN_CHAPTER) as usize, count);
    let words = el("p").children([
        el("small").text(&CHAPTER.fill(&[&(number + 1)])),
        el("b").text(names::find(chefdash_texts::chapter::BY_ID, chapter.room)),
    ]);
    el("div.signpost")
        .attr("data-chapter", chapter.room)
        .var(
            "--x",
            &if x > WIDTH / 2 {
                WIDTH / 2 - 95
            } else {
                WIDTH / 2 + 105
            },
        )
        .var("--y", &y)
        .children([art::guest(chapter.host, "cheer"), words])
}

/// Returns the SVG path of the road through the first `levels` of a map's `count` levels.
fn road(levels: usize, count: usize) -> String {
    let (mut x, mut y) = position(0, count);
    let mut path = format!("M{x} {}V{y}", y + FOOT + LEVEL_SPACING);
    for index in 1..levels {
        let (next_x, next_y) = position(index, count);
        let middle = y - LEVEL_SPACING / 2;
        let _ = write!(path, "C{x} {middle} {next_x} {middle} {next_x} {next_y}");
        (x, y) = (next_x, next_y);
    }
    path
}

fn node(pack: &str, level: &Level, is_next: bool) -> El {
    let (progress, id) = (state::progress(), level.id);
    let crowned = progress.record(pack, id).is_some_and(|record| record.crown);
    let goal_met = pack == campaign::ID && progress.has(Badge::SideGoal(id));
    let disc = el("b.disc")
        .text(&format!("{} ", words::number(id)))
        .children(crowned.then(|| icon("crown")))
        .children(goal_met.then(|| icon("flag").class("pennant")));
    let sign = el("span.sign")
        .child(el("bdi").text(&names::level(Mode::of(pack), level)))
        .children(names::subtitle(Mode::of(pack), level).map(|words| el("b").text(words)));
    card_opener(pack, id, [disc, sign], is_next)
        .num("data-level", id)
        .flag("data-boss", level.twists.has_boss())
        .children(crowned.then(|| screen_reader_text(CROWNED.t())))
        .children(goal_met.then(|| screen_reader_text(chefdash_texts::goals::MET.t())))
}

/// Draws the button that opens a level's card, from its disc and its sign.
fn card_opener(pack: &str, id: u32, disc_and_sign: [El; 2], is_next: bool) -> El {
    let (progress, pack) = (state::progress(), pack.to_owned());
    let (open, earned) = (progress.is_open(&pack, id), progress.stars(&pack, id));
    let standing = if open {
        stars(earned)
    } else {
        el("span.padlock").children([icon("lock"), screen_reader_text(LOCKED.t())])
    };
    let node = el("button.node")
        .num("data-stars", earned.into())
        .flag("data-next", is_next)
        .children(disc_and_sign)
        .child(standing)
        .children((is_next && open).then(|| el("span.you").child(art::player())));
    node.set_bool("aria-disabled", !open);
    if !open {
        node.set("tabindex", "-1");
    }
    node.click(move || {
        if open {
            Route::card(&pack, id).visit()
        } else {
            explain_lock(&pack, id)
        }
    })
}
