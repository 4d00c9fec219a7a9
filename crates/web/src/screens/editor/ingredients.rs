//! The panel for choosing a level's dish and the ingredients of its grid.

use super::faults;
use super::open_draft::OpenLevel;
use crate::ui::words::Say;
use crate::ui::{
    El, Watched, derived, el, fields, icon, live, notice, panel, screen_reader_text, watch,
};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_rules::content::level::MAX_TILES;
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_texts::editor_pantry::*;

pub fn view(open_level: &OpenLevel) -> El {
    let dish_index = derived({
        let open_level = open_level.clone();
        move || open_level.level().dish as usize
    });
    let foods = derived({
        let open_level = open_level.clone();
        move || open_level.level().ingredients
    });
    // The foods are offered in one tab for each dish. Changing the dish selects its tab.
    let selected_tab = Watched::new(0);
    watch({
        let dish_index = dish_index.clone();
        let selected_tab = selected_tab.clone();
        move || selected_tab.set(dish_index.get())
    });

    let dish_labels = Dish::ALL.map(|dish| {
        let picture = art::dish(dish, dish.foods().take(3), "classic");
        el("span").children([
            el("span.thumb").child(picture),
            el("span").text(dish.name()),
        ])
    });
    let dishes = fields::choice(DISH.t(), dish_labels.into(), move || dish_index.get(), {
        let open_level = open_level.clone();
        move |index| open_level.edit(&|level| level.set_dish(Dish::ALL[index]))
    });
    let tab_labels = Dish::ALL.map(|dish| {
        el("span")
            .children(dish.foods().next().map(art::tile))
            .child(screen_reader_text(&SHELF_OF.fill(&[&dish.name()])))
    });
    let tabs = fields::choice(
        SHELF.t(),
        tab_labels.into(),
        {
            let selected_tab = selected_tab.clone();
            move || selected_tab.get()
        },
        {
            let selected_tab = selected_tab.clone();
            move |index| selected_tab.set(index)
        },
    );

    let on_grid = foods.clone();
    let tiles = live("div.food-buttons", {
        let open_level = open_level.clone();
        move || {
            let tile = |food: &'static Food| {
                let on_grid = on_grid.clone();
                food_button(food, "check")
                    .flag("data-no-double-tap", true)
                    .bind(move |element| {
                        element.set_bool("aria-pressed", on_grid.get().contains(&food))
                    })
                    .click(toggle_handler(&open_level, food))
            };
            Dish::ALL[selected_tab.get()].foods().map(tile).collect()
        }
    });
    let grid = live("div.stack", {
        let open_level = open_level.clone();
        move || {
            let foods = foods.get();
            let tile = |&food: &&'static Food| {
                remove_button(food, &TAKE_OFF.fill(&[&food.name()]))
                    .click(toggle_handler(&open_level, food))
            };
            vec![
                el("small").text(&ON_GRID.fill(&[&foods.len(), &MAX_TILES])),
                el("div.chosen-foods").children(foods.iter().map(tile)),
            ]
        }
    });
    panel("shop", TITLE.t()).children([
        dishes.class("dishes"),
        tabs.class("shelves"),
        tiles,
        grid,
        faults::list_for_field(&open_level.faults, "ingredients", TITLE.t()),
    ])
}

fn toggle_handler(open_level: &OpenLevel, food: &'static Food) -> impl Fn() + 'static {
    open_level.edit_handler(move |level| {
        let had_timing_twist = level.twists.timing.is_some();
        if !level.toggle(food) {
            notice::toast(FULL.t());
        } else if had_timing_twist && level.twists.timing.is_none() {
            notice::toast(&NOT_COOKING.fill(&[&food.name()]));
        }
    })
}

/// Draws a button with a food's tile and name, and an icon on its corner.
pub fn food_button(food: &Food, glyph: &str) -> El {
    let name = el("span").text(food.name());
    el("button.food-button").children([art::tile(food), name, icon(glyph)])
}

/// Draws a small tile that is pressed to remove a food.
pub fn remove_button(food: &Food, label: &str) -> El {
    let tile = el("button.food-button").label(label).attr("title", label);
    tile.children([art::tile(food), icon("close")])
}
