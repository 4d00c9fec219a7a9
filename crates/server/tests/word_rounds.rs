//! Tests that a room of words always ends, and that only its founder is told who missed what.

use chefdash_formats::room::*;
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::content::level::Level;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::text::Text;
use chefdash_rules::content::words::Word;
use chefdash_rules::modes::Stage;
use chefdash_server::rooms::{Recipient, Room};

const FOUNDER: u32 = 1;
const GUEST: u32 = 2;
/// By this time a round of the shortest limit is over, although nobody has tapped.
const ROUND_OVER_MS: i64 = COUNTDOWN_MS + 60_000 + LATEST_TAP_MS;

fn choose(answer: &str) -> ToRoom {
    let word = Word {
        clue: None,
        answer: answer.into(),
    };
    let level = Level::of_words(1, Text::english("Words"), Dish::Burger, vec![word]);
    ToRoom::Choose(Choices {
        knockout: false,
        cup: false,
        levels: vec![level_code(Stage::new("mine", level))],
        assists: true,
        locked: false,
        typed_names: true,
        podium_only: false,
    })
}

/// A room of three that is about to play a word, and the founder's key.
fn class() -> (Room, String) {
    let mut room = Room::new(0);
    for _ in 0..3 {
        room.hello(0, Hello::default()).unwrap();
    }
    let (_, FromRoom::Seated { key, .. }) = room.take_messages().remove(0) else {
        panic!("the first message gives a seat");
    };
    room.handle(0, FOUNDER, choose("cat"));
    (room, key)
}

/// Who has been sent which word round since the last call.
fn sent(room: &mut Room) -> Vec<(Recipient, u32)> {
    let rounds = room
        .take_messages()
        .into_iter()
        .filter_map(|(to, message)| match message {
            FromRoom::WordRound(round) => Some((to, round.round)),
            _ => None,
        });
    rounds.collect()
}

#[test]
fn a_round_that_nobody_plays_ends_at_its_time_limit_and_is_reported() {
    let (mut room, _) = class();
    room.handle(0, FOUNDER, ToRoom::Start);
    room.tick(ROUND_OVER_MS - 1);
    assert!(room.is_in_round());
    room.tick(ROUND_OVER_MS);
    assert!(!room.is_in_round());
    assert_eq!(sent(&mut room), [(Recipient::Seat(FOUNDER), 1)]);
}

#[test]
fn a_guest_who_stands_in_as_host_gets_nothing_and_the_founder_gets_it_all_later() {
    let (mut room, key) = class();
    room.mark_away(0, FOUNDER);
    for start in [100_000, 200_000] {
        room.tick(start);
        room.handle(start, GUEST, ToRoom::Start);
        assert!(room.is_in_round());
        room.tick(start + ROUND_OVER_MS);
    }
    room.handle(300_000, GUEST, ToRoom::Kept { round: 1 });
    assert!(
        sent(&mut room)
            .iter()
            .all(|(to, _)| *to == Recipient::Seat(FOUNDER))
    );

    // The rounds also outlast a move to another node.
    let mut room = Room::restore(&room.store().unwrap(), 300_000).unwrap();
    let hello = Hello {
        key: Some(key),
        ..Hello::default()
    };
    room.hello(300_000, hello.clone()).unwrap();
    for round in [1, 2] {
        assert_eq!(sent(&mut room), [(Recipient::Seat(FOUNDER), round)]);
        room.handle(300_000, FOUNDER, ToRoom::Kept { round });
    }
    room.hello(300_000, hello).unwrap();
    assert_eq!(sent(&mut room), []);
    assert!(!room.store().unwrap().contains("pupils"));
}

#[test]
fn an_answer_is_checked_as_every_other_text_is() {
    let (mut room, _) = class();
    room.handle(0, FOUNDER, choose("a\u{202e}b c"));
    let is_refusal = |message: &FromRoom| matches!(message, FromRoom::Refused(error) if error.error == ErrorCode::BadText && error.message.starts_with("answer 1 of level 1"));
    assert!(
        room.take_messages()
            .iter()
            .any(|(_, message)| is_refusal(message))
    );
}
