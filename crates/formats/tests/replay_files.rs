//! Replays as files.

mod samples;

use chefdash_formats::ReplayFile;
use chefdash_formats::replay::MAX_BYTES;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Outcome, Replay};
use chefdash_rules::units::{Coins, Ms};
use chefdash_texts::Words;
use samples::{REPLAYS, as_saved, block, replay, sample, with};
use serde_json::{Value, json};

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Replay::read(bytes.as_ref()).unwrap_err().to_string()
}

#[track_caller]
fn refuses(name: &str, cases: &[(&str, Value, &str)]) {
    for (pointer, value, message) in cases {
        assert_eq!(
            refusal(with(&sample(name), pointer, value.clone())),
            *message
        );
    }
}

#[test]
fn the_plain_sample_keeps_its_outcome() {
    let outcome = Outcome {
        orders: 1,
        mistakes: 1,
        coins: Coins(50),
        stars: 2,
        best_combo: 2,
        duration_ms: Ms(9000),
    };
    assert_eq!(replay("replay-1").play().outcome(), outcome);
}

#[test]
fn the_samples_of_format_2_keep_their_outcomes() {
    let seen = ["replay-2-daily", "replay-2-kitchen", "replay-2-truck"].map(|name| {
        let round = replay(name).play();
        let Outcome {
            orders,
            mistakes,
            duration_ms,
            ..
        } = round.outcome();
        (orders, mistakes, round.points().0, duration_ms.0)
    });
    assert_eq!(
        seen,
        [
            (10, 1, 2475, 48_475),
            (6, 2, 706, 28_545),
            (28, 3, 9995, 119_363)
        ]
    );
}

#[test]
fn a_daily_of_format_1_has_burgers_on_any_date() {
    let file = with(&sample("replay-1-daily.json"), "/level", json!(400));
    let file = with(&file, "/taps", json!([[500, "bun"]]));
    let read = Replay::read(file.as_bytes()).unwrap();
    assert_eq!(read.stage, Day(400).burger_stage());
    assert!(!read.is_on(&Day(400).stage()));
    assert_eq!(Replay::from_code(&read.code()), Ok(read));
}

