//! What must hold for whatever a reader returns. The fuzzers use this file too.

use chefdash_formats::encoding::{Fault, base64url};
use chefdash_formats::link::{self, Pasted};
use chefdash_formats::{PackFile, ReplayFile, matches, pack};
use chefdash_rules::content::level::{MAX_TILES, Pack};
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::MatchReplay;
use chefdash_rules::round::{Input, Options, Replay, Round};
use chefdash_rules::units::Ms;
use chefdash_texts::Words;

pub fn check_replay(replay: &Replay) {
    let round = replay.play();
    assert!(round.is_over());
    assert_eq!(round.replay().play().outcome(), round.outcome());
    assert_eq!(
        Replay::read(replay.to_json().as_bytes()).as_ref(),
        Ok(replay)
    );
    assert_eq!(
        Replay::from_code(&replay.code()).unwrap().play().outcome(),
        round.outcome()
    );
}

pub fn check_pack(pack: &Pack) {
    assert_eq!(Pack::read(pack.to_json().as_bytes()).as_ref(), Ok(pack));
    assert_eq!(link::read_pack(&link::pack_code(pack)).as_ref(), Ok(pack));
    for level in &pack.levels {
        let mut round = Round::new(Stage::new("mine", level.clone()), Options::seeded(1));
        round.input(Ms(1), Input::Tap(round.order().layers[0]));
        round.advance(Ms::MAX);
        assert!(round.is_over() || !level.has_clock());
        assert!(round.grid().len() <= MAX_TILES);
    }
}

fn check_match(read: &MatchReplay) {
    let code = matches::code(read.play().replay());
    assert_eq!(matches::code(&matches::read(&code).unwrap()), code);
}

pub fn check_faults(faults: &[Fault]) {
    assert!((1..=pack::MAX_FAULTS + 1).contains(&faults.len()));
    let words = ["en", "es"].map(Words::built_in);
    for fault in faults {
        let [english, spanish] = words.each_ref().map(|words| fault.describe(words));
        assert_ne!(english, spanish);
        for message in [english, spanish] {
            assert!(
                message.len() < 1000 && !message.contains(char::is_control),
                "{message:?}"
            );
        }
    }
}

pub fn check_every_reader(bytes: &[u8]) {
    match Pasted::read(bytes) {
        Ok(Pasted::Challenge(challenge)) => check_replay(&challenge.replay),
        Ok(Pasted::Pack(pack)) => check_pack(&pack),
        Ok(Pasted::Match(played)) => check_match(&played),
        Err(faults) => check_faults(&faults),
    }
    Replay::read(bytes).map_or_else(|fault| check_faults(&[fault]), |read| check_replay(&read));
    Pack::read(bytes).map_or_else(|faults| check_faults(&faults), |read| check_pack(&read));
    matches::read(&String::from_utf8_lossy(bytes))
        .map_or_else(|fault| check_faults(&[fault]), |read| check_match(&read));
}

/// The letters between a code's head and its checksum.
pub fn body(code: &str) -> &str {
    &code[6..code.len() - 6]
}

/// A code with a right length and checksum, made as the manual describes it.
pub fn seal(kind_and_version: &str, body: &str) -> String {
    let length = (body.len() as u32 + 12).to_be_bytes();
    let mut code = format!(
        "{kind_and_version}{}{body}",
        base64url::encode(&length[1..])
    );
    let crc = !code.bytes().fold(u32::MAX, |crc, byte| {
        (0..8).fold(crc ^ u32::from(byte), |crc, _| {
            (crc >> 1) ^ (0xEDB8_8320 * (crc & 1))
        })
    });
    code.extend((0..6).map(|at| {
        char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"[(crc >> (5 * at)) as usize % 32])
    }));
    code
}
