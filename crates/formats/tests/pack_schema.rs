//! Tests that the published JSON Schema and the pack reader agree.

mod samples;

use chefdash_formats::PackFile;
use chefdash_formats::encoding::NameKind;
use chefdash_formats::pack::{Cause, SCHEMA};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::pantry::{Dish, PANTRY};
use jsonschema::Validator;
use samples::{block, sample, with};
use serde_json::{Value, json};

fn schema() -> Value {
    serde_json::from_str(SCHEMA).unwrap()
}

/// Builds the validator. That also checks that the schema is valid JSON Schema.
fn validator() -> Validator {
    jsonschema::validator_for(&schema()).unwrap()
}

/// Whether the reader accepts the file. Faults between two fields are ignored, because a schema
/// cannot express them.
fn reader_takes(file: &str) -> bool {
    let faults = Pack::read(file.as_bytes()).err().unwrap_or_default();
    faults.iter().all(|fault| {
        matches!(
            fault.cause,
            Cause::NotInLevel { .. }
                | Cause::NeedsFormat { .. }
                | Cause::Clash { .. }
                | Cause::TooManyTiles { .. }
                | Cause::Repeated {
                    kind: NameKind::LevelId,
                    ..
                }
                | Cause::More
        )
    })
}

/// Collects each value inside `value` with its JSON pointer. Of a list, it visits only the last
/// item.
fn places(pointer: String, value: &Value, found: &mut Vec<(String, Value)>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| places(format!("{pointer}/{key}"), field, found)),
        Value::Array(items) => places(
            format!("{pointer}/{}", items.len() - 1),
            &items[items.len() - 1],
            found,
        ),
        _ => {}
    }
    found.push((pointer, value.clone()));
}

/// Values to try at a pointer: those at and beside every limit, and one of every wrong type.
fn probes(pointer: &str, value: &Value) -> Vec<Value> {
    let limits = [
        0, 1, 2, 3, 5, 12, 20, 32, 60, 100, 200, 240, 500, 600, 2000, 3000, 9999, 10_000, 30_000,
        60_000,
    ];
    let numbers = limits
        .into_iter()
        .flat_map(|limit: i64| [limit - 1, limit, limit + 1]);
    let sizes = numbers
        .clone()
        .filter(|size| (0..=241).contains(size))
        .map(|size| size as usize);
    let mut probes = vec![
        json!(1.5),
        json!(true),
        json!("a\tb"),
        json!([[]]),
        json!({"unknown": 1}),
    ];
    match value {
        Value::Number(_) => probes.extend(numbers.map(Value::from)),
        // The reader takes a blank text for an absent one.
        Value::String(_) => probes.extend(
            sizes
                .filter(|&size| size > 0)
                .map(|size| json!("é".repeat(size))),
        ),
        Value::Array(items) => {
            probes.extend(sizes.map(|size| json!(vec![&items[0]; size])));
            if pointer.ends_with("ingredients") {
                probes.extend(
                    (1..=13).map(|size| PANTRY[..size].iter().map(|food| food.id).collect()),
                );
            }
        }
        Value::Object(fields) => {
            for key in fields.keys() {
                let others = fields.iter().filter(|(other, _)| *other != key);
                probes.push(
                    others
                        .map(|(key, field)| (key.clone(), field.clone()))
                        .collect(),
                );
            }
            let languages = |size| {
                ('a'..='z')
                    .take(size)
                    .map(|letter| (format!("a{letter}"), "x"))
                    .collect()
            };
            probes.extend([12, 13].map(languages));
        }
        _ => {}
    }
    probes
}

#[test]
fn the_schema_accepts_the_guides_example_and_the_sample() {
    let validator = validator();
    for file in [
        block("packs.md", "json"),
        sample("pack-1.json"),
        sample("pack-2.json"),
        sample("pack-3.json"),
    ] {
        validator
            .validate(&serde_json::from_str(&file).unwrap())
            .unwrap();
    }
}

#[test]
fn the_schema_lists_the_pantry() {
    let names = &schema()["$defs"];
    assert_eq!(
        names["ingredient"]["enum"],
        PANTRY.iter().map(|food| food.id).collect::<Value>()
    );
    assert_eq!(
        names["level"]["properties"]["dish"]["enum"],
        json!(Dish::ALL.map(Dish::id))
    );
}

#[test]
fn the_schema_and_the_reader_agree_on_every_field_at_every_limit() {
    ["pack-1.json", "pack-2.json"]
        .map(sample)
        .into_iter()
        .for_each(assert_agreement);
}

fn assert_agreement(clean: String) {
    let (validator, mut found) = (validator(), Vec::new());
    places(
        String::new(),
        &serde_json::from_str(&clean).unwrap(),
        &mut found,
    );
    let mut verdicts = [0, 0];
    for (pointer, value) in found.iter().filter(|(pointer, _)| !pointer.is_empty()) {
        for probe in probes(pointer, value) {
            let file = with(&clean, pointer, probe.clone());
            let valid = validator.is_valid(&serde_json::from_str(&file).unwrap());
            assert_eq!(valid, reader_takes(&file), "{pointer} = {probe}");
            verdicts[usize::from(valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}
