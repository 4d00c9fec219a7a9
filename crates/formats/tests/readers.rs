//! Seeded property tests of every reader. `scripts/fuzz` checks the same properties for longer.

mod samples;

use chefdash_formats::ReplayFile;
use chefdash_formats::encoding::{self, Cause, base64url};
use chefdash_formats::link::{Challenge, Pasted};
use chefdash_formats::pack;
use chefdash_rules::content::level::{Ingredient, Level, MAX_TILES, Pack, Recipe};
use chefdash_rules::content::pantry::{Dish, PANTRY};
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::rush::{self, PERKS, PerkId};
use chefdash_rules::modes::truck::{self, Deal, Setup};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Replay, Round};
use chefdash_rules::twists::{Scale, TWISTS, Twists};
use chefdash_rules::units::Ms;
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use samples::checks::{body, check_every_reader, check_faults, check_pack, check_replay, seal};
use samples::sample;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn words() -> impl Strategy<Value = String> {
    let printable = |letters: Vec<char>| {
        letters
            .into_iter()
            .filter(|letter| !letter.is_control())
            .chain(['.'])
            .collect()
    };
    vec(any::<char>(), 0..20).prop_map(printable)
}

fn text() -> impl Strategy<Value = Text> {
    let languages = subsequence(vec!["en", "es", "ja", "fil"], 1..=4).prop_shuffle();
    (languages, vec(words(), 4))
        .prop_map(|(codes, words)| Text(codes.into_iter().map(String::from).zip(words).collect()))
}

prop_compose! {
    fn twists(ingredients: usize)(
        wanted in vec(of(any::<[Index; 4]>()), TWISTS.len()),
    ) -> Twists {
        let mut twists = Twists::default();
        for (twist, settings) in TWISTS.iter().zip(wanted) {
            (twist.set_enabled)(&mut twists, settings.is_some());
            for (dial, setting) in twist.dials.iter().zip(settings.into_iter().flatten()) {
                let choices = match dial.scale {
                    Scale::Ingredient => ingredients,
                    _ => dial.range.clone().count(),
                };
                (dial.set)(&mut twists, dial.range.start() + setting.index(choices) as u32);
            }
            if twists.clashes().next().is_some() {
                (twist.set_enabled)(&mut twists, false);
            }
        }
        twists.spoiled &= ingredients < MAX_TILES;
        twists
    }
}

fn recipe(ingredients: usize) -> impl Strategy<Value = Recipe> {
    let layers = vec(
        (0..ingredients as u8).prop_map(Ingredient),
        1..=pack::MAX_LAYERS,
    );
    (of(text()), layers).prop_map(|(name, layers)| Recipe { name, layers })
}

prop_compose! {
    fn level()(count in pack::MIN_INGREDIENTS..=MAX_TILES)(
        (id, target, time_s) in (pack::LEVEL_ID, pack::TARGET, pack::TIME_S),
        (name, note) in (text(), of(text())),
        dish in select(&Dish::ALL[..]),
        ingredients in subsequence(PANTRY.iter().collect::<Vec<_>>(), count).prop_shuffle(),
        recipes in vec(recipe(count), 1..5),
        twists in twists(count),
    ) -> Level {
        Level { id, name, note, dish, ingredients, recipes, target, time_s, twists, ..Level::blank() }
    }
}

fn stage() -> impl Strategy<Value = Stage> {
    let carried = |pack| {
        level().prop_map(move |level| {
            Stage::new(
                pack,
                Level {
                    note: None,
                    ..level
                },
            )
        })
    };
    prop_oneof![
        (1..=campaign::LEVELS).prop_map(campaign::stage),
        (1..=Day::LAST.0).prop_map(|day| Day(day).stage()),
        Just(rush::stage()),
        select(Vec::from_iter(Setup::all())).prop_map(Setup::stage),
        (1..=Day::LAST.week()).prop_map(truck::weekly_stage),
        carried("tour-sushi"),
        carried("Año's pack"),
    ]
}

prop_compose! {
    fn assists()(
        clock_pct in prop_oneof![Just(0), Just(100), 150..=1000u32],
        repeat in prop_oneof![Just(0), 0..=500u32],
        [still_grid, keep_stack, on_release] in any::<[bool; 3]>(),
    ) -> Assists {
        Assists { clock_pct, still_grid, keep_stack, repeat_ms: Ms(repeat), on_release }
    }
}

