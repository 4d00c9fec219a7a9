use crate::{Outcome, chefdash, chefdash_reading, command, fixture};
use chefdash_formats::ReplayFile;
use chefdash_formats::link::CHALLENGE_ROUTE;
use chefdash_formats::replay::MAX_BYTES;
use chefdash_rules::round::Replay;
use serde_json::{Value, json};
use std::fs;
use std::io::Write;

/// A replay of one serve on level 1, with `changes` made to it.
fn one_serve(changes: Value) -> String {
    let mut replay = json!({
        "format": 1, "pack": "campaign", "level": 1, "seed": 7,
        "taps": [[200, "bun"], [400, "patty"], [600, "cheese"]], "left_ms": 9050
    });
    let fields = replay.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    serde_json::to_string_pretty(&replay).unwrap()
}

fn its_outcome() -> Value {
    json!({"orders": 1, "mistakes": 0, "coins": 25, "stars": 2, "best_combo": 1, "duration_ms": 9050})
}

fn piped(input: impl AsRef<[u8]>) -> Outcome {
    chefdash_reading(&["replay", "-", "--json"], input.as_ref())
}

fn link() -> String {
    let replay = Replay::read(one_serve(json!({})).as_bytes()).unwrap();
    format!(
        "https://example.org/games/{CHALLENGE_ROUTE}{}",
        replay.code()
    )
}

#[test]
fn every_conformance_round_has_its_outcome() {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("round #1.json");
    let cases = fixture("rounds.json");
    assert!(!cases.is_empty());
    for case in cases {
        fs::write(&file, case["replay"].to_string()).unwrap();
        let outcome = chefdash(&["replay", file.to_str().unwrap(), "--json"]).json();
        assert_eq!(outcome, case["outcome"], "{}", case["claim"]);
    }
}

#[test]
fn a_replay_as_windows_saves_it_reads_like_a_clean_one() {
    let text = format!("\u{feff}{}\n", one_serve(json!({}))).replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(piped(text).json(), its_outcome());
    assert_eq!(piped(utf16).json(), its_outcome());
}

#[test]
fn a_link_reads_whole_or_as_its_fragment_or_code() {
    let link = link();
    let fragment = &link[link.find('#').unwrap()..];
    for text in [&link, fragment, &fragment[CHALLENGE_ROUTE.len()..]] {
        assert_eq!(chefdash(&["replay", text, "--json"]).json(), its_outcome());
    }
    assert_eq!(piped(link + "\n").json(), its_outcome());
}

#[test]
fn a_link_cut_short_is_not_taken_for_a_missing_file() {
    let link = link();
    let complaint = chefdash(&["replay", &link[..link.len() - 4]]).refusal();
    assert!(complaint.starts_with("error: the link: "), "{complaint}");
}

#[test]
fn assists_and_pauses_are_told_when_there_are_any() {
    let replay = one_serve(json!({
        "upgrades": ["knife"],
        "assists": {"clock_pct": 200, "still_grid": true},
        "taps": [[200, "bun"], [300, "@pause"], [400, "patty"], [600, "cheese"]]
    }));
    let report = piped(&replay).json();
    assert_eq!(report["assists"]["clock_pct"], 200);
    assert_eq!(report["pauses"], 1);
    assert_eq!(
        chefdash_reading(&["replay", "-"], replay.as_bytes()).output(),
        "Level       Burger Station (campaign 1)\n\
         Stars       2 of 3\n\
         Orders      1 (target 3)\n\
         Mistakes    0\n\
         Coins       50\n\
         Best combo  2\n\
         Duration    9.050 s\n\
         Upgrades    knife\n\
         Assists     200% time, still grid\n\
         Pauses      1\n"
    );
}

#[test]
fn a_malformed_replay_is_refused_with_its_cause() {
    for (input, cause) in [
        (String::new(), "empty"),
        ("{\"format\": 1,".into(), "line 1"),
        (one_serve(json!({"format": 4})), "newer"),
        (one_serve(json!({"score": 9000})), "newer"),
        (one_serve(json!({"level": 21})), "21"),
        (one_serve(json!({"seed": 1_u64 << 32})), "seed"),
        (one_serve(json!({"upgrades": ["spoon"]})), "spoon"),
        (
            one_serve(json!({"taps": [[9, "bun"], [8, "bun"]]})),
            "taps[1]",
        ),
        (one_serve(json!({"taps": [[99_000, "bacon"]]})), "bacon"),
    ] {
        let complaint = piped(&input).refusal();
        assert!(complaint.contains(cause), "{input} gave {complaint}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for path in ["no-such-round.json", env!("CARGO_MANIFEST_DIR")] {
        assert!(chefdash(&["replay", path]).refusal().contains(path));
    }
}

#[test]
fn the_limit_is_one_mebibyte_to_the_byte() {
    let mut replay = one_serve(json!({})).into_bytes();
    replay.resize(1 << 20, b' ');
    assert_eq!(piped(&replay).json(), its_outcome());
    replay.push(b' ');
    assert!(piped(&replay).refusal().contains("1 MiB"));
}

#[test]
fn input_past_the_limit_is_refused_without_waiting_for_its_end() {
    let mut child = command(&["replay", "-"]).spawn().unwrap();
    let mut still_open = child.stdin.take().unwrap();
    let _ = still_open.write_all(&vec![b' '; 2 * MAX_BYTES]);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "\u{1b}[2J\r\u{202e}";
    for complaint in [
        piped(one_serve(json!({"upgrades": [text]}))).refusal(),
        chefdash(&["replay", text]).refusal(),
    ] {
        assert!(complaint.contains("[2J"), "{complaint}");
        assert!(!complaint.contains(['\u{1b}', '\r', '\u{202e}']));
    }
}

#[test]
fn a_knockout_and_a_food_truck_run_are_told() {
    let told = |name: &str| {
        let folder = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../formats/tests/fixtures/formats"
        );
        chefdash(&["replay", &format!("{folder}/{name}.json"), "--json"]).json()
    };
    assert_eq!(told("replay-2-kitchen")["knockout"], true);
    assert_eq!(
        told("replay-2-truck")["truck"],
        json!({"shifts": 2, "won": false, "takings": 9995})
    );
}
