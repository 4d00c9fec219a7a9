//! The World Tour's screen, which shows a postcard for each restaurant.

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, icon, live, meter};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::levels::level;
use crate::widgets::menu::packs::{catalog, postcard};
use crate::widgets::names::{self, Named};
use crate::widgets::{art, guests};
use chefdash_app::route::Route;
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::tour::{LEVELS, OPENS_AT_STARS, RESTAURANTS, Restaurant};
use chefdash_texts::tour::*;
use wasm_bindgen_futures::spawn_local;

pub fn view() -> El {
    let cards = live("ol.postcards", || RESTAURANTS.iter().map(card).collect());
    screen("tour", title(&Route::Tour), Some(Route::Home)).child(cards)
}

fn card(restaurant: &'static Restaurant) -> El {
    let twist = names::find(BY_ID, restaurant.teaches);
    let glyph = level::twist_icon(restaurant.teaches);
    let (id, dish) = (restaurant.id, restaurant.dish);
    let (front, last_line) = if state::progress().is_open(id, 1) {
        let front = postcard::front(dish);
        spawn_local(add_guest_and_dish(restaurant, front.clone()));
        (front, postcard::tally(id, LEVELS))
    } else {
        locked_front(restaurant)
    };
    let route = front.is(":not(.shutter)").then(|| Route::map(id));
    let card = postcard::card(route, front, restaurant.name());
    el("li")
        .attr("data-restaurant", dish.id())
        .child(card.children([hint(glyph, twist), last_line]))
}

async fn add_guest_and_dish(restaurant: &Restaurant, front: El) {
    if let Ok(pack) = catalog::pack(restaurant.id).await {
        postcard::add_guest_and_dish(&front, &pack.levels[0], guests::boss(restaurant.dish).id)
            .await;
    }
}

/// Draws a locked restaurant, without needing any of its art.
fn locked_front(restaurant: &Restaurant) -> (El, El) {
    let needs = match restaurant.previous() {
        Some(before) => el("div").child(hint("lock", &postcard::needs_boss(before))),
        None => {
            let stars = state::progress().stars_in(campaign::ID);
            el("div.stack").children([
                hint("lock", &NEEDS_STARS.fill(&[&OPENS_AT_STARS, &stars])),
                meter(stars, OPENS_AT_STARS),
            ])
        }
    };
    let sign = el("b").child(icon("lock")).text(restaurant.dish.name());
    // The arithmetic only gives each restaurant a different regular to wait outside.
    let waiting_guest = guests::regular(restaurant.dish as usize * 2 % 11);
    let front = el("div.front.shutter").children([sign, art::guest(waiting_guest.id, "wait")]);
    (front, needs)
}
