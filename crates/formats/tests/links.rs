//! Codes, and the links that hold them.

mod samples;

use chefdash_formats::ReplayFile;
use chefdash_formats::encoding::{Cause, base64url};
use chefdash_formats::link::{self, CHALLENGE_ROUTE, Challenge, IMPORT_ROUTE, Pasted};
use chefdash_formats::pack;
use chefdash_formats::replay::MAX_INPUTS;
use chefdash_rules::content::level::{Ingredient, Level, Pack, Recipe};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Replay, Round};
use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};
use chefdash_rules::units::Ms;
use samples::checks::{body, seal};
use samples::{REPLAYS, as_saved, replay, sample};

const ADDRESS: &str = "https://example.org/games/chefdash/";

fn challenge() -> Challenge {
    Challenge {
        name: "Begoña 👩‍🍳".into(),
        replay: replay("replay-1-kitchen"),
    }
}

#[track_caller]
fn cause(text: &str) -> Cause {
    Challenge::read(text).unwrap_err().cause
}

fn wrapped(text: &str, width: usize, line_break: &str) -> String {
    let lines = text
        .as_bytes()
        .chunks(width)
        .map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join(line_break)
}

/// The forms in which a link can arrive after mail, chat and people have passed it on.
fn as_delivered(route: &str, code: &str) -> Vec<String> {
    let link = format!("{ADDRESS}{route}{code}");
    let encoded = link
        .replace('/', "%2F")
        .replace('#', "%23")
        .replace('-', "%2d");
    let mut texts = vec![
        code.into(),
        format!("  \"{code}\"\n"),
        format!("{route}{code}"),
        format!("{}{code}", &route[2..]),
        format!("{ADDRESS}{}{code}", route.to_uppercase()),
        format!("http://192.168.1.7:7420/challenge/P1/import/C2/?from=mail{route}{code}"),
        format!("Beat this: “{link}”. Good luck!"),
        format!("[my round]({link})"),
        format!("```\n{link}\n```"),
        format!("<a href=\"{link}\">play</a>"),
        format!("{link}?utm_source=chat"),
        format!("{link}\n{link}"),
        format!("https://mail.example/?url={encoded}&data=1"),
        format!("https://mail.example/?url={}", encoded.replace('%', "%25")),
    ];
    for line_break in ["\n", "\r\n> > ", "=\r\n", " ", "\u{200b}", "%0D%0A"] {
        for width in [1, 38, 72] {
            texts.push(format!(
                "C3PO wrote:\n{}\nSent from my phone",
                wrapped(&link, width, line_break)
            ));
        }
    }
    texts
}

#[test]
fn the_sample_codes_read_as_the_sample_files_and_those_of_format_2_are_written_alike() {
    for name in REPLAYS {
        let released = sample(&format!("{name}.code"));
        assert_eq!(Replay::from_code(released.trim_end()), Ok(replay(name)));
        let written = replay(name).code();
        assert!(written.starts_with("R2"), "{name}");
        assert_eq!(Replay::from_code(&written), Ok(replay(name)));
        if released.starts_with("R2") {
            assert_eq!(written, released.trim_end());
        }
    }
}

#[test]
fn a_round_on_a_dailys_kitchen_of_format_1_keeps_that_kitchen_in_a_new_code() {
    for day in (360..380).map(Day) {
        for stage in [day.burger_stage(), day.stage()] {
            let replay = Replay::unplayed(stage, Options::seeded(1));
            assert_eq!(Replay::from_code(&replay.code()), Ok(replay));
        }
    }
    assert_ne!(Day(379).burger_stage(), Day(379).stage());
}

#[test]
fn the_sample_links_of_format_1_read_as_the_sample_files() {
    assert_eq!(
        Challenge::read(&sample("challenge-1.link")),
        Ok(challenge())
    );
    assert_eq!(link::read_pack(&sample("pack-1.link")), Ok(samples::pack()));
}

#[test]
fn the_sample_links_of_format_2_read_as_their_files_and_are_written_alike() {
    let (pack, replay) = (samples::pack_2(), replay("replay-2-kitchen"));
    let sent = Challenge {
        replay,
        ..challenge()
    };
    assert_eq!(
        sample("challenge-2.link"),
        format!("{ADDRESS}{CHALLENGE_ROUTE}{}\n", sent.code())
    );
    assert_eq!(
        sample("pack-2.link"),
        format!("{ADDRESS}{IMPORT_ROUTE}{}\n", link::pack_code(&pack))
    );
    assert_eq!(Challenge::read(&sample("challenge-2.link")), Ok(sent));
    assert_eq!(link::read_pack(&sample("pack-2.link")), Ok(pack));
}

