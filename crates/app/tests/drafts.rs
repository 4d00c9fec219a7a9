//! Drafts in the editor, and the library that holds them and imported packs.

use chefdash_app::editor::{Forecast, Undo};
use chefdash_app::store::{MAX_DRAFTS, MAX_LIBRARY_BYTES, MAX_PACKS, Moment, NotAdded, Save};
use chefdash_career::progress::{LevelRecord, Progress};
use chefdash_formats::link;
use chefdash_formats::{PackFile, draft};
use chefdash_rules::chance::Chance;
use chefdash_rules::content::level::{Ingredient, Pack};
use chefdash_rules::content::pantry::{Dish, Food, PANTRY};
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, Stage, campaign};
use chefdash_rules::sim::{self, SimulatedPlayer};
use chefdash_rules::twists::Timing;
use chefdash_rules::units::Ms;

fn starter() -> Pack {
    Pack::starter(Text::english("My pack"), Text::english("Level 1"))
}

fn named(name: &str) -> Pack {
    let mut pack = starter();
    pack.name.write("en", name);
    pack
}

#[test]
fn a_new_draft_can_be_played_with_any_dish() {
    for dish in Dish::ALL {
        let mut pack = starter();
        pack.levels[0].set_dish(dish);
        pack.add_level(Text::english("Later"));
        assert_eq!(draft::faults(&pack), []);
        assert!(
            pack.levels[1]
                .ingredients
                .iter()
                .all(|food| food.dish == dish)
        );
    }
}

#[test]
fn a_menu_that_was_touched_survives_a_change_of_dish() {
    let mut level = starter().levels.remove(0);
    level.recipes.pop();
    level.set_dish(Dish::Sushi);
    assert_eq!((level.dish, level.ingredients[0].id), (Dish::Sushi, "bun"));
}

#[test]
fn taking_a_food_off_the_grid_leaves_the_other_layers_and_the_pan_as_they_were() {
    let mut level = starter().levels.remove(0);
    level.twists.timing = Some(Timing {
        ingredient: Ingredient(2),
        cook: Ms(900),
        window: Ms(900),
    });
    level.toggle(Food::find("patty").unwrap());
    let layers: Vec<_> = level.recipes[1]
        .layers
        .iter()
        .map(|&layer| level.food(layer).id)
        .collect();
    assert_eq!(layers, ["bun", "cheese", "lettuce"]);
    assert_eq!(
        level.food(level.twists.timing.unwrap().ingredient).id,
        "cheese"
    );
    level.toggle(Food::find("cheese").unwrap());
    assert_eq!(level.twists.timing, None);
}

#[test]
fn whatever_the_editor_makes_is_read_back_whole() {
    let (mut chance, mut pack, mut faulty) = (Chance::from_state(5), starter(), 0);
    for step in 0..1500 {
        let mut below = |count: usize| (chance.draw() % count.max(1) as u64) as usize;
        let (index, words) = (below(pack.levels.len()), "é<b>".repeat(below(20)));
        match (below(11), pack.levels.get_mut(index)) {
            (0, _) | (_, None) => pack.add_level(Text::english("Later")),
            (1, _) => pack.remove_level(index),
            (2, _) => pack.move_level(index, 0),
            (3, _) => pack.name.write("en", &words),
            (4, Some(level)) => level.name.write("es", &words),
            (5, Some(level)) => {
                (level.target, level.time_s) = (below(700) as u32, below(700) as u32)
            }
            (6, Some(level)) => level.set_dish(Dish::ALL[below(6)]),
            (7, Some(level)) => drop(level.recipes.pop()),
            (_, Some(level)) => drop(level.toggle(&PANTRY[below(16)])),
        }
        faulty += usize::from(!draft::faults(&pack).is_empty());
        assert_eq!(
            draft::read(&pack.to_json()).as_ref(),
            Some(&pack),
            "step {step}"
        );
        assert_eq!(
            draft::open(pack.to_json().as_bytes()).as_ref(),
            Ok(&pack),
            "step {step}"
        );
    }
    assert!(faulty > 500);
}

#[test]
fn a_file_that_a_draft_cannot_hold_whole_is_refused_with_its_faults() {
    let file = starter().to_json().replace("lettuce", "letuce");
    let faults = draft::open(file.as_bytes()).unwrap_err();
    assert!(faults[0].to_string().contains("letuce"));
}

