//! A pack's id is a hash of its printed file, and players' stars are stored under that id. If a
//! test here fails, players would lose their stars, so fix the printer and never the expected ids.

mod samples;

use chefdash_formats::PackFile;
use chefdash_formats::pack::{MAX_LAYERS, MAX_LEVELS, MAX_RECIPES};
use chefdash_rules::content::level::{Ingredient, Level, MAX_TILES, Pack, Recipe};
use chefdash_rules::content::pantry::PANTRY;
use chefdash_rules::content::text::Text;
use samples::{both, sample};

/// The sample's first level, with every list as long as it may be.
fn longest(id: u32) -> Level {
    let layers = vec![Ingredient(0); MAX_LAYERS];
    let mut recipes = vec![
        Recipe {
            name: Some(both("Tower", "Torre")),
            layers: layers.clone()
        };
        MAX_RECIPES
    ];
    recipes[0] = Recipe::unnamed(layers);
    Level {
        id,
        ingredients: PANTRY[..MAX_TILES].iter().collect(),
        recipes,
        ..samples::pack().levels.remove(0)
    }
}

#[test]
fn the_samples_keep_their_id() {
    let ids = ["pack-1.json", "pack-1.link"]
        .map(|name| Pack::read(sample(name).as_bytes()).unwrap().id());
    assert_eq!(ids, ["pack-5928e56602770fea"; 2]);
    assert_eq!(samples::pack_2().id(), "pack-f66f53217266f003");
}

#[test]
fn the_tours_packs_of_format_1_keep_their_ids() {
    let ids = ["tacos", "sushi", "pizza", "pancakes", "icecream"].map(|dish| {
        Pack::read(sample(&format!("tour-1/{dish}.json")).as_bytes())
            .unwrap()
            .id()
    });
    assert_eq!(
        ids,
        [
            "pack-a622720171c7700f",
            "pack-5823948feba1eb02",
            "pack-9160d12b767706da",
            "pack-9957a983f456c1b7",
            "pack-66147841dca6d6eb"
        ]
    );
}

#[test]
fn names_with_escapes_or_beyond_ascii_keep_their_ids() {
    let names = [
        Text::english(r#"a "quote", a \ and a / in <b>{[: ,]}</b>"#),
        Text::english("  spaces around  "),
        both("Cafe\u{301} \u{2028}\u{feff}", "Ñandú 屋台 👩‍🍳 مطعم"),
        Text::new("es", "Sin inglés"),
        Text(vec![
            ("ja".into(), "後".into()),
            ("en".into(), "Last".into()),
        ]),
        // Only a draft can hold these two.
        Text::english("\0\t\n\u{1f}\u{7f}"),
        Text::default(),
    ];
    let ids = names.map(|name| {
        Pack {
            name,
            ..samples::pack()
        }
        .id()
    });
    assert_eq!(
        ids,
        [
            "pack-a78b2bce5b367878",
            "pack-f5c8e4826382ac9f",
            "pack-e557bfcc429e0601",
            "pack-a8ac8527de04b67e",
            "pack-89c009d6e8d2eb6e",
            "pack-535a5997baf20f91",
            "pack-49a1d91e9c3d45c9"
        ]
    );
}

#[test]
fn packs_with_no_lists_long_lists_or_too_much_to_lay_out_keep_their_ids() {
    let sizes = [0, 1, MAX_LEVELS as u32];
    let packs = sizes.map(|size| Pack {
        levels: (1..=size).map(longest).collect(),
        ..samples::pack()
    });
    assert_eq!(packs[2].to_json().lines().count(), 1);
    assert_eq!(
        packs.map(|pack| pack.id()),
        [
            "pack-5df8d202171aa540",
            "pack-ce2eab869ccc73ca",
            "pack-f7d88837569c773c"
        ]
    );
}