#[test]
fn a_link_is_read_however_it_was_delivered() {
    for text in as_delivered(CHALLENGE_ROUTE, &challenge().code()) {
        assert_eq!(Challenge::read(&text), Ok(challenge()), "{text}");
        assert_eq!(
            Replay::read(text.as_bytes()),
            Ok(challenge().replay),
            "{text}"
        );
    }
    for text in as_delivered(IMPORT_ROUTE, &link::pack_code(&samples::pack())) {
        assert_eq!(link::read_pack(&text), Ok(samples::pack()), "{text}");
    }
}

#[test]
fn whatever_is_pasted_or_opened_is_told_apart() {
    let nameless = Pasted::Challenge(Challenge {
        name: String::new(),
        replay: replay("replay-1"),
    });
    for (name, pasted) in [
        ("challenge-1.link", Pasted::Challenge(challenge())),
        ("replay-1.json", nameless.clone()),
        ("replay-1.code", nameless),
        ("pack-1.json", Pasted::Pack(samples::pack())),
        ("pack-1.link", Pasted::Pack(samples::pack())),
    ] {
        for file in as_saved(&sample(name)) {
            assert_eq!(Pasted::read(&file).as_ref(), Ok(&pasted), "{name}");
        }
    }
    for other in [ADDRESS, "hello", r#"{"format": 1, "coins": 150}"#] {
        assert_eq!(
            Pasted::read(other.as_bytes()).unwrap_err()[0].cause,
            Cause::Unrecognised
        );
    }
    assert_eq!(cause(&sample("pack-1.link")), Cause::IsAPack);
    assert_eq!(
        link::read_pack(&sample("challenge-1.link")).unwrap_err()[0].cause,
        Cause::IsAReplay
    );
}

#[test]
fn a_link_cut_anywhere_is_refused_as_cut_short() {
    let code = challenge().code();
    for length in 0..code.len() {
        assert_eq!(
            cause(&format!("{ADDRESS}{CHALLENGE_ROUTE}{}", &code[..length])),
            Cause::CutShort
        );
    }
}

#[test]
fn a_code_with_any_one_letter_changed_is_refused() {
    let code = challenge().code();
    for at in 0..code.len() {
        for letter in ["A", "R", "z", "2", "_"]
            .into_iter()
            .filter(|&letter| letter != &code[at..=at])
        {
            let cause = cause(&format!(
                "{CHALLENGE_ROUTE}{}{letter}{}",
                &code[..at],
                &code[at + 1..]
            ));
            // A changed length cannot be told from letters lost or added.
            let in_length =
                (2..6).contains(&at) && matches!(cause, Cause::CutShort | Cause::TextFollows);
            assert!(
                cause == Cause::Altered || in_length,
                "{at} {letter} {cause:?}"
            );
        }
    }
    assert_eq!(
        cause(&format!("{CHALLENGE_ROUTE}{}", code.to_lowercase())),
        Cause::Altered
    );
    assert_eq!(cause(&code.repeat(2)), Cause::TextFollows);
}

#[test]
fn a_whole_code_of_a_later_version_asks_for_a_newer_release() {
    let code = challenge().code();
    assert_eq!(seal("C2", body(&code)), code);
    let error = Challenge::read(&seal("C4", body(&code))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "unknown kind of code; a newer ChefDash may be needed"
    );
    assert_eq!(
        cause(&seal("C2", &format!("{}A", body(&code)))),
        Cause::Altered
    );
}