#[test]
fn writing_one_language_keeps_the_others() {
    let mut pack = named("Lunch");
    pack.name.0.push(("fr".into(), "Déjeuner".into()));
    pack.name.write("es", "Comida");
    pack.name.write("en", "");
    let codes: Vec<_> = pack.name.0.iter().map(|(code, _)| code.as_str()).collect();
    assert_eq!(codes, ["fr", "es"]);
}

#[test]
fn typing_in_one_field_is_one_step_and_a_new_edit_drops_what_was_undone() {
    let mut undo = Undo::new(named("A"));
    for words in ["AB", "ABC"] {
        undo.edit(Some(1), named(words));
    }
    undo.edit(None, named("Other"));
    undo.edit(None, named("Other"));
    undo.undo();
    assert_eq!(*undo.draft(), named("ABC"));
    undo.undo();
    assert_eq!((&*undo.draft(), undo.can_undo()), (&named("A"), false));
    undo.redo();
    undo.edit(Some(1), named("Z"));
    assert!(!undo.can_redo());
    undo.undo();
    assert_eq!(*undo.draft(), named("ABC"));
}

#[test]
fn the_forecast_agrees_with_the_balance_tool() {
    let level = campaign::pack().levels.remove(11);
    let mut forecast = Forecast::of(&level).unwrap();
    let chances = std::iter::repeat_with(|| forecast.step())
        .flatten()
        .next()
        .unwrap();
    for (player, player_chances) in SimulatedPlayer::ALL.into_iter().zip(chances) {
        let measured = sim::star_chances(&Stage::new("draft", level.clone()), player, false, 2000);
        assert!(
            (0..3).all(|star| player_chances[star].abs_diff(measured[star]) <= 8),
            "{player_chances:?} {measured:?}"
        );
    }
}

#[test]
fn a_pack_has_one_id_however_it_arrives_and_never_the_campaigns() {
    let pack = campaign::pack();
    let by_link = link::read_pack(&link::pack_code(&pack)).unwrap();
    assert_eq!(by_link.id(), pack.id());
    assert_eq!(Mode::of(&pack.id()), Mode::Custom);
    assert_ne!(named("A").id(), named("B").id());
}

const AT: Moment = Moment {
    today: Day(1),
    unix_ms: 1,
    random: 7,
};

#[test]
fn the_library_takes_a_pack_once_and_stops_at_its_limits() {
    let mut save = Save::default();
    for number in (0..MAX_PACKS).chain([0]) {
        assert!(save.add_pack(&named(&number.to_string()), AT).is_ok());
    }
    assert_eq!(save.add_pack(&named("More"), AT), Err(NotAdded::TooMany));
    let made = std::iter::from_fn(|| save.new_draft(&named("A"), AT).ok()).count();
    assert_eq!(
        (save.works.library().packs.len(), made),
        (MAX_PACKS, MAX_DRAFTS)
    );

    let mut save = Save::default();
    save.keep_draft(
        "d1",
        Some(named(&"A".repeat(MAX_LIBRARY_BYTES)).to_json().into()),
        AT,
    );
    assert_eq!(save.add_pack(&named("A"), AT), Err(NotAdded::StorageFull));
}

#[test]
fn removing_a_pack_takes_its_stars_and_no_others() {
    let mut save = Save::default();
    let id = save.add_pack(&named("A"), AT).unwrap();
    let record = |pack: &str| LevelRecord {
        pack: pack.into(),
        level: 1,
        stars: 2,
        ..LevelRecord::default()
    };
    save.change_progress(AT, |progress: &mut Progress| {
        progress.records = vec![record(&id), record(campaign::ID)]
    });
    save.remove_pack(&id, AT);
    assert_eq!(save.progress().records, [record(campaign::ID)]);
    assert!(!save.works.library().has_pack(&id));
}

