//! Draws the game's art, from the sprite sheets and from pictures that are separate files.

use crate::ui::{El, el, page, svg, symbol};
use crate::{platform, state};
use chefdash_career::wardrobe::Slot;
use chefdash_rules::content::level::{Level, MAX_TILES};
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_rules::modes::journey::Chapter;
use chefdash_rules::round::Round;
use chefdash_rules::twists::Twists;

/// The [`rise`] of a layer whose symbol is not on the page, or has no `data-rise`.
const DEFAULT_RISE: u32 = 20;

pub fn tile(food: &Food) -> El {
    symbol("svg.food", &format!("tile-{}", food.id))
}

/// Draws a customer. `mood` is `wait`, `cheer` or `wince`.
pub fn guest(id: &str, mood: &str) -> El {
    symbol("svg.portrait", &format!("guest-{id}-{mood}"))
}

/// Draws a chef in an outfit, such as `classic` or `pirate`.
pub fn chef(avatar: u8, outfit: &str) -> El {
    let outfit = svg("use").attr("href", &format!("#outfit-{outfit}"));
    symbol(
        "svg.chef",
        &format!("avatar-{}", avatar % chefdash_career::progress::AVATARS),
    )
    .child(outfit)
}

/// Draws the player's chef in the outfit that they wear.
pub fn player() -> El {
    chef(state::progress().avatar, &worn("outfit", "classic"))
}

/// Returns the look that the player uses in a slot of the wardrobe (`theme`, `plate`, `outfit` or
/// `sound`), or else `default`.
pub fn worn(slot: &str, default: &str) -> String {
    let progress = state::progress();
    let slot = Slot::ALL.into_iter().find(|known| known.id() == slot);
    let item = slot.and_then(|slot| progress.worn(slot));
    item.map_or(default, |item| item.look()).into()
}

/// Draws a decorative picture from the `art` folder.
pub fn picture(spec: &str, name: &str) -> El {
    el(spec)
        .attr("alt", "")
        .attr("draggable", "false")
        .attr("src", &page::asset(&format!("art/{name}.svg")))
}

/// Draws the room that a dish is served in.
pub fn scene(dish: Dish) -> El {
    let name = if dish == Dish::Burger {
        worn("theme", "diner")
    } else {
        dish.id().into()
    };
    picture("img.scene", &format!("scenes/{name}"))
}

/// Draws the room that a round is played in. In the campaign it is the chapter's room, unless the
/// player uses a theme.
pub fn round_scene(round: &Round) -> El {
    match Chapter::of(round.stage()) {
        Some(chapter) => picture(
            "img.scene",
            &format!("scenes/{}", worn("theme", chapter.room)),
        ),
        None => scene(round.level().dish),
    }
}

/// Returns how far a layer lifts the one above it, in the units of its 200 by 120 box.
pub fn rise(symbol: &str) -> u32 {
    let symbol = platform::document().get_element_by_id(symbol).map(El);
    symbol
        .and_then(|symbol| symbol.get("data-rise")?.parse().ok())
        .unwrap_or(DEFAULT_RISE)
}

/// Draws a layer of a dish, `height` units above the plate.
pub fn layer(symbol_id: &str, height: u32) -> El {
    el("span.layer")
        .var("--y", &height)
        .child(symbol("svg", symbol_id))
}

/// Draws a finished dish on a plate. Its size follows the CSS length `--u`, which is one unit of
/// the drawings.
pub fn dish<'a>(dish: Dish, foods: impl IntoIterator<Item = &'a Food>, plate: &str) -> El {
    let mut height = 0;
    let ids = foods.into_iter().map(|food| format!("layer-{}", food.id));
    let layers = ids.chain([format!("top-{}", dish.id())]).map(|id| {
        let placed = layer(&id, height);
        height += rise(&id);
        placed
    });
    let plate = symbol("svg.plate", &format!("plate-{plate}"));
    el("div.dish")
        .child(plate)
        .children(layers)
        .var("--tall", &height)
}

/// Puts a sprite sheet on the page, unless it is there already. Returns false if it could not be
/// downloaded.
pub async fn need_sheet(name: &str) -> bool {
    let Some(sheets) = page::body().find("#sheets") else {
        return false;
    };
    // The burger's sheet comes with the first download.
    let loaded =
        || name == Dish::Burger.id() || sheets.find(&format!("[data-sheet={name}]")).is_some();
    if !loaded() {
        let markup = platform::fetch(&format!("art/{name}.svg")).await;
        if let Some(markup) = markup.filter(|markup| markup.starts_with("<svg") && !loaded()) {
            let sheet = el("div").attr("data-sheet", name);
            sheet.0.set_inner_html(&markup);
            sheets.append(&sheet);
        }
    }
    loaded()
}

/// Loads the sprite sheets that a level needs. Returns false if one could not be downloaded.
pub async fn need_level(level: &Level) -> bool {
    for dish in Dish::ALL {
        let used = dish == level.dish || level.ingredients.iter().any(|food| food.dish == dish);
        if used && !need_sheet(dish.id()).await {
            return false;
        }
    }
    // Only the Food Truck's level has more ingredients than fit on the grid.
    let is_truck = level.ingredients.len() > MAX_TILES;
    let has_twists = is_truck || level.twists != Twists::default();
    (!has_twists || need_sheet("attacks").await) && (!is_truck || need_sheet("gadgets").await)
}