#[test]
fn a_code_is_held_to_the_rules_of_a_file() {
    let refusal = |change: &dyn Fn(&mut Replay, &mut Level)| {
        let mut replay = replay("replay-1-kitchen");
        let mut level = Level::clone(&replay.stage.level);
        change(&mut replay, &mut level);
        replay.stage.level = level.into();
        Replay::from_code(&replay.code()).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(&|_, level| level.recipes.clear()),
        "kitchen.recipes: has 0 recipes and needs at least 1"
    );
    assert_eq!(
        refusal(&|_, level| level.time_s = 601),
        "kitchen.time_s: must be a whole number from 5 to 600, not 601"
    );
    assert_eq!(
        refusal(&|replay, _| replay.stage.pack = "mine".into()),
        r#"upgrades: "mine" is played without upgrades"#
    );
    assert_eq!(
        refusal(&|replay, _| replay.stage.pack = "a\nb".into()),
        "pack: has a line break, tab or other control character"
    );
    assert_eq!(
        refusal(&|replay, level| {
            level.ingredients.push(Dish::Pizza.foods().next().unwrap());
            replay.inputs[0].1 = Input::Tap(Ingredient(9));
        }),
        "the code is damaged or altered; copy it again"
    );
    assert_eq!(
        refusal(&|replay, _| replay.inputs = vec![(Ms(0), Input::Pause); MAX_INPUTS + 1]),
        "taps: has 120001 taps and the limit is 120000"
    );
}

#[test]
fn the_size_limit_holds_for_a_link_and_for_what_it_unpacks_to() {
    let too_large = Cause::TooLarge { limit: 1 << 20 };
    assert_eq!(
        cause(&(sample("challenge-1.link") + &" ".repeat(link::MAX_BYTES))),
        too_large
    );

    let recipe = Recipe {
        name: Some(samples::both(&"a".repeat(20), &"e".repeat(20))),
        layers: vec![Ingredient(0); pack::MAX_LAYERS],
    };
    let level = Level {
        recipes: vec![recipe; pack::MAX_RECIPES],
        ..samples::pack().levels.remove(1)
    };
    let levels = (1..=pack::MAX_LEVELS as u32)
        .map(|id| Level {
            id,
            ..level.clone()
        })
        .collect();
    let code = link::pack_code(&Pack {
        levels,
        ..samples::pack()
    });
    assert!(code.len() < link::MAX_BYTES / 2);
    assert_eq!(link::read_pack(&code).unwrap_err(), [too_large.into()]);
}

#[test]
fn a_name_loses_its_control_characters_and_keeps_the_rest() {
    let sent = Challenge {
        name: "<b>\u{1b}שלום\n👨‍👩‍👧".into(),
        ..challenge()
    };
    assert_eq!(Challenge::read(&sent.code()).unwrap().name, "<b>שלום👨‍👩‍👧");
}

#[test]
fn a_challenge_of_150_taps_is_under_1000_characters() {
    let twisted = Level {
        time_s: 600,
        ..samples::pack().levels.remove(1)
    };
    let tour = chefdash_formats::tour().flat_map(|(restaurant, pack)| {
        let levels = pack.levels.into_iter();
        levels.map(|level| Stage::new(restaurant.id, level))
    });
    for stage in tour.chain([campaign::stage(20), Stage::new("pack-1", twisted)]) {
        let mut longest = 0;
        for seed in 0..20 {
            let options = Options {
                seed,
                grid_seed: Some(u32::MAX),
                upgrades: Upgrade::ALL.into_iter().collect(),
                assists: Assists {
                    clock_pct: 1000,
                    repeat_ms: Ms(500),
                    ..Assists::default()
                },
            };
            let (mut round, mut cook) = (
                Round::new(stage.clone(), options),
                SimulatedCook::new(SimulatedPlayer::Novice, seed),
            );
            while round.score().taps < 150 && !round.is_knockout() {
                assert!(!round.is_over());
                cook.step(&mut round);
            }
            round.leave(round.now());
            let sent = Challenge {
                name: "María José Fernández".into(),
                replay: round.replay().clone(),
            };
            longest = longest.max(100 + CHALLENGE_ROUTE.len() + sent.code().len());
        }
        println!("{} {}: {longest} characters", &*stage.pack, stage.level.id);
        assert!(longest < 1000, "{longest}");
    }
}

#[test]
fn base64url_is_that_of_the_standard_and_skips_white_space() {
    for (bytes, text) in [
        (&b""[..], ""),
        (b"f", "Zg"),
        (b"fo", "Zm8"),
        (b"foobar", "Zm9vYmFy"),
        (b"\xfb\xff", "-_8"),
    ] {
        assert_eq!(base64url::encode(bytes), text);
        assert_eq!(base64url::decode(text).unwrap(), bytes);
    }
    assert_eq!(base64url::decode(" Zm9v\r\n Yg= =\n").unwrap(), b"foob");
    assert_eq!(
        base64url::decode("Zm9vY").unwrap_err().cause,
        Cause::CutShort
    );
    assert_eq!(base64url::decode("Zm*v").unwrap_err().cause, Cause::Altered);
}
