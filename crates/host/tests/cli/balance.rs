use crate::{chefdash, fixture};
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

/// Returns a folder and the path of a pack in it. Anyone wins its first level, and nobody its second.
fn pack(name: &str) -> (TempDir, String) {
    let level = |id, target| {
        json!({"id": id, "name": name, "ingredients": ["bun", "patty"],
            "recipes": [["bun", "patty"]], "target": target, "time_s": 60})
    };
    let pack = json!({"format": 1, "name": name, "levels": [level(4, 1), level(9, 500)]});
    let folder = tempfile::tempdir().unwrap();
    let path = inside(&folder, "pack.json");
    fs::write(&path, pack.to_string()).unwrap();
    (folder, path)
}

fn inside(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

fn rows(args: &[&str]) -> Vec<Value> {
    serde_json::from_value(chefdash(&[&["balance", "--json"], args].concat()).json()).unwrap()
}

#[test]
fn the_campaign_agrees_with_the_conformance_file_within_five_points() {
    let (measured, expected) = (rows(&["--rounds", "2000"]), fixture("balance.json"));
    assert_eq!(measured.len(), expected.len());
    for (ours, theirs) in measured.iter().zip(&expected) {
        for field in ["level", "player", "oven"] {
            assert_eq!(ours[field], theirs[field]);
        }
        for stars in 0..3 {
            let chance = |row: &Value| row["at_least_stars_pct"][stars].as_u64().unwrap();
            assert!(
                chance(ours).abs_diff(chance(theirs)) <= 5,
                "{ours} for {theirs}"
            );
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_figures_and_another_seed_others() {
    let seeded = |seed| rows(&["--rounds", "20", "--seed", seed]);
    assert_eq!(seeded("5"), seeded("5"));
    assert_ne!(seeded("5"), seeded("6"));
}

#[test]
fn the_truck_has_a_row_for_each_player_and_picker() {
    let rows = rows(&["--truck", "--rounds", "6"]);
    let named = rows
        .iter()
        .map(|row| format!("{} {}", row["player"], row["picker"]).replace('"', ""));
    let all = ["novice", "typical", "expert"]
        .map(|player| ["random", "planner"].map(|picker| format!("{player} {picker}")));
    let fixed_plans =
        ["cut-menu", "widen-menu", "biggest-multiplier"].map(|plan| format!("typical {plan}"));
    assert_eq!(
        Vec::from_iter(named),
        [all.concat(), fixed_plans.into()].concat()
    );
    let medians = rows[5]["takings_over_quota"].as_array().unwrap();
    assert!(medians.len() == 8 && medians.iter().all(|ratio| ratio.as_f64() > Some(1.0)));
    assert!((4..=8).contains(&rows[5]["slots_full_at_shop"].as_u64().unwrap()));
    assert!(rows[5]["wins_pct"].as_u64() > rows[0]["wins_pct"].as_u64());
}

#[test]
fn the_tour_has_48_levels_and_each_row_names_its_restaurant() {
    let rows = rows(&["--tour", "--rounds", "5"]);
    assert_eq!(rows.len(), 48 * 6);
    assert_eq!(rows[0]["pack"], "tour-tacos");
    assert_eq!(rows[239]["pack"], "tour-icecream");
    assert_eq!(rows[239]["level"], 8);
}

#[test]
fn a_packs_table_has_a_row_for_each_level_with_and_without_the_oven() {
    let (_folder, path) = pack("Lunch");
    let table = chefdash(&["balance", &path, "--rounds", "20"]).output();
    let rows: Vec<String> = table
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows.len(), 9);
    assert_eq!(rows[2..4], ["Lunch", "novice typical expert"]);
    assert_eq!(rows[5], "4 no 100 100 100 100 100 100 100 100 100 Lunch");
    assert_eq!(rows[6], "yes 100 100 100 100 100 100 100 100 100");
    assert_eq!(rows[7], "9 no 100 0 0 100 0 0 100 0 0 Lunch");
}

#[test]
fn the_chart_has_six_curves_that_fall_where_the_pack_gets_hard() {
    let (folder, path) = pack("Lunch");
    let svg = inside(&folder, "curve.svg");
    chefdash(&["balance", &path, "--rounds", "20", "--svg", &svg]).output();
    let svg = fs::read_to_string(svg).unwrap();
    assert_eq!(svg.matches("<polyline").count(), 6);
    assert!(
        svg.contains(r#"<polyline points="243,42 590,242""#),
        "{svg}"
    );
    assert!(svg.contains("<title>Lunch: typical 100% with the oven</title>"));
}

#[test]
fn a_packs_texts_stay_text_in_the_table_and_the_chart() {
    let (folder, path) = pack("<b>&\u{202e}\u{ffff}");
    let svg = inside(&folder, "curve.svg");
    let table = chefdash(&["balance", &path, "--rounds", "1", "--svg", &svg]).output();
    assert!(table.contains(r"<b>&\u{202e}") && !table.contains('\u{202e}'));
    let svg = fs::read_to_string(svg).unwrap();
    assert!(svg.contains(r"&lt;b&gt;&amp;\u{202e}"));
    assert!(!svg.contains("<b>") && !svg.contains(['\u{202e}', '\u{ffff}']));
}

#[test]
fn a_faulty_or_missing_pack_is_refused_with_its_cause() {
    let (folder, path) = pack("Lunch");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace("patty", "paty"),
    )
    .unwrap();
    let complaint = chefdash(&["balance", &path]).refusal();
    assert!(
        complaint.contains("levels[1].ingredients[1]"),
        "{complaint}"
    );
    let missing = chefdash(&["balance", &inside(&folder, "none.json")]).refusal();
    assert!(missing.contains("none.json"), "{missing}");
}

#[test]
fn a_chart_that_cannot_be_written_or_would_replace_the_pack_is_refused() {
    let (folder, path) = pack("Lunch");
    let before = fs::read(&path).unwrap();
    let nowhere = inside(&folder, "none/curve.svg");
    for (svg, cause) in [(&nowhere, "cannot write"), (&path, "overwrite the pack")] {
        let complaint = chefdash(&["balance", &path, "--svg", svg]).refusal();
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn no_rounds_or_both_a_file_and_the_tour_is_bad_usage() {
    for args in [
        ["balance", "--rounds", "0"],
        ["balance", "--tour", "pack.json"],
    ] {
        assert_eq!(chefdash(&args).code, Some(2));
    }
}
