//! The published schema against the reader.

mod samples;

use chefdash_formats::PackFile;
use chefdash_formats::encoding::Kind;
use chefdash_formats::v1::pack::{Cause, SCHEMA};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::pantry::{Dish, PANTRY};
use samples::{block, sample, with};
use serde_json::{Value, json};

/// Validates with the keywords that the schema uses, and panics at any other.
fn holds(root: &Value, schema: &Value, value: &Value) -> bool {
    let Value::Object(keywords) = schema else {
        return schema == true;
    };
    let (text, items, fields) = (value.as_str(), value.as_array(), value.as_object());
    let fields_all = |test: &dyn Fn(&String, &Value) -> bool| {
        fields
            .into_iter()
            .flatten()
            .all(|(key, field)| test(key, field))
    };
    keywords.iter().all(|(keyword, rule)| {
        let list = || rule.as_array().unwrap();
        let least =
            |size: Option<usize>| size.is_none_or(|size| size as u64 >= rule.as_u64().unwrap());
        let most =
            |size: Option<usize>| size.is_none_or(|size| size as u64 <= rule.as_u64().unwrap());
        match keyword.as_str() {
            "$schema" | "$defs" | "title" | "description" => true,
            "$ref" => holds(
                root,
                root.pointer(&rule.as_str().unwrap()[1..]).unwrap(),
                value,
            ),
            "anyOf" => list().iter().any(|choice| holds(root, choice, value)),
            "not" => !holds(root, rule, value),
            "const" => rule == value,
            "enum" => list().contains(value),
            "type" => match rule.as_str().unwrap() {
                "object" => value.is_object(),
                "array" => value.is_array(),
                "string" => value.is_string(),
                "integer" => value.is_i64(),
                "boolean" => value.is_boolean(),
                other => panic!("type {other}"),
            },
            "minimum" => value
                .as_i64()
                .is_none_or(|number| Some(number) >= rule.as_i64()),
            "maximum" => value
                .as_i64()
                .is_none_or(|number| Some(number) <= rule.as_i64()),
            "maxLength" => most(text.map(|text| text.chars().count())),
            "pattern" => text.is_none_or(|text| matches(rule.as_str().unwrap(), text)),
            "minItems" => least(items.map(Vec::len)),
            "maxItems" => most(items.map(Vec::len)),
            "uniqueItems" => {
                items.is_none_or(|all| (0..all.len()).all(|at| !all[..at].contains(&all[at])))
            }
            "items" => items
                .into_iter()
                .flatten()
                .all(|item| holds(root, rule, item)),
            "minProperties" => least(fields.map(|all| all.len())),
            "maxProperties" => most(fields.map(|all| all.len())),
            "required" => fields.is_none_or(|all| {
                list()
                    .iter()
                    .all(|key| all.contains_key(key.as_str().unwrap()))
            }),
            "propertyNames" => fields_all(&|key, _| holds(root, rule, &json!(key))),
            "properties" => {
                fields_all(&|key, field| rule.get(key).is_none_or(|own| holds(root, own, field)))
            }
            "additionalProperties" => fields_all(&|key, field| {
                schema["properties"].get(key).is_some() || holds(root, rule, field)
            }),
            other => panic!("keyword {other}"),
        }
    })
}

fn matches(pattern: &str, text: &str) -> bool {
    match pattern {
        r"\S" => !text.trim().is_empty(),
        r"[\u0000-\u001f\u007f-\u009f]" => text.chars().any(char::is_control),
        "^[a-z]{2,3}$" => {
            (2..=3).contains(&text.len()) && text.bytes().all(|letter| letter.is_ascii_lowercase())
        }
        other => panic!("pattern {other}"),
    }
}

fn schema() -> Value {
    serde_json::from_str(SCHEMA).unwrap()
}

/// Whether the reader finds no fault but those between fields, which a schema cannot see.
fn reader_takes(file: &str) -> bool {
    let faults = Pack::read(file.as_bytes()).err().unwrap_or_default();
    faults.iter().all(|fault| {
        matches!(
            fault.cause,
            Cause::NotInLevel { .. }
                | Cause::TooManyTiles { .. }
                | Cause::Repeated {
                    kind: Kind::LevelId,
                    ..
                }
                | Cause::More
        )
    })
}

/// Each value in `value` with its pointer, going only into the last item of a list.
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

/// Values at and beside every limit, and of every wrong kind.
fn probes(pointer: &str, value: &Value) -> Vec<Value> {
    let limits = [
        0, 1, 2, 5, 12, 20, 32, 60, 100, 200, 240, 500, 600, 9999, 10_000, 30_000,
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
    let schema = schema();
    for file in [block("packs.md", "json"), sample("pack-1.json")] {
        assert!(holds(
            &schema,
            &schema,
            &serde_json::from_str(&file).unwrap()
        ));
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
    let (schema, clean, mut found) = (schema(), sample("pack-1.json"), Vec::new());
    places(
        String::new(),
        &serde_json::from_str(&clean).unwrap(),
        &mut found,
    );
    let mut verdicts = [0, 0];
    for (pointer, value) in found.iter().filter(|(pointer, _)| !pointer.is_empty()) {
        for probe in probes(pointer, value) {
            let file = with(&clean, pointer, probe.clone());
            let valid = holds(&schema, &schema, &serde_json::from_str(&file).unwrap());
            assert_eq!(valid, reader_takes(&file), "{pointer} = {probe}");
            verdicts[usize::from(valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}
