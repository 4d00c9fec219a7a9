use crate::{chefdash, chefdash_reading};

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../formats");
const SAMPLE: &str = include_str!("../../../formats/tests/fixtures/formats/pack-1.json");

fn check(text: &str) -> crate::Outcome {
    chefdash_reading(&["pack", "check", "-"], text.as_bytes())
}

#[test]
fn a_good_pack_is_summed_up_from_its_file_its_link_or_standard_input() {
    let summary = "Street Food: 2 levels, no faults\n";
    for name in ["pack-1.json", "pack-1.link"] {
        let file = format!("{FORMATS}/tests/fixtures/formats/{name}");
        assert_eq!(chefdash(&["pack", "check", &file]).output(), summary);
    }
    assert_eq!(check(SAMPLE).output(), summary);
}

#[test]
fn every_fault_is_listed_on_a_line_of_its_own() {
    let spoilt = SAMPLE
        .replacen("cheese", "chese", 1)
        .replace(": 90,", ": 0,");
    assert_eq!(
        check(&spoilt).refusal(),
        "error: standard input is not a valid pack:
  levels[0].ingredients[2]: unknown ingredient \"chese\" (the nearest is \"cheese\")
  levels[1].time_s: must be a whole number from 5 to 600, not 0\n"
    );
}

#[test]
fn a_packs_name_cannot_reorder_the_line_that_shows_it() {
    let shown = check(&SAMPLE.replace("Street Food", "a\u{202e}b")).output();
    assert_eq!(shown, "a\\u{202e}b: 2 levels, no faults\n");
}

#[test]
fn a_file_that_is_missing_or_too_large_is_refused_with_the_cause() {
    let missing = chefdash(&["pack", "check", "no-such-pack.json"]).refusal();
    assert!(
        missing.starts_with("error: cannot open no-such-pack.json: "),
        "{missing}"
    );
    let large = check(&" ".repeat(4 << 20)).refusal();
    assert!(
        large.ends_with("too large: the limit is 1 MiB\n"),
        "{large}"
    );
}

#[test]
fn the_schema_printed_is_the_published_one() {
    let published = std::fs::read_to_string(format!("{FORMATS}/pack.schema.json")).unwrap();
    assert_eq!(chefdash(&["pack", "schema"]).output(), published);
}

#[test]
fn a_twist_that_can_never_happen_is_a_warning_and_no_fault() {
    let pack = r#"{"format": 1, "name": "Lunch", "levels": [{"id": 7, "name": "Noon", "target": 3,
        "ingredients": ["bun", "patty"], "recipes": [["bun"]], "time_s": 40,
        "twists": {"memory": {"after_layers": 4}}}]}"#;
    let said = check(pack).output();
    assert!(
        said.contains("no faults\nwarning: level 7: The ticket never fades"),
        "{said}"
    );
}

#[test]
fn a_list_becomes_a_pack_that_passes_the_check_and_its_guesses_are_said() {
    let list = b"Pets\r\n\r\ncat;gato\r\ndog;perro\r\n";
    let made = chefdash_reading(&["pack", "from-list", "-", "--swap"], list);
    assert_eq!(made.stderr, "note: Line 1: “Pets” is taken as the title.\n");
    assert_eq!(check(&made.stdout).output(), "Pets: 1 level, no faults\n");
    let pack: serde_json::Value = serde_json::from_str(&made.stdout).unwrap();
    assert_eq!(
        pack["levels"][0]["words"][1],
        serde_json::json!({"clue": "perro", "answer": "dog"})
    );
}

#[test]
fn an_ambiguous_list_is_refused_with_its_line() {
    let refusal = chefdash_reading(&["pack", "from-list", "-"], b"a = b\nc; d\n").refusal();
    assert!(refusal.contains("\n  Line 2: It is split at"), "{refusal}");
}
