//! The code of a match for two chefs.

use chefdash_formats::encoding::Cause;
use chefdash_formats::link::{Challenge, Pasted};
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
        Vec::from_iter(duel.tallies().iter().map(|tally| tally.orders)),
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

#[test]
fn a_pasted_match_is_found_as_mail_delivers_it_and_named_where_a_replay_is_wanted() {
    let code = DUEL.trim();
    let (head, tail) = code.split_at(40);
    let mail = format!("\u{feff}Look:\r\n> https://example.org/#/match/{head}\r\n> {tail}\r\nBye");
    for text in [code, &mail] {
        let read = Pasted::read(text.as_bytes());
        assert_eq!(read, Ok(Pasted::Match(matches::read(code).unwrap())));
        assert_eq!(Challenge::read(text).unwrap_err().cause, Cause::IsAMatch);
        assert_eq!(
            chefdash_formats::link::read_pack(text).unwrap_err()[0].cause,
            Cause::IsAMatch
        );
    }
}
