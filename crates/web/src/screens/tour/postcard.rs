//! A postcard: a restaurant or a player's pack, with its room, a guest and a dish.

use crate::art::{self, icon};
use crate::route::Route;
use crate::state;
use crate::ui::{El, el, go, meter, players_text, unseen};
use crate::words::Say;
use chefdash_rules::level::Level;
use chefdash_rules::pantry::Dish;

phrases! {
    TALLY = "{0} of {1} stars", "{0} de {1} estrellas";
}

/// A link, if it leads somewhere.
pub fn card(route: Option<Route>, front: El, name: &str) -> El {
    route
        .map_or(el("div.postcard"), |route| go("a.postcard.paper", &route))
        .children([front, el("h2").child(players_text(name))])
}

pub fn front(dish: Dish) -> El {
    el("div.front").child(art::scene(dish))
}

/// Seats a guest in front of the level's dish, once their art has loaded.
pub async fn lay(front: &El, level: &Level, guest: &str) {
    if art::need_level(level).await {
        front.append(&art::guest(guest, "cheer"));
        plate(front, level);
    }
}

/// Puts the level's last recipe on the counter.
pub fn plate(front: &El, level: &Level) {
    if let Some(recipe) = level.recipes.last() {
        let foods = recipe.layers.iter().map(|&layer| level.food(layer));
        front.append(&art::dish(level.dish, foods, "classic"));
    }
}

/// The stars earned in a pack of so many levels.
pub fn tally(pack: &str, levels: u32) -> El {
    let (earned, all) = (state::progress().stars_in(pack), levels * 3);
    el("div.star-tally").children([
        icon("star"),
        el("b").decor().text(&format!("{earned}/{all}")),
        unseen(&TALLY.fill(&[&earned, &all])),
        meter(earned, all),
    ])
}
