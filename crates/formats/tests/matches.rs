//! The code of a match for two chefs.

use chefdash_formats::matches;

const DUEL: &str = include_str!("fixtures/formats/match-2-duel.code");
const COOP: &str = include_str!("fixtures/formats/match-2-coop.code");

#[test]
fn the_sample_matches_play_as_they_did_and_are_written_alike() {
    let [duel, coop] = [DUEL, COOP].map(|code| {
        let replay = matches::read(code.trim()).unwrap();
        assert_eq!(matches::code(&replay), code.trim());
        replay.play()
    });
    assert_eq!(
        Vec::from_iter(duel.tallies().iter().map(|own| own.orders)),
        [[7, 6], [9, 9], [10, 9]]
    );
    assert_eq!(coop.kitchen(0).score().orders(), 7);
}

#[test]
fn a_match_is_read_with_what_a_chat_adds_and_refused_when_cut_short() {
    let code = DUEL.trim();
    assert_eq!(
        matches::read(&format!("{code}). Good game!")),
        matches::read(code)
    );
    assert!((0..code.len()).all(|length| matches::read(&code[..length]).is_err()));
}
