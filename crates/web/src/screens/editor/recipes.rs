//! The panel in which a level's recipes are built by tapping foods.

use super::desk::Bench;
use super::{faults, inputs, pantry};
use crate::ui::words::Say;
use crate::ui::{El, Watched, button, derived, el, icon, icon_button, live, notice, panel};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_formats::pack::{MAX_LAYERS, MAX_RECIPES};
use chefdash_rules::content::level::{Ingredient, Level, Recipe};
use chefdash_rules::content::pantry::Food;
use chefdash_texts::editor_recipes::*;

fn foods(level: &Level, recipe: &Recipe) -> Vec<&'static Food> {
    recipe
        .layers
        .iter()
        .map(|&layer| level.food(layer))
        .collect()
}

/// Draws a small picture of a level's last recipe.
pub fn thumbnail(level: Option<&Level>) -> El {
    let dish = level.and_then(|level| {
        Some(art::dish(
            level.dish,
            foods(level, level.recipes.last()?),
            "classic",
        ))
    });
    el("span.thumb").children(dish)
}

/// Edits whichever of a level's recipes is selected.
#[derive(Clone)]
struct Worktop {
    bench: Bench,
    picked: Watched<usize>,
}

impl Worktop {
    /// Returns the index of the selected recipe, or of the last one if an undo has removed the
    /// selected one.
    fn index(&self) -> usize {
        let last = self.bench.level().recipes.len().saturating_sub(1);
        self.picked.get().min(last)
    }

    fn recipe(&self) -> Option<Recipe> {
        self.bench.level().recipes.into_iter().nth(self.index())
    }

    fn edit(&self, field: Option<u32>, change: &dyn Fn(&mut Recipe)) {
        let index = self.index();
        self.bench.edit(field, &|level| {
            level.recipes.get_mut(index).map(change);
        });
    }

    fn insert(&self, index: usize, recipe: Recipe) {
        if self.bench.level().recipes.len() >= MAX_RECIPES {
            return notice::toast(&FULL.fill(&[&MAX_RECIPES]));
        }
        self.bench
            .edit(None, &|level| level.recipes.insert(index, recipe.clone()));
        self.picked.set(index);
    }

    fn menu(&self) -> Vec<El> {
        let (level, worktop) = (self.bench.level(), self.clone());
        let chip = |(index, recipe): (usize, &Recipe)| {
            let (foods, picked) = (foods(&level, recipe), self.picked.clone());
            let names: Vec<_> = foods.iter().map(|food| food.name()).collect();
            let chip = el("button.chip")
                .label(&RECIPE.fill(&[&(index + 1), &names.join(", ")]))
                .child(el("b").text(&(index + 1).to_string()))
                .child(el("span.thumb").child(if foods.is_empty() {
                    icon("warning")
                } else {
                    art::dish(level.dish, foods, "classic")
                }));
            chip.set_bool("aria-pressed", index == self.index());
            chip.click(move || picked.set(index))
        };
        let count = level.recipes.len();
        let new = icon_button("plus", NEW.t())
            .click(move || worktop.insert(count, Recipe::unnamed(Vec::new())));
        level
            .recipes
            .iter()
            .enumerate()
            .map(chip)
            .chain([new])
            .collect()
    }

    fn adder(&self, index: usize, food: &Food) -> El {
        let worktop = self.clone();
        let tile = pantry::morsel(food, "plus").label(&ADD.fill(&[&food.name()]));
        tile.click(move || {
            worktop.edit(None, &|recipe| {
                if recipe.layers.len() < MAX_LAYERS {
                    recipe.layers.push(Ingredient(index as u8))
                } else {
                    notice::toast(&TALL.fill(&[&MAX_LAYERS]))
                }
            })
        })
    }

    fn remover(&self, index: usize, food: &Food) -> El {
        let worktop = self.clone();
        pantry::crumb(food, &REMOVE.fill(&[&(index + 1), &food.name()])).click(move || {
            worktop.edit(None, &|recipe| {
                if index < recipe.layers.len() {
                    recipe.layers.remove(index);
                }
            })
        })
    }

    fn builder(&self) -> Vec<El> {
        let [built, served, stocked, adding, removing] = [(); 5].map(|()| self.clone());
        let layers = derived(move || {
            let level = built.bench.level();
            built
                .recipe()
                .map_or(Vec::new(), |recipe| foods(&level, &recipe))
        });
        let dish = derived(move || served.bench.level().dish);
        let grid = derived(move || stocked.bench.level().ingredients);
        let (room, stacked) = (dish.clone(), layers.clone());
        let plate = live("div", move || {
            vec![art::dish(dish.get(), stacked.get(), "classic")]
        });
        let room = live("div", move || vec![art::scene(room.get())]);
        let tiles = live("div.morsels", move || {
            let foods = grid.get().into_iter().enumerate();
            foods
                .map(|(index, food)| adding.adder(index, food))
                .collect()
        });
        // The list of layers goes below the tiles, so that the tiles do not move as it grows.
        let list = live("div.stack", move || {
            let layers = layers.get();
            let crumbs = layers
                .iter()
                .enumerate()
                .map(|(index, food)| removing.remover(index, food));
            vec![
                el("small").text(&LAYERS.fill(&[&layers.len(), &MAX_LAYERS])),
                el("div.crumbs").children(crumbs),
            ]
        });
        let pass = el("div.front.worktop").children([room, plate]);
        vec![pass, el("small").text(BUILD.t()), tiles, list]
    }

    fn details(&self) -> Vec<El> {
        let [named, renamed, copied, cut] = [(); 4].map(|()| self.clone());
        let name = inputs::text(
            NAME.t(),
            move || {
                named
                    .recipe()
                    .and_then(|recipe| recipe.name)
                    .unwrap_or_default()
            },
            move |field, name| {
                // Each recipe's name counts as a separate field for undo.
                let field = field.map(|field| field ^ renamed.index() as u32);
                renamed.edit(field, &|recipe| {
                    recipe.name = inputs::optional(name.clone())
                });
            },
        );
        let duplicate = button("copy", DUPLICATE.t()).click(move || {
            if let Some(recipe) = copied.recipe() {
                copied.insert(copied.index() + 1, recipe);
            }
        });
        let delete = button("trash", DELETE.t()).click(move || {
            let index = cut.index();
            if cut.recipe().is_some() {
                cut.bench
                    .edit(None, &|level| drop(level.recipes.remove(index)));
            }
        });
        let tools = [duplicate, delete].map(|tool| tool.class("small").flag("data-once", true));
        vec![
            name,
            el("small").text(OPTIONAL.t()),
            el("div.row").children(tools),
        ]
    }
}

pub fn view(bench: &Bench) -> El {
    let worktop = Worktop {
        bench: bench.clone(),
        picked: Watched::new(0),
    };
    let part = |children: Vec<El>| {
        let worktop = worktop.clone();
        el("div.stack")
            .children(children)
            .bind(move |element| element.set_flag("hidden", worktop.recipe().is_none()))
    };
    let (builder, details) = (part(worktop.builder()), part(worktop.details()));
    panel("knife", TITLE.t()).children([
        live("div.chips.menu", move || worktop.menu()),
        builder,
        faults::at(&bench.faults, "recipes", TITLE.t()),
        details,
    ])
}
