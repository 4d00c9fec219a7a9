//! Tests of pack files, and of the manual's page about them.

mod samples;

use chefdash_formats::PackFile;
use chefdash_formats::pack::{self, Cause};
use chefdash_rules::content::level::{Ingredient, Level, MAX_TILES, Pack, Recipe};
use chefdash_rules::content::pantry::{Dish, PANTRY};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::Options;
use chefdash_rules::sim::{self, SimulatedPlayer};
use chefdash_rules::twists::{
    Attack, Boss, Fight, Line, Memory, Requests, Scale, TWISTS, Timing, Twists, Vip,
};
use chefdash_rules::units::Ms;
use chefdash_texts::Words;
use samples::{as_saved, block, both, sample, with};
use serde_json::{Value, json};

fn faults(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let faults = Pack::read(bytes.as_ref()).err().unwrap_or_default();
    faults.iter().map(ToString::to_string).collect()
}

fn changed(pointer: &str, value: Value) -> String {
    with(&sample("pack-1.json"), pointer, value)
}

#[test]
fn the_sample_is_read_whole() {
    let pack = samples::pack();
    assert_eq!(pack.name.0[2], ("ja".into(), "屋台 🌮".into()));
    let [plain, twisted] = &pack.levels[..] else {
        panic!("two levels")
    };
    assert_eq!(
        (plain.name.get("es"), plain.dish, plain.twists),
        ("Warm-up", Dish::Burger, Twists::default())
    );
    assert_eq!(
        plain.recipes[1],
        Recipe::unnamed([0, 1, 1].map(Ingredient).into())
    );
    assert_eq!(
        (twisted.id, twisted.dish, twisted.target, twisted.time_s),
        (8, Dish::Pizza, 9, 90)
    );
    assert_eq!(
        twisted.note,
        Some(both("Every twist at once.", "Todos los giros a la vez."))
    );
    assert_eq!(
        twisted.recipes[3].name,
        Some(both("Double Rancher", "Ranchero Doble"))
    );
    let twists = Twists {
        requests: Some(Requests { percent: 40 }),
        spoiled: true,
        vip: Some(Vip {
            every: 3,
            ms_per_layer: Ms(1800),
        }),
        timing: Some(Timing {
            ingredient: Ingredient(1),
            cook: Ms(900),
            window: Ms(1200),
        }),
        memory: Some(Memory { after_layers: 2 }),
        boss: Some(Boss { mistake: Ms(5000) }),
        ..Twists::default()
    };
    assert_eq!(twisted.twists, twists);
}

#[test]
fn a_pack_is_written_as_a_person_would_lay_it_out() {
    assert_eq!(samples::pack().to_json(), sample("pack-1.json"));
    assert_eq!(samples::pack_2().to_json(), sample("pack-2.json"));
}

#[test]
fn the_sample_of_format_2_has_a_line_and_a_fight() {
    let twists = samples::pack_2().levels[0].twists;
    assert_eq!(
        twists.line,
        Some(Line {
            spots: 3,
            patience: Ms(15_000)
        })
    );
    assert_eq!(
        twists.fight,
        Some(Fight {
            attack: Attack::Freeze,
            rest: Ms(4000),
            mistake: Ms(2000)
        })
    );
    for file in as_saved(&sample("pack-2.json").replace("freeze", "Freeze")) {
        assert_eq!(Pack::read(&file), Ok(samples::pack_2()));
    }
}

#[test]
fn a_draft_is_printed_in_the_format_that_it_needs() {
    for pack in [samples::pack(), samples::pack_2()] {
        let printed = chefdash_formats::draft::Printer::default().print(&pack);
        assert_eq!(Pack::read(printed.as_bytes()), Ok(pack));
    }
}

