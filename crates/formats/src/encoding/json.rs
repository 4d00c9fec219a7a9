//! A JSON tree. Unlike `serde_json::Value` it keeps the order of keys and any repeated ones, and
//! links no map into the page.

use super::{Cause, Fault, Syntax, echo};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

#[derive(Clone)]
pub enum Json {
    Null,
    Flag(bool),
    Whole(i64),
    /// A fraction, or a number beyond any limit, by its whole part.
    Inexact(i64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        if text.trim().is_empty() {
            return Err(Cause::Empty.into());
        }
        serde_json::from_str(text).map_err(|error| syntax(text, &error).into())
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn number(number: u32) -> Self {
        Self::Whole(number.into())
    }

    /// Fields that are `Null` are left out.
    pub fn object(fields: Vec<(&str, Self)>) -> Self {
        let given = fields
            .into_iter()
            .filter(|(_, value)| !matches!(value, Self::Null));
        Self::Object(given.map(|(key, value)| (key.into(), value)).collect())
    }

    /// An object, or `Null` if it would have no fields.
    pub fn object_if_any(fields: Vec<(&str, Self)>) -> Self {
        match Self::object(fields) {
            Self::Object(fields) if fields.is_empty() => Self::Null,
            object => object,
        }
    }

    /// `true`, or `Null`.
    pub fn flag_if(on: bool) -> Self {
        if on { Self::Flag(true) } else { Self::Null }
    }

    /// A field of an object, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else {
            return None;
        };
        let field = fields.iter().find(|(key, _)| same(key, name));
        field.map(|(_, value)| value)
    }

    /// The value as a fault shows it.
    pub fn echo(&self) -> String {
        match self {
            Self::Text(text) => format!("\"{}\"", echo(text)),
            Self::List(_) => "[…]".into(),
            Self::Object(_) => "{…}".into(),
            Self::Inexact(whole @ (i64::MIN | i64::MAX)) => format!("{whole}…"),
            Self::Inexact(whole) => format!("{whole}.…"),
            _ => self.compact(),
        }
    }

    pub fn compact(&self) -> String {
        let mut out = String::new();
        self.write(&mut out, "", None);
        out
    }

    /// Laid out to be read and edited, unless that takes it past `limit` bytes.
    pub fn layout(&self, limit: usize) -> String {
        let mut out = String::new();
        self.write(&mut out, " ", Some("\n"));
        out.push('\n');
        if out.len() > limit {
            self.compact()
        } else {
            out
        }
    }

    fn is_nested(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_))
    }

    /// `margin` starts a line at this depth. Only what holds lists or objects takes several lines.
    fn write(&self, out: &mut String, space: &str, margin: Option<&str>) {
        let (brackets, items): (_, Vec<(Option<&str>, &Self)>) = match self {
            Self::Null => return out.push_str("null"),
            Self::Flag(on) => return out.push_str(if *on { "true" } else { "false" }),
            Self::Whole(number) | Self::Inexact(number) => {
                return out.push_str(&number.to_string());
            }
            Self::Text(text) => return quote(out, text),
            Self::List(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Self::Object(fields) => (
                ['{', '}'],
                fields
                    .iter()
                    .map(|(key, item)| (Some(&**key), item))
                    .collect(),
            ),
        };
        let margin = margin.filter(|_| items.iter().any(|(_, item)| item.is_nested()));
        let inner = margin.map(|margin| [margin, "  "].concat());
        out.push(brackets[0]);
        for (index, (key, item)) in items.into_iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            out.push_str(
                inner
                    .as_deref()
                    .unwrap_or(if index > 0 { space } else { "" }),
            );
            if let Some(key) = key {
                quote(out, key);
                out.push(':');
                out.push_str(space);
            }
            item.write(out, space, inner.as_deref());
        }
        out.push_str(margin.unwrap_or(""));
        out.push(brackets[1]);
    }
}

/// Whether `typed` is the key or id `name`, in any letter case.
pub fn same(typed: &str, name: &str) -> bool {
    typed.trim_ascii().eq_ignore_ascii_case(name)
}

fn quote(out: &mut String, text: &str) {
    out.push_str(&serde_json::to_string(text).unwrap_or_default());
}

fn syntax(text: &str, error: &serde_json::Error) -> Cause {
    // `serde_json` counts bytes, and puts a line break at column 0 of the next line.
    let (line, bytes) = (error.line(), error.column());
    let broken = bytes == 0 && line > 1 && !error.is_eof();
    let (line, bytes) = if broken {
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
