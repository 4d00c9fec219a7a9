//! The panel for choosing a level's dish and the ingredients of its grid.

use super::faults;
use super::open_draft::OpenLevel;
use crate::ui::words::Say;
use crate::ui::{El, Watched, derived, el, fields, icon, live, notice, panel, unseen, watch};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_rules::content::level::MAX_TILES;
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_texts::editor_pantry::*;

pub fn view(open_level: &OpenLevel) -> El {
    let dish = derived({
        let open_level = open_level.clone();
        move || open_level.level().dish as usize
    });
    let foods = derived({
        let open_level = open_level.clone();
        move || open_level.level().ingredients
    });
    let shelf = Watched::new(0);
    watch({
        let dish = dish.clone();
        let shelf = shelf.clone();
        move || shelf.set(dish.get())
    });

    let dishes = Dish::ALL.map(|dish| {
        let picture = art::dish(dish, dish.foods().take(3), "classic");
        el("span").children([
            el("span.thumb").child(picture),
            el("span").text(dish.name()),
        ])
    });
    let dishes = fields::choice(DISH.t(), dishes.into(), move || dish.get(), {
        let open_level = open_level.clone();
        move |index| open_level.edit(None, &|level| level.set_dish(Dish::ALL[index]))
    });
    let tabs = Dish::ALL.map(|dish| {
        el("span")
            .children(dish.foods().next().map(art::tile))
            .child(unseen(&SHELF_OF.fill(&[&dish.name()])))
    });
    let tabs = fields::choice(
        SHELF.t(),
        tabs.into(),
        {
            let shelf = shelf.clone();
            move || shelf.get()
        },
        {
            let shelf = shelf.clone();
            move |index| shelf.set(index)
        },
    );

    let on_grid = foods.clone();
    let tiles = live("div.morsels", {
        let open_level = open_level.clone();
        move || {
            let tile = |food: &'static Food| {
                let on_grid = on_grid.clone();
                food_button(food, "check")
                    .flag("data-once", true)
                    .bind(move |element| {
                        element.set_bool("aria-pressed", on_grid.get().contains(&food))
                    })
                    .click(toggles(&open_level, food))
            };
            Dish::ALL[shelf.get()].foods().map(tile).collect()
        }
    });
    let grid = live("div.stack", {
        let open_level = open_level.clone();
        move || {
            let foods = foods.get();
            let tile = |&food: &&'static Food| {
                remove_button(food, &TAKE_OFF.fill(&[&food.name()]))
                    .click(toggles(&open_level, food))
            };
            vec![
                el("small").text(&ON_GRID.fill(&[&foods.len(), &MAX_TILES])),
                el("div.crumbs").children(foods.iter().map(tile)),
            ]
        }
    });
    panel("shop", TITLE.t()).children([
        dishes.class("dishes"),
        tabs.class("shelves"),
        tiles,
        grid,
        faults::at(&open_level.faults, "ingredients", TITLE.t()),
    ])
}

fn toggles(open_level: &OpenLevel, food: &'static Food) -> impl Fn() + 'static {
    open_level.edits(move |level| {
        let cooked = level.twists.timing.is_some();
        if !level.toggle(food) {
            notice::toast(FULL.t());
        } else if cooked && level.twists.timing.is_none() {
            notice::toast(&NOT_COOKING.fill(&[&food.name()]));
        }
    })
}

/// Draws a button with a food's tile and name, and an icon on its corner.
pub fn food_button(food: &Food, glyph: &str) -> El {
    let name = el("span").text(food.name());
    el("button.morsel").children([art::tile(food), name, icon(glyph)])
}

/// Draws a small tile that is pressed to remove a food.
pub fn remove_button(food: &Food, label: &str) -> El {
    let tile = el("button.morsel").label(label).attr("title", label);
    tile.children([art::tile(food), icon("close")])
}
