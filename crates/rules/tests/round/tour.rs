//! The Tour's files: their shape, and that each level can be won.

use crate::script::*;
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::tour::{LEVELS, RESTAURANTS};
use chefdash_rules::round::{Options, Round};
use chefdash_rules::twists::{Attack, TWISTS, Twists};

/// Which twists are on, in the order in which the restaurants teach them.
fn taught(twists: Twists) -> [bool; 6] {
    RESTAURANTS
        .each_ref()
        .map(|restaurant| twists.on().any(|twist| twist.id == restaurant.teaches))
}

#[test]
fn a_scripted_player_at_two_taps_a_second_three_stars_every_level() {
    for (restaurant, pack) in chefdash_formats::tour() {
        for level in pack.levels {
            let stage = Stage::new(restaurant.id, level);
            for seed in 0..10 {
                let mut round = Round::new(stage.clone(), Options::seeded(seed));
                while !round.is_over() {
                    round.wait(500);
                    if let Some(layer) = round
                        .next_layer()
                        .filter(|&layer| wait_for(&round, layer).is_none())
                    {
                        round.tap(layer);
                    }
                }
                let (outcome, id) = (round.outcome(), stage.level.id);
                let seen = (outcome.stars, outcome.mistakes);
                assert_eq!(seen, (3, 0), "{} {id}, seed {seed}", restaurant.id);
            }
        }
    }
}

#[test]
fn each_file_has_its_restaurants_name_dish_and_levels() {
    for (restaurant, pack) in chefdash_formats::tour() {
        let name = chefdash_texts::restaurant::BY_ID
            .find(restaurant.id)
            .unwrap();
        for (language, words) in &pack.name.0 {
            assert_eq!(words, chefdash_texts::Words::built_in(language).get(name));
        }
        assert!(pack.levels.iter().map(|level| level.id).eq(1..=LEVELS));
        let base = restaurant.dish.foods().next().unwrap();
        for level in &pack.levels {
            assert_eq!(level.dish, restaurant.dish);
            assert!(level.ingredients.iter().all(|food| food.dish == level.dish));
            for recipe in &level.recipes {
                assert!(level.food(recipe.layers[0]) == base && recipe.layers.len() <= 7);
            }
        }
        let pools: Vec<_> = pack.levels.iter().map(|level| &level.ingredients).collect();
        assert!(pools.is_sorted_by(|before, after| after.starts_with(before)));
        assert_eq!((pools[0].len(), pools[7].len()), (4, 8));
    }
}

#[test]
fn a_restaurant_teaches_its_twist_alone_and_then_mixes_in_every_earlier_one_that_it_can() {
    for (restaurant_index, (restaurant, pack)) in chefdash_formats::tour().enumerate() {
        let levels: Vec<_> = pack
            .levels
            .iter()
            .map(|level| taught(level.twists))
            .collect();
        assert_eq!(
            levels[0],
            std::array::from_fn(|twist| twist == restaurant_index)
        );
        assert!(
            levels.iter().all(|twists| twists[restaurant_index]),
            "{}",
            restaurant.id
        );
        let refused = TWISTS
            .iter()
            .find(|twist| twist.id == restaurant.teaches)
            .unwrap()
            .incompatible_with;
        for (twist, teacher) in RESTAURANTS.iter().enumerate() {
            let used = levels.iter().any(|twists| twists[twist]);
            let due = twist <= restaurant_index && !refused.contains(&teacher.teaches);
            assert_eq!(used, due, "{} twist {twist}", restaurant.id);
        }
    }
}

#[test]
fn the_last_level_alone_is_a_fight_and_each_boss_has_an_attack_of_its_own() {
    let mut attacks = Vec::new();
    for level in chefdash_formats::tour().flat_map(|(_, pack)| pack.levels) {
        assert_eq!(level.twists.fight.is_some(), level.id == LEVELS);
        attacks.extend(level.twists.fight.map(|fight| fight.attack));
        // A boss's recipes come in turn and must grow taller. That does not apply to a Line, which
        // orders at random.
        if level.id == LEVELS && level.twists.line.is_none() {
            assert!(level.recipes.is_sorted_by_key(|recipe| recipe.layers.len()));
            assert_eq!(level.recipes.len() as u32, level.target);
        }
    }
    assert_eq!(attacks, Attack::ALL);
}

#[test]
fn every_text_is_in_english_and_spanish_and_every_name_is_short() {
    let check = |text: Option<&Text>, longest| {
        let text = &text.unwrap().0;
        assert!(
            text.iter().map(|(code, _)| code).eq(["en", "es"]),
            "{text:?}"
        );
        assert!(
            text.iter()
                .all(|(_, words)| words.chars().count() <= longest),
            "{text:?}"
        );
    };
    for level in chefdash_formats::tour().flat_map(|(_, pack)| pack.levels) {
        check(Some(&level.name), 22);
        check(level.note.as_ref(), 80);
        for recipe in &level.recipes {
            check(recipe.name.as_ref(), 22);
        }
    }
}