prop_compose! {
    fn replay()(
        stage in stage(),
        (seed, grid_seed, left) in any::<(u32, Option<u32>, Option<u32>)>(),
        upgrades in subsequence(&Upgrade::ALL[..], 0..=3),
        assists in assists(),
        inputs in vec((prop_oneof![60 => 0..2000u32, 1 => any::<u32>()], 0..16u8, any::<Index>()), 0..60),
    ) -> Replay {
        let upgrades = upgrades.into_iter().filter(|_| stage.mode().takes_upgrades()).collect();
        let round = Round::new(stage.clone(), Options { seed, grid_seed, upgrades, assists });
        let mut at = Ms(0);
        let timed = |(gap, kind, which): (u32, u8, Index)| {
            at += Ms(gap);
            let input = match kind {
                0 => Input::Pause,
                1 => Input::Peek,
                2 => Input::TapSpoiled,
                3 => Input::Pick(PerkId(which.index(PERKS.len()) as u8)),
                4 if seed % 2 == 0 => Input::Deal(Deal::KINDS[which.index(7)].1((gap % 5) as u8)),
                _ => Input::Tap(Ingredient(which.index(stage.level.ingredients.len()) as u8)),
            };
            (at, input)
        };
        let inputs = inputs.into_iter().map(timed).collect();
        Replay { inputs, left: left.map(Ms), ..round.replay().clone() }
    }
}

/// Generates one of the named samples with up to three pieces removed, inserted or changed.
fn mutated(
    names: &[&str],
    pieces: impl Strategy<Value = Vec<u8>>,
) -> impl Strategy<Value = Vec<u8>> {
    let samples: Vec<_> = names
        .iter()
        .map(|name| sample(name).trim_end().as_bytes().to_vec())
        .collect();
    (
        select(samples),
        vec((any::<Index>(), 0..3usize, pieces), 1..4),
    )
        .prop_map(|(mut bytes, edits)| {
            for (place, cut, piece) in edits {
                let at = place.index(bytes.len());
                bytes.splice(at..(at + cut).min(bytes.len()), piece);
            }
            bytes
        })
}

const FILES: [&str; 11] = [
    "replay-2-daily.json",
    "replay-2-kitchen.json",
    "replay-2-truck.json",
    "pack-2.json",
    "replay-1.json",
    "replay-1-daily.json",
    "replay-1-rush.json",
    "replay-1-kitchen.json",
    "pack-1.json",
    "challenge-1.link",
    "pack-1.link",
];
const CODES: [&str; 8] = [
    "replay-2-truck.code",
    "challenge-2.link",
    "pack-2.link",
    "replay-1.code",
    "replay-1-rush.code",
    "replay-1-kitchen.code",
    "challenge-1.link",
    "pack-1.link",
];

#[test]
fn bytes_that_are_no_text_are_placed_by_line() {
    for (bytes, line) in [
        (&b"one\r\ntwo\rthree \xFF\nfour \xFF"[..], 3),
        (b"one\r\0\n", 2),
        // UTF-16 is converted before it reaches a reader.
        (b"\xFF\xFEa\0", 1),
    ] {
        assert_eq!(
            encoding::clean_text(bytes, 99),
            Err(Cause::NotText { line }.into())
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_replay_survives_its_file_code_and_link(replay in replay(), name in words()) {
        check_replay(&replay);
        prop_assert_eq!(Replay::from_code(&replay.code()), Ok(replay.clone()));
        let sent = Challenge { name, replay };
        prop_assert_eq!(Challenge::read(&format!("http://a/#/challenge/{}", sent.code())), Ok(sent));
    }

    #[test]
    fn any_pack_survives_its_file_and_link(name in text(), mut levels in vec(level(), 1..4)) {
        levels.sort_by_key(|level| level.id);
        levels.dedup_by_key(|level| level.id);
        check_pack(&Pack { name, levels });
    }

    #[test]
    fn any_bytes_survive_base64url(bytes: Vec<u8>) {
        prop_assert_eq!(base64url::decode(&base64url::encode(&bytes)), Ok(bytes));
    }

    #[test]
    fn any_text_survives_every_line_end_and_a_byte_order_mark(words in words()) {
        let text = format!("{{\n  \"name\": \"{words}\",\n  \"format\": 1\n}}\n");
        for file in samples::as_saved(&text) {
            prop_assert_eq!(encoding::clean_text(&file, file.len()), Ok(text.clone()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_file_is_refused_clearly_or_plays_to_its_end(
        bytes in mutated(&FILES, prop_oneof![
            vec(any::<u8>(), 0..3),
            select(&["0", "9", "-", "4294967295", "1e999", "null", "[", "\"", "\\u001b", "%", "ñ"][..]).prop_map(Vec::from),
        ]),
    ) {
        check_every_reader(&bytes);
    }

    #[test]
    fn a_code_with_wrong_bits_and_a_right_checksum_is_refused_clearly_or_plays_to_its_end(
        name in select(&CODES[..]),
        edits in vec((any::<Index>(), select(&["", "A", "g", "_", "k", "____"][..])), 1..3),
    ) {
        let text = sample(name);
        let code = text.trim_end().rsplit('/').next().unwrap();
        let mut letters = body(code).to_owned();
        for (place, piece) in edits {
            let at = place.index(letters.len());
            letters.replace_range(at..=at, piece);
        }
        check_every_reader(seal(&code[..2], &letters).as_bytes());
    }

    #[test]
    fn any_bytes_are_refused_clearly(bytes: Vec<u8>) {
        check_faults(&Pasted::read(&bytes).unwrap_err());
    }
}
