//! A postcard shows a restaurant or a player's pack, with its room, a guest and a dish.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, empty_link, icon, meter, players_text, screen_reader_text};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_app::route::Route;
use chefdash_rules::content::level::Level;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::tour::Restaurant;
use chefdash_texts::postcard::*;

/// Draws a postcard, which is a link if `route` is given.
pub fn card(route: Option<Route>, front: El, name: &str) -> El {
    route
        .map_or(el("div.postcard"), |route| {
            empty_link("a.postcard.paper", &route)
        })
        .children([front, el("h2").child(players_text(name))])
}

pub fn front(dish: Dish) -> El {
    el("div.front").child(art::scene(dish))
}

/// Adds a guest and the level's dish to a postcard's picture, once their art has loaded.
pub async fn add_guest_and_dish(front: &El, level: &Level, guest: &str) {
    if art::need_level(level).await {
        front.append(&art::guest(guest, "cheer"));
        plate(front, level);
    }
}

/// Puts the level's last recipe on the counter.
pub fn plate(front: &El, level: &Level) {
    if let Some(recipe) = level.recipes.last() {
        let foods = level
            .foods_of(&recipe.layers)
            .into_iter()
            .take(chefdash_formats::pack::MAX_LAYERS);
        front.append(&art::dish(level.dish, foods, "classic"));
    }
}

/// Draws the stars earned in a pack that has `levels` levels.
pub fn tally(pack: &str, levels: u32) -> El {
    let (earned, all) = (state::progress().stars_in(pack), levels * 3);
    el("div.star-tally").children([
        icon("star"),
        el("b").decor().text(&words::out_of(earned, all)),
        screen_reader_text(&TALLY.fill(&[&earned, &all])),
        meter(earned, all),
    ])
}

/// Says that the next restaurant opens when the boss of `before` is beaten.
pub fn needs_boss(before: &Restaurant) -> String {
    words::NEEDS_BOSS.fill(&[
        &crate::widgets::guests::boss(before.dish).name(),
        &before.name(),
    ])
}

/// Draws a pack's picture: its first level's room and dish, and a guest who is always the same for
/// that pack.
pub fn pack_front(pack: &chefdash_rules::content::level::Pack) -> El {
    let level = pack.levels[0].clone();
    let front = self::front(level.dish);
    let guest = pack.name.get("en").len();
    wasm_bindgen_futures::spawn_local({
        let front = front.clone();
        async move {
            self::add_guest_and_dish(&front, &level, crate::widgets::guests::regular(guest).id)
                .await
        }
    });
    front
}
