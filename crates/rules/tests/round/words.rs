//! Word levels: their grids, what a miss does, and how their rounds rank.

use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::text::Text;
use chefdash_rules::content::words::Word;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::party;
use chefdash_rules::modes::words::{MOST_MISSES, WordResult};
use chefdash_rules::round::{FLASH, Input, Options, Round, Tile};
use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};
use chefdash_rules::twists::{Attack, Fight, Line};
use chefdash_rules::units::Ms;

const LONGEST: &str = "abcdefghijklmnopqrstuvwx";

fn level(answers: &[&str]) -> Level {
    let word = |answer: &&str| Word {
        clue: None,
        answer: (*answer).into(),
    };
    Level::of_words(
        1,
        Text::english("-"),
        Dish::Burger,
        answers.iter().map(word).collect(),
    )
}

fn start(level: Level, seed: u32) -> Round {
    Round::new(Stage::new("mine", level), Options::seeded(seed))
}

fn tiles(round: &Round) -> Vec<Ingredient> {
    let piece = |tile: &Tile| match tile {
        Tile::Fresh(piece) => *piece,
        Tile::Spoiled => panic!("a word level has no spoiled tile"),
    };
    round.grid().iter().map(piece).collect()
}

fn miss(round: &mut Round) {
    let wrong = tiles(round)
        .into_iter()
        .find(|&piece| !round.could_stack(piece));
    round.input(round.now(), Input::Tap(wrong.unwrap()));
    round.advance(round.now() + FLASH);
}

/// Finishes the order after `wait`, and returns its answer.
fn spell(round: &mut Round, wait: Ms) -> String {
    let answer = round.word_of(round.order()).unwrap().answer.clone();
    round.advance(round.now() + wait);
    while let Some(piece) = round.next_layer() {
        assert!(round.has_tile(piece), "{answer} lacks a tile");
        round.input(round.now(), Input::Tap(piece));
    }
    round.advance(round.now() + FLASH);
    answer
}

#[test]
fn by_default_there_is_no_clock_the_grid_is_still_and_each_word_comes_once() {
    let mut round = start(level(&["cat", "el perro", "56"]), 1);
    let before = tiles(&round);
    round.input(Ms(9_000_000), Input::Tap(round.next_layer().unwrap()));
    assert_eq!((round.time_left(), tiles(&round)), (None, before));
    let mut served = [(); 3].map(|()| spell(&mut round, Ms(0)));
    served.sort();
    assert_eq!(served, ["56", "cat", "el perro"]);
    assert!(round.is_over());
    assert_eq!((round.outcome().orders, round.outcome().stars), (3, 3));
}

#[test]
fn a_miss_shows_the_answer_and_the_word_returns_without_counting() {
    let mut round = start(level(&["cat", "dog", "bird"]), 2);
    miss(&mut round);
    assert!(round.is_answer_shown(round.order()));
    let served = [(); 4].map(|()| spell(&mut round, Ms(0)));
    assert_eq!(served[0], served[3]);
    assert!(round.is_over());
    assert_eq!((round.outcome().orders, round.outcome().stars), (2, 2));
    let practice = round.practice().unwrap();
    let practised = &practice.level.word_list().unwrap().words;
    assert_eq!(
        Vec::from_iter(practised.iter().map(|word| &word.answer)),
        [&served[0]]
    );
}

#[test]
fn a_word_that_is_always_missed_stops_returning() {
    let mut round = start(level(&["cat"]), 3);
    for _ in 0..MOST_MISSES {
        assert!(!round.is_over() && !round.is_answer_shown(round.order()));
        miss(&mut round);
        miss(&mut round);
        spell(&mut round, Ms(0));
    }
    assert!(round.is_over());
    assert_eq!(round.word_results(), [WordResult::Missed]);
}

#[test]
fn a_slow_player_who_is_right_ranks_above_a_quick_one_who_missed() {
    let [mut slow, mut quick] = [4, 4].map(|seed| start(level(&["cat", "dog"]), seed));
    miss(&mut quick);
    while !quick.is_over() {
        spell(&mut quick, Ms(0));
    }
    while !slow.is_over() {
        spell(&mut slow, Ms(60_000));
    }
    assert!(party::standing(&slow) > party::standing(&quick));
}

#[test]
fn every_grid_has_decoys_and_an_accent_has_its_plain_letter_beside_it() {
    for answer in [
        "7",
        "1234567890",
        "été",
        "猫",
        "a b",
        "ภาษา",
        "كتاب",
        LONGEST,
    ] {
        for seed in 0..20 {
            let mut round = start(level(&[answer]), seed);
            let vocabulary = round.level().words.clone().unwrap();
            assert!(answer != "été" || round.has_tile(vocabulary.ingredient("e").unwrap()));
            while let Some(piece) = round.next_layer() {
                let (mut grid, rest) =
                    (tiles(&round), &round.order().layers[round.stack().len()..]);
                grid.sort();
                grid.dedup();
                assert_eq!(grid.len(), round.level().word_tiles(), "{answer}");
                let decoys = grid.iter().filter(|tile| !rest.contains(tile)).count();
                assert!(
                    round.has_tile(piece) && (decoys >= 2 || answer == LONGEST),
                    "{answer}"
                );
                round.input(Ms(0), Input::Tap(piece));
            }
            assert_eq!(round.outcome().orders, 1);
        }
    }
}

#[test]
fn a_room_gives_a_time_limit_that_fits_the_list_and_keeps_a_makers_clock() {
    let limit = |level| {
        party::with_time_limit(Stage::new("mine", level))
            .level
            .time_s
    };
    assert_eq!(
        [&["cat"][..], &["because"; 10], &[LONGEST; 20]].map(|answers| limit(level(answers))),
        [60, 200, 300]
    );
    let mut timed = level(&["cat"]);
    timed.edit_words(|list| list.has_clock = true);
    timed.time_s = 9;
    assert_eq!(limit(timed), 9);
}

#[test]
fn a_word_level_ends_and_replays_with_the_shuffle_the_line_and_each_boss() {
    let answers = [
        "a",
        "an",
        "and",
        "and",
        "el perro",
        "école",
        "56",
        "qwertzuiopasdfg",
    ];
    for seed in 0..84 {
        let mut level = level(&answers);
        level.edit_words(|list| (list.shuffles, list.has_clock) = (seed % 2 == 0, seed % 4 < 2));
        level.time_s = 600;
        let fight = |&attack: &Attack| Fight {
            attack,
            rest: Ms(9000),
            mistake: Ms(1000),
        };
        level.twists.fight = Attack::ALL.get(seed as usize % 7).map(fight);
        level.twists.line = (seed % 3 > 0).then_some(Line {
            spots: 1 + seed % 3,
            patience: Ms(15_000),
        });
        let (mut round, mut cook) = (
            start(level, seed),
            SimulatedCook::new(SimulatedPlayer::Typical, seed),
        );
        for _ in 0..5000 {
            let height = round.stack().len();
            let mut next = round
                .open_orders()
                .into_iter()
                .filter_map(|order| order.layers.get(height));
            assert!(
                round.next_layer().is_none() || next.all(|&piece| round.has_tile(piece)),
                "{seed}"
            );
            cook.step(&mut round);
        }
        assert!(round.is_over() && round.words_left() == Some(0), "{seed}");
        assert_eq!(round.is_knockout(), round.level().twists.fight.is_some());
        assert_eq!(
            round.outcome().orders as usize,
            answers.len() - round.missed_words().len()
        );
        assert_eq!(round.replay().play().word_results(), round.word_results());
    }
}
