//! Prints the code of the level that the benchmark's rooms play. Its one recipe goes through the
//! ingredients in turn, so that a player who cannot see the ticket still makes right taps.

use chefdash_rules::content::level::{Ingredient, Level, Recipe};
use chefdash_rules::modes::{Stage, campaign};

fn main() {
    let level = Level {
        recipes: vec![Recipe::unnamed(
            (0..12).map(|layer| Ingredient(layer % 8)).collect(),
        )],
        time_s: 40,
        ..Level::clone(&campaign::stage(20).level)
    };
    println!(
        "{}",
        chefdash_formats::room::level_code(Stage::new("bench", level))
    );
}