#[test]
fn what_format_2_cannot_hold_is_refused_by_name() {
    let refusal = |pointer, value| faults(with(&sample("pack-2.json"), pointer, value));
    let seen = [
        refusal("/format", json!(1)),
        refusal("/levels/0/twists/memory", json!({"after_layers": 2})),
        refusal("/levels/0/twists/fight/attack", json!("frieze")),
    ];
    assert_eq!(
        seen,
        [
            [r#"format: what this file holds needs "format": 2"#],
            [r#"levels[0].twists.line: the twists "line" and "memory" cannot be mixed"#],
            [
                r#"levels[0].twists.fight.attack: unknown value "frieze" (the nearest is "freeze"); a newer ChefDash may be needed"#
            ],
        ]
    );
}

#[test]
fn the_campaign_is_a_valid_pack() {
    assert_eq!(
        Pack::read(campaign::pack().to_json().as_bytes()),
        Ok(campaign::pack())
    );
}

#[test]
fn a_pack_as_people_save_it_reads_like_the_clean_one() {
    let clean = sample("pack-1.json");
    let cased = clean
        .replace("\"beef\"", "\"Beef \"")
        .replace("time_s", "Time_S")
        .replace("\"es\"", "\"ES\"")
        .replace("pizza", "PIZZA");
    let retyped = [
        cased,
        format!("```json\n{clean}```\n"),
        clean.replace("  ", "\t"),
        clean.replacen('{', r#"{"$schema": "pack.schema.json","#, 1),
        clean.replace(
            r#""id": 1,"#,
            r#""id": 1.0, "twists": null, "note": {"es": " ", "en": null},"#,
        ),
    ];
    for file in as_saved(&clean)
        .into_iter()
        .chain(retyped.map(String::into_bytes))
    {
        assert_eq!(Pack::read(&file), Ok(samples::pack()));
    }
}

#[test]
fn levels_come_in_order_of_id() {
    let pack = Pack::read(changed("/levels/0/id", json!(9)).as_bytes()).unwrap();
    assert_eq!(
        pack.levels
            .iter()
            .map(|level| (level.id, level.target))
            .collect::<Vec<_>>(),
        [(8, 9), (9, 3)]
    );
}

#[test]
fn a_level_with_no_dish_takes_that_of_its_first_ingredient() {
    let pack = Pack::read(changed("/levels/1/dish", json!(null)).as_bytes()).unwrap();
    assert_eq!(pack.levels[1].dish, Dish::Tacos);
}

#[test]
#[rustfmt::skip]
fn one_slip_is_one_fault_with_its_place_and_cause() {
    let foods = |count: usize| PANTRY[8..8 + count].iter().map(|food| food.id).collect::<Value>();
    for (pointer, value, message) in [
        ("/format", json!(4), "unknown format 4; a newer ChefDash may be needed"),
        ("/name", json!(" "), "name: it is empty"),
        ("/name", json!(5), "name: expected a text in quotes, found 5"),
        ("/name/es", json!("ñ".repeat(61)), "name.es: has 61 characters and the limit is 60"),
        ("/name/es", json!("a\nb"), "name.es: has a line break, tab or other control character"),
        ("/name/ES", json!("Otra"), r#"name: repeated language "es""#),
        ("/name/spanish", json!("Otra"), r#"name: expected a language code such as en or es, found "spanish""#),
        ("/levels", json!([]), "levels: has 0 levels and needs at least 1"),
        ("/levels/0", json!("easy"), r#"levels[0]: expected an object in { }, found "easy""#),
        ("/levels/0/id", json!(8), "levels[1].id: repeated level id 8"),
        ("/levels/0/target", json!(null), "levels[0].target: missing"),
        ("/levels/0/time_s", json!(4), "levels[0].time_s: must be a whole number from 5 to 600, not 4"),
        ("/levels/0/base_time_s", json!(40), r#"levels[0]: unknown field "base_time_s" (the nearest is "time_s"); a newer ChefDash may be needed"#),
        ("/levels/0/dish", json!("taco"), r#"levels[0].dish: unknown dish "taco" (the nearest is "tacos")"#),
        ("/levels/0/ingredients", json!(null), "levels[0].ingredients: missing"),
        ("/levels/0/ingredients/1", json!("Pattie"), r#"levels[0].ingredients[1]: unknown ingredient "Pattie" (the nearest is "patty")"#),
        ("/levels/0/ingredients", json!(["bun", "patty", "cheese", "bun"]), r#"levels[0].ingredients[3]: repeated ingredient "bun""#),
        ("/levels/0/recipes/1/2", json!("bacon"), r#"levels[0].recipes[1][2]: "bacon" is not among the level's ingredients"#),
        ("/levels/0/recipes/1/2", json!("tomatoes"), r#"levels[0].recipes[1][2]: unknown ingredient "tomatoes" (the nearest is "tomato")"#),
        ("/levels/0/recipes/1", json!([]), "levels[0].recipes[1]: has 0 layers and needs at least 1"),
        ("/levels/0/recipes/1", json!(vec!["bun"; 13]), "levels[0].recipes[1]: has 13 layers and the limit is 12"),
        ("/levels/0/recipes/1", json!({"name": "Air"}), "levels[0].recipes[1].layers: missing"),
        ("/levels/1/ingredients", foods(13), "levels[1].ingredients: has 13 ingredients and the limit is 12"),
        ("/levels/1/ingredients", foods(12), "levels[1].twists.spoiled: the spoiled tile needs a place, and the grid has only 12; remove an ingredient"),
        ("/levels/1/twists/spoiled", json!("yes"), r#"levels[1].twists.spoiled: expected true or false, found "yes""#),
        ("/levels/1/twists/memory", json!(true), "levels[1].twists.memory: expected an object in { }, found true"),
        ("/levels/1/twists/vip/every", json!(0), "levels[1].twists.vip.every: must be a whole number from 1 to 20, not 0"),
        ("/levels/1/twists/timing/cook_ms", json!(0), "levels[1].twists.timing.cook_ms: must be a whole number from 100 to 10000, not 0"),
        ("/levels/1/twists/timing/window_ms", json!(0), "levels[1].twists.timing.window_ms: must be a whole number from 100 to 10000, not 0"),
        ("/levels/1/twists/timing/ingredient", json!("patty"), r#"levels[1].twists.timing.ingredient: "patty" is not among the level's ingredients"#),
    ] {
        assert_eq!(faults(changed(pointer, value)), [message]);
    }
}

#[test]
#[rustfmt::skip]
fn broken_json_is_placed_by_line_and_character() {
    for (text, message) in [
        ("{\n  \"name\": \"ñandú\",}", "line 2, column 19: not valid JSON: a comma before the closing bracket"),
        ("{\r\n\"a\": 1\r\n\"b\": 2}", "line 3, column 1: not valid JSON: unexpected `\"`; check the commas, brackets and quotes"),
        ("{“name”: 1}", "line 1, column 2: not valid JSON: unexpected `“`; check the commas, brackets and quotes"),
        ("{\"a\": \"b\n}", "line 1, column 9: not valid JSON: unexpected `\\u{a}`; check the commas, brackets and quotes"),
        ("// Mine\n{}", "line 1, column 1: not valid JSON: it cannot have comments"),
        ("{}\n{}", "line 2, column 1: not valid JSON: more text after its end"),
        ("{\"levels\": [\n", "line 2, column 1: not valid JSON: it is cut short"),
        (&"[".repeat(100_000), "line 1, column 128: not valid JSON: nested too deeply"),
    ] {
        assert_eq!(faults(text), [message]);
    }
    assert_eq!(faults(b"{\n\"name\": \"Taquer\xEDa\"}"), ["line 2 is not UTF-8 or UTF-16 text; save the file as UTF-8"]);
    assert_eq!(faults(sample("replay-1.json")), ["this is a replay, not a level pack"]);
}

#[test]
fn a_draft_is_written_as_it_is_and_reading_it_lists_every_fault() {
    let mut draft = samples::pack();
    draft.levels[1] = Level {
        id: 2,
        recipes: vec![Recipe::unnamed(vec![Ingredient(5)])],
        target: 0,
        ..Level::blank()
    };
    let faults = Pack::read(draft.to_json().as_bytes()).unwrap_err();
    let places: Vec<_> = faults
        .iter()
        .map(|fault| fault.path.trim_start_matches("levels[1]."))
        .collect();
    assert_eq!(places, ["name", "ingredients", "recipes[0][0]", "target"]);
    assert!(faults.iter().all(|fault| fault.level_index() == Some(1)));
    assert_eq!(
        faults[1].describe(&Words::built_in("es")),
        "levels[1].ingredients: tiene 0 ingredientes y necesita al menos 2"
    );
}

#[test]
fn the_list_of_faults_is_capped_and_says_so() {
    let faults =
        Pack::read(changed("/levels", json!(vec![json!({}); 200])).as_bytes()).unwrap_err();
    assert_eq!(faults.len(), pack::MAX_FAULTS + 1);
    assert_eq!(faults[pack::MAX_FAULTS].cause, Cause::More);
}

#[test]
fn echoed_input_is_cut_short_and_cannot_steer_a_terminal() {
    let typed = format!("\u{1b}[2J\u{202e}{}", "x".repeat(5000));
    let shown = format!(
        r#"levels[0].dish: unknown dish "\u{{1b}}[2J\u{{202e}}{}…" "#,
        "x".repeat(35)
    );
    let faults = faults(changed("/levels/0/dish", json!(typed)));
    assert!(faults[0].starts_with(&shown), "{faults:?}");
}

#[test]
fn a_pack_too_big_to_lay_out_is_written_tight_and_reads_back() {
    let mut pack = samples::pack();
    let recipe = Recipe {
        name: Some(both("Tower", "Torre")),
        layers: vec![Ingredient(0); pack::MAX_LAYERS],
    };
    let level = Level {
        recipes: vec![recipe; pack::MAX_RECIPES],
        ..pack.levels[0].clone()
    };
    pack.levels = (1..=pack::MAX_LEVELS as u32)
        .map(|id| Level {
            id,
            ..level.clone()
        })
        .collect();
    let file = pack.to_json();
    assert_eq!(file.lines().count(), 1);
    assert!(Pack::read(file.as_bytes()) == Ok(pack));
    assert_eq!(
        faults(file + &" ".repeat(pack::MAX_BYTES)),
        ["too large: the limit is 1 MiB"]
    );
}

#[test]
fn the_guides_example_is_valid_and_a_simulated_expert_wins_it() {
    let pack = Pack::read(block("packs.md", "json").as_bytes()).unwrap();
    for level in pack.levels {
        let round = sim::play(
            &Stage::new("guide", level),
            Options::seeded(1),
            SimulatedPlayer::Expert,
            1,
        );
        assert_eq!(round.outcome().stars, 3);
    }
}

#[test]
fn the_guide_shows_faults_as_they_are_worded() {
    let spoilt = block("packs.md", "json")
        .replacen("cheese", "chese", 1)
        .replace(": 40", ": 4000");
    assert_eq!(
        faults(spoilt),
        block("packs.md", "text").lines().collect::<Vec<_>>()
    );
}

#[test]
fn the_guide_lists_the_readers_ingredients_and_limits() {
    let range = |lead: &str, range: std::ops::RangeInclusive<u32>| {
        format!("{lead} {} to {}", range.start(), range.end())
    };
    let mut facts = vec![
        range("| `id` |", pack::LEVEL_ID),
        range("| `target` |", pack::TARGET),
        range("| `time_s` |", pack::TIME_S),
        format!("| Levels | 1 to {} |", pack::MAX_LEVELS),
        format!("level | {} to {MAX_TILES},", pack::MIN_INGREDIENTS),
        format!("level | 1 to {} |", pack::MAX_RECIPES),
        format!("recipe | 1 to {} |", pack::MAX_LAYERS),
        format!("name | {} |", pack::MAX_NAME),
        format!("note | {} |", pack::MAX_NOTE),
        format!("text | {} |", pack::MAX_LANGUAGES),
        format!("once | {} |", pack::MAX_FAULTS),
    ];
    for dial in TWISTS.iter().flat_map(|twist| twist.dials) {
        match dial.scale {
            Scale::Ingredient => {}
            Scale::Choice(ids) => facts.extend(ids.iter().map(|id| format!("`{id}`"))),
            _ => facts.push(range(&format!("`{}`:", dial.id), dial.range.clone())),
        }
    }
    for dish in Dish::ALL {
        let foods: Vec<_> = dish.foods().map(|food| format!("`{}`", food.id)).collect();
        facts.push(format!("| `{}` | {} |", dish.id(), foods.join(", ")));
    }
    let guide = samples::file("../../docs/reference/packs.md");
    facts.retain(|fact| !guide.contains(fact));
    assert_eq!(facts, [""; 0]);
}
