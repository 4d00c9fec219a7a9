//! The panel in which a level's recipes are built by tapping foods.

use super::open_draft::OpenLevel;
use super::{faults, ingredients, inputs};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, derived, el, icon, icon_button, live, notice, panel};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_formats::pack::{MAX_LAYERS, MAX_RECIPES};
use chefdash_rules::content::level::{Ingredient, Level, Recipe};
use chefdash_rules::content::pantry::Food;
use chefdash_texts::editor_recipes::*;

fn foods(level: &Level, recipe: &Recipe) -> Vec<&'static Food> {
    level.foods_of(&recipe.layers)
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
struct RecipeEditor {
    open_level: OpenLevel,
    picked: Watched<usize>,
}

impl RecipeEditor {
    /// Returns the index of the selected recipe, or of the last one if an undo has removed the
    /// selected one.
    fn index(&self) -> usize {
        let last = self.open_level.level().recipes.len().saturating_sub(1);
        self.picked.get().min(last)
    }

    fn recipe(&self) -> Option<Recipe> {
        self.open_level
            .level()
            .recipes
            .into_iter()
            .nth(self.index())
    }

    fn edit(&self, change: &dyn Fn(&mut Recipe)) {
        self.edit_field(None, change);
    }

    fn edit_field(&self, field: Option<u32>, change: &dyn Fn(&mut Recipe)) {
        let index = self.index();
        self.open_level.edit_field(field, &|level| {
            if let Some(recipe) = level.recipes.get_mut(index) {
                change(recipe);
            }
        });
    }

    fn insert(&self, index: usize, recipe: Recipe) {
        if self.open_level.level().recipes.len() >= MAX_RECIPES {
            return notice::toast(&FULL.fill(&[&MAX_RECIPES]));
        }
        self.open_level
            .edit(&|level| level.recipes.insert(index, recipe.clone()));
        self.picked.set(index);
    }

    fn menu(&self) -> Vec<El> {
        let (level, recipe_editor) = (self.open_level.level(), self.clone());
        let chip = |(index, recipe): (usize, &Recipe)| {
            let (foods, picked) = (foods(&level, recipe), self.picked.clone());
            let names: Vec<_> = foods.iter().map(|food| food.name()).collect();
            let chip = el("button.chip")
                .label(&RECIPE.fill(&[&(index + 1), &names.join(", ")]))
                .child(el("b").text(&words::number(index + 1)))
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
            .click(move || recipe_editor.insert(count, Recipe::unnamed(Vec::new())));
        level
            .recipes
            .iter()
            .enumerate()
            .map(chip)
            .chain([new])
            .collect()
    }

    fn add_layer_button(&self, index: usize, food: &Food) -> El {
        let recipe_editor = self.clone();
        let tile = ingredients::food_button(food, "plus").label(&ADD.fill(&[&food.name()]));
        tile.click(move || {
            recipe_editor.edit(&|recipe| {
                if recipe.layers.len() < MAX_LAYERS {
                    recipe.layers.push(Ingredient(index as u8))
                } else {
                    notice::toast(&TALL.fill(&[&MAX_LAYERS]))
                }
            })
        })
    }

    fn remove_layer_button(&self, index: usize, food: &Food) -> El {
        let recipe_editor = self.clone();
        ingredients::remove_button(food, &REMOVE.fill(&[&(index + 1), &food.name()])).click(
            move || {
                recipe_editor.edit(&|recipe| {
                    if index < recipe.layers.len() {
                        recipe.layers.remove(index);
                    }
                })
            },
        )
    }

    fn builder(&self) -> Vec<El> {
        let layers = derived({
            let recipe_editor = self.clone();
            move || {
                let level = recipe_editor.open_level.level();
                recipe_editor
                    .recipe()
                    .map_or(Vec::new(), |recipe| foods(&level, &recipe))
            }
        });
        let dish = derived({
            let recipe_editor = self.clone();
            move || recipe_editor.open_level.level().dish
        });
        let grid = derived({
            let recipe_editor = self.clone();
            move || recipe_editor.open_level.level().ingredients
        });
        let plate = live("div", {
            let (dish, layers) = (dish.clone(), layers.clone());
            move || vec![art::dish(dish.get(), layers.get(), "classic")]
        });
        let room = live("div", move || vec![art::scene(dish.get())]);
        let tiles = live("div.food-buttons", {
            let recipe_editor = self.clone();
            move || {
                let foods = grid.get().into_iter().enumerate();
                foods
                    .map(|(index, food)| recipe_editor.add_layer_button(index, food))
                    .collect()
            }
        });
        // The list of layers goes below the tiles, so that the tiles do not move as it grows.
        let list = live("div.stack", {
            let recipe_editor = self.clone();
            move || {
                let layers = layers.get();
                let chosen_foods = layers
                    .iter()
                    .enumerate()
                    .map(|(index, food)| recipe_editor.remove_layer_button(index, food));
                vec![
                    el("small").text(&LAYERS.fill(&[&layers.len(), &MAX_LAYERS])),
                    el("div.chosen-foods").children(chosen_foods),
                ]
            }
        });
        let pass = el("div.front.worktop").children([room, plate]);
        vec![pass, el("small").text(BUILD.t()), tiles, list]
    }

    fn details(&self) -> Vec<El> {
        let name = inputs::text(
            NAME.t(),
            {
                let recipe_editor = self.clone();
                move || {
                    recipe_editor
                        .recipe()
                        .and_then(|recipe| recipe.name)
                        .unwrap_or_default()
                }
            },
            {
                let recipe_editor = self.clone();
                move |field, name| {
                    // Each recipe's name counts as a separate field for undo.
                    let field = field.map(|field| field ^ recipe_editor.index() as u32);
                    recipe_editor.edit_field(field, &|recipe| {
                        recipe.name = inputs::optional(name.clone())
                    });
                }
            },
        );
        let duplicate = button("copy", DUPLICATE.t()).click({
            let recipe_editor = self.clone();
            move || {
                if let Some(recipe) = recipe_editor.recipe() {
                    recipe_editor.insert(recipe_editor.index() + 1, recipe);
                }
            }
        });
        let delete = button("trash", DELETE.t()).click({
            let recipe_editor = self.clone();
            move || {
                let index = recipe_editor.index();
                if recipe_editor.recipe().is_some() {
                    recipe_editor
                        .open_level
                        .edit(&|level| drop(level.recipes.remove(index)));
                }
            }
        });
        let tools =
            [duplicate, delete].map(|tool| tool.class("small").flag("data-no-double-tap", true));
        vec![
            name,
            el("small").text(OPTIONAL.t()),
            el("div.row").children(tools),
        ]
    }
}

pub fn view(open_level: &OpenLevel) -> El {
    let recipe_editor = RecipeEditor {
        open_level: open_level.clone(),
        picked: Watched::new(0),
    };
    let part = |children: Vec<El>| {
        let recipe_editor = recipe_editor.clone();
        el("div.stack")
            .children(children)
            .bind(move |element| element.set_flag("hidden", recipe_editor.recipe().is_none()))
    };
    let (builder, details) = (part(recipe_editor.builder()), part(recipe_editor.details()));
    panel("knife", TITLE.t()).children([
        live("div.chips.menu", move || recipe_editor.menu()),
        builder,
        faults::list_for_field(&open_level.faults, "recipes", TITLE.t()),
        details,
    ])
}
