//! Word levels in files, links, replays and class reports.

mod samples;

use chefdash_formats::class_report::ClassReport;
use chefdash_formats::{PackFile, ReplayFile, draft, link};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::words::WordResult::{Missed, RightFirstTime};
use chefdash_rules::round::Replay;
use samples::checks::{check_pack, check_replay};
use samples::{sample, with};
use serde_json::{Value, json};

fn pack() -> Pack {
    Pack::read(sample("pack-3.json").as_bytes()).unwrap()
}

#[test]
fn a_pack_of_format_3_opens_whole_from_its_file_and_its_link() {
    check_pack(&pack());
    let as_value = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(
        as_value(&pack().to_json()),
        as_value(&sample("pack-3.json"))
    );
    assert_eq!(link::read_pack(&sample("pack-3.link")), Ok(pack()));
}

#[test]
fn only_a_code_with_words_needs_format_3() {
    assert!(link::pack_code(&pack()).starts_with("P3"));
    assert!(link::pack_code(&samples::pack_2()).starts_with("P2"));
}

/// The sample has a tap on a decoy, so it also holds the way in which decoys are dealt.
#[test]
fn a_replay_of_format_3_keeps_its_outcome() {
    let replay = samples::replay("replay-3-words");
    assert_eq!(
        Replay::read(sample("replay-3-words.code").as_bytes()),
        Ok(replay.clone())
    );
    check_replay(&replay);
    let round = replay.play();
    assert_eq!(round.replay().inputs, replay.inputs);
    let mut expected = [RightFirstTime; 6];
    expected[1] = Missed;
    assert_eq!(round.word_results(), expected);
    assert_eq!(
        (
            round.outcome().orders,
            round.outcome().mistakes,
            round.outcome().stars
        ),
        (5, 1, 2)
    );
}

#[test]
fn a_word_that_cannot_be_played_is_named_with_its_cause() {
    let many_pieces = |word: usize| json!({"answer": Vec::from_iter((0..21).map(|piece| format!("w{word}p{piece}"))).join(" ")});
    for (pointer, value, expected) in [
        ("/format", json!(2), "format: "),
        ("/levels/0/words", json!([]), "levels[0].words: has 0 words"),
        (
            "/levels/0/words/0/answer",
            json!(" | "),
            "levels[0].words[0].answer: it is empty",
        ),
        (
            "/levels/0/words/0/answer",
            json!("a".repeat(25)),
            "levels[0].words[0].answer: it has 25 pieces and the limit is 24; split it into fewer with |",
        ),
        (
            "/levels/0/words/0/answer",
            json!(format!("a {}", "b".repeat(31))),
            "levels[0].words[0].answer: the piece",
        ),
        (
            "/levels/0/words/4/clue/food",
            json!("eggs"),
            "levels[0].words[4].clue.food: unknown ingredient",
        ),
        (
            "/levels/0/words",
            (0..10).map(many_pieces).collect(),
            "levels[0].words: the answers have more than 200",
        ),
        (
            "/levels/1/target",
            json!(3),
            "levels[1].target: must be a whole number from 1 to 2",
        ),
        ("/levels/1/voice", json!("English"), "levels[1].voice: "),
        (
            "/levels/1/twists",
            json!({"spoiled": true}),
            "levels[1].twists: the twists \"words\" and \"spoiled\"",
        ),
    ] {
        let file = with(&sample("pack-3.json"), pointer, value);
        let faults = Pack::read(file.as_bytes()).unwrap_err();
        assert!(faults[0].to_string().starts_with(expected), "{}", faults[0]);
        // The editor can hold the faulty level too.
        assert!(draft::read(&file).is_some());
    }
}

#[test]
fn a_stored_class_report_of_format_1_opens_whole() {
    let text = samples::file("tests/fixtures/save/class-report-1.json");
    let mut report = ClassReport::read(&text).unwrap();
    report.add(report.rounds[0].clone());
    assert_eq!(
        report.to_json(),
        text.trim(),
        "a round that comes again is kept once"
    );
    let table = report.table();
    assert_eq!(table.pupils, ["Ana", "bo", "Cy"]);
    let rows = Vec::from_iter(
        table
            .rows
            .iter()
            .map(|row| (row.word.spelling(), row.misses.clone())),
    );
    assert_eq!(rows[0], ("école".into(), vec![Some(2), Some(1), Some(0)]));
    assert_eq!(rows[1], ("ship".into(), vec![Some(0), Some(1), None]));
    assert_eq!(
        (rows.len(), table.missed_words().len()),
        (5, 2),
        "nobody got to the last word"
    );
}
