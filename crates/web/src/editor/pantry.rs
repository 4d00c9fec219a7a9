//! A level's dish, and the ingredients of its grid.

use super::desk::Bench;
use super::faults;
use crate::art::{self, icon};
use crate::ui::{El, Watched, derived, el, fields, live, notice, panel, unseen, watch};
use crate::words::Say;
use chefdash_rules::level::MAX_TILES;
use chefdash_rules::pantry::{Dish, Food};

phrases! {
    TITLE = "Ingredients", "Ingredientes";
    DISH = "Dish", "Plato";
    SHELF = "Pick from any shelf", "Elige de cualquier estante";
    SHELF_OF = "Shelf: {0}", "Estante: {0}";
    ON_GRID = "On the grid: {0} of {1}", "En la cuadrícula: {0} de {1}";
    FULL = "The grid is full. Take an ingredient off first.", "La cuadrícula está llena. Quita antes un ingrediente.";
    NOT_COOKING = "{0} was what cooked, so Cooking is now off. Undo brings both back.",
        "{0} era lo que se cocinaba, así que Cocción se ha apagado. Deshacer recupera ambos.";
    TAKE_OFF = "Take off {0}", "Quitar {0}";
}

pub fn view(bench: &Bench) -> El {
    let [read, written, stocked, shelved, chosen] = [(); 5].map(|()| bench.clone());
    let dish = derived(move || read.level().dish as usize);
    let foods = derived(move || stocked.level().ingredients);
    let shelf = Watched::new(0);
    let (served, turned) = (dish.clone(), shelf.clone());
    watch(move || turned.set(served.get()));

    let dishes = Dish::ALL.map(|own| {
        let picture = art::dish(own, own.foods().take(3), "classic");
        el("span").children([
            el("span.thumb").child(picture),
            el("span").text(own.name().t()),
        ])
    });
    let dishes = fields::choice(
        DISH.t(),
        dishes.into(),
        move || dish.get(),
        move |index| written.edit(None, &|level| level.serve(Dish::ALL[index])),
    );
    let tabs = Dish::ALL.map(|own| {
        el("span")
            .children(own.foods().next().map(art::tile))
            .child(unseen(&SHELF_OF.fill(&[&own.name().t()])))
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
                .bind(move |own| own.set_bool("aria-pressed", on_grid.get().contains(&food)))
                .click(toggles(&shelved, food))
        };
        Dish::ALL[shelf.get()].foods().map(tile).collect()
    });
    let grid = live("div.stack", move || {
        let foods = foods.get();
        let tile = |&food: &&'static Food| {
            crumb(food, &TAKE_OFF.fill(&[&food.name.t()])).click(toggles(&chosen, food))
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
            notice::toast(&NOT_COOKING.fill(&[&food.name.t()]));
        }
    })
}

/// A food's tile with its name, and an icon on its corner.
pub fn morsel(food: &Food, glyph: &str) -> El {
    let name = el("span").text(food.name.t());
    el("button.morsel").children([art::tile(food), name, icon(glyph)])
}

/// A small tile that takes a food away.
pub fn crumb(food: &Food, label: &str) -> El {
    let tile = el("button.morsel").label(label).attr("title", label);
    tile.children([art::tile(food), icon("close")])
}
