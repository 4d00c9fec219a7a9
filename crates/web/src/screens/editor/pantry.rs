//! The panel for choosing a level's dish and the ingredients of its grid.

use super::desk::Bench;
use super::faults;
use crate::ui::words::Say;
use crate::ui::{El, Watched, derived, el, fields, icon, live, notice, panel, unseen, watch};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_rules::content::level::MAX_TILES;
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_texts::editor_pantry::*;

pub fn view(bench: &Bench) -> El {
    let [read, written, stocked, shelved, chosen] = [(); 5].map(|()| bench.clone());
    let dish = derived(move || read.level().dish as usize);
    let foods = derived(move || stocked.level().ingredients);
    let shelf = Watched::new(0);
    let (served, turned) = (dish.clone(), shelf.clone());
    watch(move || turned.set(served.get()));

    let dishes = Dish::ALL.map(|dish| {
        let picture = art::dish(dish, dish.foods().take(3), "classic");
        el("span").children([
            el("span.thumb").child(picture),
            el("span").text(dish.name()),
        ])
    });
    let dishes = fields::choice(
        DISH.t(),
        dishes.into(),
        move || dish.get(),
        move |index| written.edit(None, &|level| level.set_dish(Dish::ALL[index])),
    );
    let tabs = Dish::ALL.map(|dish| {
        el("span")
            .children(dish.foods().next().map(art::tile))
            .child(unseen(&SHELF_OF.fill(&[&dish.name()])))
    });
    let (open, opened) = (shelf.clone(), shelf.clone());
    let tabs = fields::choice(
        SHELF.t(),
        tabs.into(),
        move || open.get(),
        move |index| opened.set(index),
    );

    let on_grid = foods.clone();
    let tiles = live("div.morsels", move || {
        let tile = |food: &'static Food| {
            let on_grid = on_grid.clone();
            morsel(food, "check")
                .flag("data-once", true)
                .bind(move |element| {
                    element.set_bool("aria-pressed", on_grid.get().contains(&food))
                })
                .click(toggles(&shelved, food))
        };
        Dish::ALL[shelf.get()].foods().map(tile).collect()
    });
    let grid = live("div.stack", move || {
        let foods = foods.get();
        let tile = |&food: &&'static Food| {
            crumb(food, &TAKE_OFF.fill(&[&food.name()])).click(toggles(&chosen, food))
        };
        vec![
            el("small").text(&ON_GRID.fill(&[&foods.len(), &MAX_TILES])),
            el("div.crumbs").children(foods.iter().map(tile)),
        ]
    });
    panel("shop", TITLE.t()).children([
        dishes.class("dishes"),
        tabs.class("shelves"),
        tiles,
        grid,
        faults::at(&bench.faults, "ingredients", TITLE.t()),
    ])
}

fn toggles(bench: &Bench, food: &'static Food) -> impl Fn() + 'static {
    bench.edits(move |level| {
        let cooked = level.twists.timing.is_some();
        if !level.toggle(food) {
            notice::toast(FULL.t());
        } else if cooked && level.twists.timing.is_none() {
            notice::toast(&NOT_COOKING.fill(&[&food.name()]));
        }
    })
}

/// Draws a button with a food's tile and name, and an icon on its corner.
pub fn morsel(food: &Food, glyph: &str) -> El {
    let name = el("span").text(food.name());
    el("button.morsel").children([art::tile(food), name, icon(glyph)])
}

/// Draws a small tile that is pressed to remove a food.
pub fn crumb(food: &Food, label: &str) -> El {
    let tile = el("button.morsel").label(label).attr("title", label);
    tile.children([art::tile(food), icon("close")])
}