fn file(level: &str) -> String {
    let start = r#""name": "Noon", "id": 1, "ingredients": ["bun", "patty"]"#;
    format!(r#"{{"levels": [{{{level}, {start}}}], "format": 1, "name": "Lunch"}}"#)
}

#[test]
fn a_file_with_wrong_numbers_opens_as_a_draft_that_keeps_them() {
    let file = file(
        r#""time_s": 4000, "target": 4, "recipes": [["bun"], []], "twists": {"requests": {"percent": 300}}"#,
    );
    let level = draft::open(file.as_bytes()).unwrap().levels.remove(0);
    assert_eq!(
        (level.time_s, level.twists.requests.unwrap().percent),
        (4000, 300)
    );
    assert_eq!(draft::level_faults(&level).len(), 3);
}

#[test]
fn a_file_with_a_fraction_or_an_unknown_field_is_refused_with_useful_hints() {
    let told = |level| {
        let faults = draft::open(file(level).as_bytes()).unwrap_err();
        Vec::from_iter(faults.iter().map(ToString::to_string)).join("\n")
    };
    assert!(told(r#""time_s": 4.5, "target": 4, "recipes": [["bun"]]"#).contains("time_s: must"));
    let hints = told(r#""time": 40, "target": 4, "recipes": [[]]"#);
    assert!(
        hints.contains(r#"unknown field "time" (the nearest is "time_s")"#),
        "{hints}"
    );
    assert!(
        hints.contains("has 0 layers and needs at least 1"),
        "{hints}"
    );
}

#[test]
fn a_twist_that_can_never_happen_is_warned_of_and_still_plays() {
    for (twist, warning) in [
        (
            r#""requests": {"percent": 50}"#,
            "Nobody can make a request",
        ),
        (
            r#""vip": {"every": 8, "ms_per_layer": 900}"#,
            "No VIP can come",
        ),
        (r#""memory": {"after_layers": 2}"#, "The ticket never fades"),
        (
            r#""timing": {"ingredient": "patty", "cook_ms": 900, "window_ms": 900}"#,
            "Nothing ever cooks",
        ),
        (
            r#""timing": {"ingredient": "bun", "cook_ms": 5000, "window_ms": 900}"#,
            "What cooks is never ready",
        ),
    ] {
        let level = format!(
            r#""time_s": 5, "target": 2, "recipes": [["bun", "bun"]], "twists": {{{twist}}}"#
        );
        let idle =
            draft::unused_twist_warnings(&Pack::read(file(&level).as_bytes()).unwrap().levels[0]);
        assert!(
            matches!(idle[..], [only] if chefdash_texts::Words::english().get(only).starts_with(warning)),
            "{twist}: {idle:?}"
        );
    }
    for (_, pack) in chefdash_formats::tour() {
        assert!(
            pack.levels
                .iter()
                .all(|level| draft::unused_twist_warnings(level).is_empty())
        );
    }
}

#[test]
fn a_new_version_replaces_the_old_and_keeps_the_stars_of_unchanged_levels() {
    let (mut save, mut old) = (Save::default(), named("Lunch"));
    old.add_level(Text::english("Later"));
    old.levels[1].target += 1;
    let old_id = save.add_pack(&old, AT).unwrap();
    save.add_pack(&named("Dinner"), AT).unwrap();
    let record = |pack: &str, level, stars| LevelRecord {
        pack: pack.into(),
        level,
        stars,
        ..LevelRecord::default()
    };
    save.change_progress(AT, |progress: &mut Progress| {
        progress.records = vec![record(&old_id, 1, 2), record(&old_id, 2, 3)]
    });

    let mut new = old.clone();
    new.move_level(1, 0);
    new.levels[0].name.write("en", "Renamed");
    new.levels[1].time_s += 5;
    assert_eq!(save.works.library().other_versions(&new), [old.clone()]);
    let id = save.replace_pack(&old, &new, AT).unwrap();
    assert_eq!(save.progress().records, [record(&id, 1, 3)]);
    assert_eq!(save.works.library().packs.len(), 2);
}

#[test]
fn a_draft_that_is_printed_as_it_is_edited_reads_back_whole() {
    let (mut pack, mut printer) = (named("A"), draft::Printer::default());
    let edits: [fn(&mut Pack); 7] = [
        |_| {},
        |pack| pack.duplicate_level(0),
        |pack| pack.levels[1].name.write("en", "Dusk"),
        |pack| pack.move_level(1, 0),
        |pack| pack.name.write("es", r#"x "levels": []}"#),
        |pack| pack.remove_level(0),
        |pack| pack.levels.clear(),
    ];
    for edit in edits {
        edit(&mut pack);
        let json = printer.print(&pack);
        assert_eq!(draft::read(&json).as_ref(), Some(&pack));
        for json in [json, pack.to_json()] {
            assert!(draft::is_namesake(&json, &pack));
            // Every word of the new name is already in the file.
            let mut other = pack.clone();
            other.name = chefdash_rules::content::text::Text::english("format name");
            assert!(!draft::is_namesake(&json, &other));
        }
    }
}
