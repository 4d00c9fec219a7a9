//! Parses text into a tree with `serde_json`, and places its errors by line and character.

use super::Json;
use crate::encoding::{Cause, Fault, Syntax};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

impl Json {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        if text.trim().is_empty() {
            return Err(Cause::Empty.into());
        }
        serde_json::from_str(text).map_err(|error| syntax(text, &error).into())
    }
}

fn syntax(text: &str, error: &serde_json::Error) -> Cause {
    // `serde_json` counts columns in bytes, but a fault counts characters. It also reports an error
    // at a line break as column 0 of the next line, which is moved back here to the end of the line
    // before.
    let (line, bytes) = (error.line(), error.column());
    let is_at_line_break = bytes == 0 && line > 1 && !error.is_eof();
    let (line, bytes) = if is_at_line_break {
        (line - 1, usize::MAX)
    } else {
        (line, bytes)
    };
    let row = text
        .split_inclusive('\n')
        .nth(line.saturating_sub(1))
        .unwrap_or("");
    let (mut column, mut letter) = (0, ' ');
    for (_, next) in row.char_indices().take_while(|&(at, _)| at < bytes) {
        (column, letter) = (column + 1, next);
    }
    // `serde_json` tells these errors apart only in its messages.
    let message = error.to_string();
    let syntax = [
        ("EOF", Syntax::EndsEarly),
        ("trailing comma", Syntax::TrailingComma),
        ("trailing characters", Syntax::TextFollows),
        ("recursion", Syntax::TooDeep),
    ]
    .into_iter()
    .find(|(start, _)| message.starts_with(start))
    .map_or(Syntax::Unexpected(letter), |(_, syntax)| syntax);
    Cause::Syntax {
        line,
        column: column.max(1),
        syntax,
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, on: bool) -> Result<Json, E> {
        Ok(Json::Flag(on))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(number
            .try_into()
            .map_or(Json::Inexact(i64::MAX), Json::Whole))
    }

    /// Some tools write 40 as `40.0`.
    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        let whole = number as i64;
        Ok(if whole as f64 == number {
            Json::Whole(whole)
        } else {
            Json::Inexact(whole)
        })
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element()? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = source.next_entry()? {
            fields.push(field);
        }
        Ok(Json::Object(fields))
    }
}
