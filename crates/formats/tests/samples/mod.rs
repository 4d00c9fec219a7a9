//! The sample of each format, and the ways in which people and tools change one.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod checks;

use chefdash_formats::{PackFile, ReplayFile};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;
use chefdash_rules::round::Replay;
use serde_json::Value;

pub const REPLAYS: [&str; 7] = [
    "replay-1",
    "replay-1-daily",
    "replay-1-kitchen",
    "replay-1-rush",
    "replay-2-daily",
    "replay-2-kitchen",
    "replay-2-truck",
];

pub fn file(path: &str) -> String {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path)
        .expect(&path)
        .replace("\r\n", "\n")
}

pub fn sample(name: &str) -> String {
    file(&format!("tests/fixtures/formats/{name}"))
}

pub fn pack() -> Pack {
    Pack::read(sample("pack-1.json").as_bytes()).unwrap()
}

pub fn pack_2() -> Pack {
    Pack::read(sample("pack-2.json").as_bytes()).unwrap()
}

pub fn replay(name: &str) -> Replay {
    Replay::read(sample(&format!("{name}.json")).as_bytes()).unwrap()
}

/// A text in English and Spanish.
pub fn both(english: &str, spanish: &str) -> Text {
    Text(vec![
        ("en".into(), english.into()),
        ("es".into(), spanish.into()),
    ])
}

/// The first block in `language` of a reference page of the manual.
pub fn block(page: &str, language: &str) -> String {
    let page = file(&format!("../../docs/reference/{page}"));
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split("```").next().unwrap().into()
}

/// `json` with the value at `pointer` set, or added to its object.
pub fn with(json: &str, pointer: &str, value: Value) -> String {
    let mut json: Value = serde_json::from_str(json).unwrap();
    let (owner, key) = pointer.rsplit_once('/').unwrap();
    match json.pointer_mut(owner).expect(pointer) {
        Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
        object => object[key] = value,
    }
    json.to_string()
}

/// `text` with each line end, with and without a byte order mark.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{}", text.replace('\n', end));
            files.push(text.into_bytes());
        }
    }
    files
}
