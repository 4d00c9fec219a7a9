//! A drill is a short level that is made for one finding. It earns nothing and opens nothing.

use super::{Finding, foods_on_grid};
use chefdash_rules::content::level::{Ingredient, Level, Recipe};
use chefdash_rules::content::pantry::Food;
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::{FLASH, Options, Round};

pub const DRILL_SECONDS: u32 = 20;
/// A drill is played as a level of a player's pack with this id.
const PACK: &str = "drill";

pub fn is_drill(stage: &Stage) -> bool {
    *stage.pack == *PACK
}

/// Makes the drill for a finding, with the tiles of the round that it came after.
pub fn drill(finding: Finding, round: &Round, name: Text) -> Stage {
    let ingredients = foods_on_grid(round);
    let mut level = Level {
        name,
        dish: ingredients[0].dish,
        recipes: recipes(finding, &ingredients),
        ingredients,
        time_s: DRILL_SECONDS,
        ..Level::blank()
    };
    let par = Round::new(Stage::new(PACK, level.clone()), Options::default()).order_par();
    level.target = (level.base_time().0 / (par + FLASH).0).max(1);
    Stage::new(PACK, level)
}

/// Returns a recipe for each food but the base, or a few for a confusion.
fn recipes(finding: Finding, foods: &[&'static Food]) -> Vec<Recipe> {
    let layer = |index: usize| Ingredient((index % foods.len()) as u8);
    let layer_of = |food| layer(foods.iter().position(|&known| known == food).unwrap_or(0));
    let base = layer(0);
    let fillings = 1..foods.len().max(2);
    let all: Vec<Vec<Ingredient>> = match finding {
        Finding::SlowFood { food, .. } => {
            let slow = layer_of(food);
            let around = |index| vec![base, slow, layer(index), slow];
            fillings.map(around).collect()
        }
        Finding::Confusion { wanted, tapped, .. } => {
            let (one, other) = (layer_of(wanted), layer_of(tapped));
            vec![
                vec![base, one, other, one],
                vec![base, other, one, other],
                vec![base, one, one, other],
                vec![base, other, one],
            ]
        }
        // Tall orders make a slip hurt, so that they reward care.
        Finding::Slips { .. } => {
            let filling = |index: usize| layer(1 + index % fillings.len());
            let tall = |first| {
                [base]
                    .into_iter()
                    .chain((first..first + 5).map(filling))
                    .collect()
            };
            fillings.clone().map(tall).collect()
        }
        // Short orders give the most starts.
        Finding::SlowStart { .. } => fillings.map(|index| vec![base, layer(index)]).collect(),
    };
    all.into_iter().map(Recipe::unnamed).collect()
}
