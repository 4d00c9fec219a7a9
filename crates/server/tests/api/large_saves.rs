//! Bodies for `POST me/save` that are large, and legal.
#![allow(
    dead_code,
    reason = "the benchmark and the binary's tests use this file too"
)]

use chefdash_career::progress::{Career, LevelRecord};
use chefdash_formats::save::Record as _;

/// This many levels make a career of about 430 KB.
pub const VETERAN_LEVELS: u32 = 6500;

/// A career with three stars on this many levels.
fn career(levels: u32) -> String {
    let record = |number: u32| LevelRecord {
        pack: format!("pack-{:04}", number / 20),
        level: 1 + number % 20,
        stars: 3,
        ..LevelRecord::default()
    };
    let mut progress = Career::default().progress();
    progress.records = (0..levels).map(record).collect();
    Career::opening(&progress).write()
}

/// The body of a first sync, with this many levels in its career and this many drafts of 1,000,000
/// bytes.
pub fn save(levels: u32, drafts: usize) -> String {
    let text = "x".repeat(1_000_000);
    let draft = |number| format!(r#""draft/d{number}":{{"changed":1,"added":1,"json":"{text}"}}"#);
    let works = Vec::from_iter((0..drafts).map(draft)).join(",");
    let career = career(levels);
    format!(r#"{{"revision":0,"career":{career},"works":{{{works}}}}}"#)
}

/// `json` with spaces after it, up to this size.
pub fn padded(json: &str, bytes: usize) -> String {
    json.to_owned() + &" ".repeat(bytes - json.len())
}
