//! The World Tour's hub: a postcard from each restaurant.

pub mod postcard;

use crate::art::{self, icon};
use crate::kitchen::guests;
use crate::route::Route;
use crate::ui::{El, el, hint, live, meter, screen};
use crate::words::Say;
use crate::{browser, catalog, state};
use chefdash_rules::campaign;
use chefdash_rules::text::Phrase;
use chefdash_rules::tour::{LEVELS, OPENS_AT_STARS, RESTAURANTS, Restaurant};
use wasm_bindgen_futures::spawn_local;

phrases! {
    REQUESTS = "Hold this, double that: read the note.", "Sin esto, doble de aquello: lee la nota.";
    SPOILED = "One tile has gone off. Leave it be.", "Una ficha está podrida. Ni la toques.";
    VIP = "VIPs pay triple, but will not wait.", "Los VIP pagan el triple, pero no esperan.";
    TIMING = "Tap it when it is cooked just right.", "Tócalo cuando esté en su punto.";
    MEMORY = "The ticket fades: cook from memory.", "El pedido se borra: cocina de memoria.";
    NEEDS_STARS = "Opens at {0} campaign stars. You have {1}.", "Se abre con {0} estrellas de la campaña. Tienes {1}.";
    NEEDS_BOSS = "Opens when you beat {0}, at {1}.", "Se abre al vencer a {0}, en {1}.";
}

/// In the order of [`RESTAURANTS`], with the icons of the level cards.
const TWISTS: [(&str, Phrase); 5] = [
    ("pencil", REQUESTS),
    ("warning", SPOILED),
    ("bolt", VIP),
    ("clock", TIMING),
    ("eye", MEMORY),
];

pub fn view() -> El {
    let cards = live("ol.postcards", || {
        RESTAURANTS.iter().zip(TWISTS).map(card).collect()
    });
    screen("tour", super::title(&Route::Tour), Some(Route::Home)).child(cards)
}

fn card((restaurant, (glyph, twist)): (&'static Restaurant, (&str, Phrase))) -> El {
    let (id, dish) = (restaurant.id, restaurant.dish);
    let (front, last_line) = if state::progress().is_open(id, 1) {
        let front = postcard::front(dish);
        spawn_local(open_up(restaurant, front.clone()));
        (front, postcard::tally(id, LEVELS))
    } else {
        shuttered(restaurant)
    };
    let route = front.is(":not(.shutter)").then(|| Route::map(id));
    let card = postcard::card(route, front, restaurant.name.t());
    el("li")
        .attr("data-restaurant", dish.id())
        .child(card.children([hint(glyph, twist.t()), last_line]))
}

/// Downloads all that a restaurant needs, so that it can be played offline from now on.
async fn open_up(restaurant: &Restaurant, front: El) {
    if let Ok(pack) = catalog::pack(restaurant.id).await {
        postcard::lay(&front, &pack.levels[0], guests::boss(restaurant.dish).id).await;
    }
    browser::fetch(&format!("art/maps/{}.svg", restaurant.dish.id())).await;
}

/// What opens the restaurant after `before`.
pub fn needs_boss(before: &Restaurant) -> String {
    NEEDS_BOSS.fill(&[&guests::boss(before.dish).name, &before.name.t()])
}

/// A closed restaurant is drawn with none of its own art.
fn shuttered(restaurant: &Restaurant) -> (El, El) {
    let needs = match restaurant.previous() {
        Some(before) => el("div").child(hint("lock", &needs_boss(before))),
        None => {
            let stars = state::progress().stars_in(campaign::ID);
            el("div.stack").children([
                hint("lock", &NEEDS_STARS.fill(&[&OPENS_AT_STARS, &stars])),
                meter(stars, OPENS_AT_STARS),
            ])
        }
    };
    let sign = el("b").child(icon("lock")).text(restaurant.dish.name().t());
    let hopeful = &guests::REGULARS[restaurant.dish as usize * 2];
    let front = el("div.front.shutter").children([sign, art::guest(hopeful.id, "wait")]);
    (front, needs)
}