#[test]
#[rustfmt::skip]
fn a_wrong_deal_or_truck_is_named() {
    refuses("replay-2-truck.json", &[
        ("/level", json!(16), r#"level: unknown level 16 in "truck""#),
        ("/upgrades", json!(["oven"]), r#"upgrades: "truck" is played without upgrades"#),
        ("/taps/1/1", json!("@deal:drove"), r#"taps[1][1]: unknown input "drove" (the nearest is "drive"); a newer ChefDash may be needed"#),
    ]);
}

#[test]
fn a_weeks_run_keeps_its_edition_and_one_that_names_none_is_of_the_first() {
    let file = |extra: &str| {
        format!(
            r#"{{"format": 2, "pack": "truck-week", "level": 60, {extra} "seed": 1, "taps": []}}"#
        )
    };
    for (extra, edition) in [("", 1), (r#""edition": 1,"#, 1), (r#""edition": 2,"#, 2)] {
        let replay = Replay::read(file(extra).as_bytes()).unwrap();
        assert_eq!(replay.play().run().unwrap().setup.edition, edition);
        assert_eq!(Replay::read(replay.to_json().as_bytes()).unwrap(), replay);
        assert_eq!(Replay::from_code(&replay.code()).unwrap(), replay);
    }
    let fault = Replay::read(file(r#""edition": 3,"#).as_bytes()).unwrap_err();
    assert!(fault.to_string().starts_with("edition: "), "{fault}");
}

#[test]
fn every_optional_field_and_input_is_read() {
    let read = replay("replay-1-kitchen");
    let options = Options {
        seed: 2026,
        grid_seed: Some(99),
        upgrades: [Upgrade::Oven, Upgrade::Sauce].into_iter().collect(),
        assists: Assists {
            clock_pct: 150,
            still_grid: true,
            keep_stack: true,
            repeat_ms: Ms(250),
            on_release: true,
        },
    };
    assert_eq!((read.options, read.left), (options, Some(Ms(20_000))));
    let inputs = [
        (Ms(1300), Input::Tap(Ingredient(2))),
        (Ms(1900), Input::Peek),
        (Ms(2500), Input::TapSpoiled),
        (Ms(3000), Input::Pause),
    ];
    assert_eq!(read.inputs[1..5], inputs);
    let pick = replay("replay-1-rush").inputs[2].1;
    assert!(matches!(pick, Input::Pick(perk) if perk.perk().id == "sticky-buns"));
}

#[test]
fn the_rules_supply_the_levels_of_their_own_packs() {
    assert_eq!(replay("replay-1").stage, campaign::stage(1));
    assert_eq!(replay("replay-1-daily").stage, Day(359).stage());
    assert_eq!(replay("replay-1-rush").stage, rush::stage());
}

#[test]
fn a_carried_level_is_the_same_level_until_more_than_its_note_changes() {
    let (read, mut level) = (replay("replay-1-kitchen"), samples::pack().levels.remove(1));
    assert!(level.note.is_some() && read.stage.level.note.is_none());
    assert!(read.is_on(&Stage::new("tour-tacos", level.clone())));
    assert!(!read.is_on(&Stage::new("another", level.clone())));
    level.target += 1;
    assert!(!read.is_on(&Stage::new("tour-tacos", level)));
}

#[test]
fn a_replay_writes_only_the_fields_that_it_needs() {
    for name in REPLAYS {
        assert_eq!(replay(name).to_json(), sample(&format!("{name}.json")));
    }
}

#[test]
fn a_replay_as_people_save_it_reads_like_the_clean_one() {
    for name in REPLAYS {
        let value: Value = serde_json::from_str(&sample(&format!("{name}.json"))).unwrap();
        for file in as_saved(&format!("\n{value:#}\n")) {
            assert_eq!(Replay::read(&file), Ok(replay(name)));
        }
    }
    for name in ["replay-1", "replay-1-rush"] {
        let shouted = sample(&format!("{name}.json")).to_uppercase();
        assert_eq!(Replay::read(shouted.as_bytes()), Ok(replay(name)));
    }
    let fraction = sample("replay-1.json").replace("9000", "9000.0");
    assert_eq!(Replay::read(fraction.as_bytes()), Ok(replay("replay-1")));
}

#[test]
fn the_manual_shows_a_replay_that_plays_and_an_error_as_it_is_worded() {
    let example = block("replays.md", "json");
    assert_eq!(
        Replay::read(example.as_bytes()).unwrap().play().now(),
        Ms(9000)
    );
    assert_eq!(
        refusal(example.replace("patty", "bacon")),
        block("replays.md", "text").trim_end()
    );
}

#[test]
#[rustfmt::skip]
fn a_wrong_field_is_named_with_its_cause() {
    refuses("replay-1.json", &[
        ("/format", json!(4), "unknown format 4; a newer ChefDash may be needed"),
        ("/format", json!(null), "format: missing"),
        ("/gridseed", json!(1), r#"unknown field "gridseed" (the nearest is "grid_seed"); a newer ChefDash may be needed"#),
        ("/SEED", json!(8), r#"repeated field "seed""#),
        ("/pack", json!("tour-tacos"), r#"pack: unknown pack "tour-tacos", and no "kitchen" holds its level"#),
        ("/pack", json!(3), "pack: expected a text in quotes, found 3"),
        ("/pack", json!("p".repeat(65)), "pack: has 65 characters and the limit is 64"),
        ("/level", json!(0), r#"level: unknown level 0 in "campaign""#),
        ("/level", json!(21), r#"level: unknown level 21 in "campaign""#),
        ("/seed", json!(null), "seed: missing"),
        ("/seed", json!(-1), "seed: must be a whole number from 0 to 4294967295, not -1"),
        ("/seed", json!(1u64 << 32), "seed: must be a whole number from 0 to 4294967295, not 4294967296"),
        ("/seed", json!("7"), r#"seed: expected a number without quotes, found "7""#),
        ("/left_ms", json!(1.5), "left_ms: must be a whole number from 0 to 4294967295, not 1.…"),
        ("/upgrades", json!(["knive"]), r#"upgrades[0]: unknown upgrade "knive" (the nearest is "knife")"#),
        ("/upgrades", json!(["oven", "Oven"]), r#"upgrades[1]: repeated upgrade "Oven""#),
        ("/upgrades", json!("oven"), r#"upgrades: expected a list in [ ], found "oven""#),
        ("/assists", json!([]), "assists: expected an object in { }, found […]"),
        ("/assists", json!({"clock_pct": 120}), "assists.clock_pct: expected 0, 100, or 150 to 1000, found 120"),
        ("/assists", json!({"repeat_ms": 501}), "assists.repeat_ms: must be a whole number from 0 to 500, not 501"),
        ("/assists", json!({"still_grid": 1}), "assists.still_grid: expected true or false, found 1"),
        ("/taps", json!(null), "taps: missing"),
        ("/taps/1", json!([600]), "taps[1]: expected [time, ingredient], found […]"),
        ("/taps/1/0", json!(511), "taps[1]: time decreases, from 512 to 511"),
        ("/taps/1/1", json!("paty"), r#"taps[1][1]: unknown ingredient "paty" (the nearest is "patty")"#),
        ("/taps/3", json!([99_000, "bacon"]), r#"taps[3][1]: "bacon" is not among the level's ingredients"#),
        ("/taps/1/1", json!("@peak"), r#"taps[1][1]: unknown input "@peak" (the nearest is "@peek"); a newer ChefDash may be needed"#),
        ("/taps/1/1", json!("@perk:tower"), r#"taps[1][1]: unknown perk "tower" (the nearest is "towers"); a newer ChefDash may be needed"#),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_replay_cannot_bend_the_rules_of_its_mode() {
    refuses("replay-1-rush.json", &[
        ("/level", json!(2), r#"level: unknown level 2 in "rush""#),
        ("/upgrades", json!(["oven"]), r#"upgrades: "rush" is played without upgrades"#),
        ("/assists", json!({"clock_pct": 0}), "assists.clock_pct: Rush cannot be played with no clock"),
    ]);
    refuses("replay-1-daily.json", &[
        ("/level", json!(0), r#"level: unknown level 0 in "daily""#),
        ("/level", json!(Day::LAST.0 + 1), r#"level: unknown level 2912444 in "daily""#),
        ("/upgrades", json!(["sauce"]), r#"upgrades: "daily" is played without upgrades"#),
    ]);
    refuses("replay-1-kitchen.json", &[
        ("/pack", json!("Campaign"), r#"kitchen: the levels of "campaign" cannot be replaced"#),
        ("/pack", json!("mine"), r#"upgrades: "mine" is played without upgrades"#),
        ("/level", json!(7), r#"level: unknown level 7 in "tour-tacos""#),
        ("/kitchen", json!(8), "kitchen: expected an object in { }, found 8"),
        ("/kitchen/twists/vip/every", json!(0), "kitchen.twists.vip.every: must be a whole number from 1 to 20, not 0"),
    ]);
}

#[test]
fn what_is_no_replay_is_refused_as_what_it_is() {
    assert_eq!(refusal(" \n"), "it is empty");
    assert_eq!(
        refusal("hello"),
        "not a ChefDash link, nor the JSON of a replay or pack"
    );
    assert_eq!(refusal("[1]"), "expected an object in { }, found […]");
    assert_eq!(
        refusal(r#"{"format": 1"#),
        "line 1, column 12: not valid JSON: it is cut short"
    );
    assert_eq!(
        refusal(sample("pack-1.json")),
        "this is a level pack, not a replay"
    );
    assert_eq!(
        refusal(sample("pack-1.link")),
        "this is a level pack, not a replay"
    );
    assert_eq!(
        refusal(b"\x89PNG\r\n"),
        "line 1 is not UTF-8 or UTF-16 text; save the file as UTF-8"
    );
}

#[test]
fn a_file_full_of_the_shortest_taps_is_read_and_one_byte_more_is_not() {
    let taps = r#"[0,"bun"],"#.repeat(MAX_BYTES / 10 - 10);
    let mut file =
        format!(r#"{{"format":1,"pack":"campaign","level":1,"seed":7,"taps":[{taps}[0,"bun"]]}}"#);
    file += &" ".repeat(MAX_BYTES - file.len());
    let read = Replay::read(file.as_bytes()).unwrap();
    assert_eq!(read.inputs.len(), MAX_BYTES / 10 - 9);
    assert!(Replay::from_code(&read.code()) == Ok(read));
    assert_eq!(refusal(file + " "), "too large: the limit is 1 MiB");
}

#[test]
fn an_error_is_worded_in_spanish_too() {
    let file = with(&sample("replay-1.json"), "/taps/1/0", json!(511));
    let error = Replay::read(file.as_bytes()).unwrap_err();
    assert_eq!(
        error.describe(&Words::built_in("es")),
        "taps[1]: el tiempo retrocede, de 512 a 511"
    );
}
