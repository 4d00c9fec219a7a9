//! A word has one meaning, so two public types of the workspace do not share a name.

use chefdash_architecture::source_files;
use std::collections::BTreeMap;

const CRATES: &str = "app career formats host lists rules server site sound texts web";

/// These names mean the same thing wherever they are defined. Each is either the two ends' views of
/// one thing, or a name that Rust programs give to a type of each module.
const SAME_MEANING: [&str; 5] = ["Account", "Database", "Options", "Result", "Socket"];

/// The migration keeps its own copies of format 1's types, under the names that they had.
const FROZEN_COPIES: &str = "save::migration::v1";

/// The name of the public type that this line of code defines, if it defines one.
fn defined_type(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    words.next().filter(|word| word.starts_with("pub"))?;
    words
        .next()
        .filter(|word| ["enum", "struct", "trait", "type"].contains(word))?;
    let name = words
        .next()?
        .split(|letter: char| !letter.is_alphanumeric())
        .next();
    name.filter(|name| !name.is_empty())
}

#[test]
fn no_two_public_types_share_a_name() {
    let mut places = BTreeMap::<String, Vec<String>>::new();
    for crate_name in CRATES.split(' ') {
        for file in source_files(crate_name) {
            let module = file.module.join("::");
            if module == FROZEN_COPIES {
                continue;
            }
            for name in file.code.lines().filter_map(defined_type) {
                places
                    .entry(name.into())
                    .or_default()
                    .push(format!("{crate_name}::{module}"));
            }
        }
    }
    assert!(places.len() > 300, "the scan has missed most types");
    places.retain(|name, places| places.len() > 1 && !SAME_MEANING.contains(&name.as_str()));
    assert!(places.is_empty(), "{places:#?}");
}
