//! A JSON tree. `serde_json::Value` would hide a repeated key, which is a fault, and sort the keys,
//! whose order a pack's id depends on.

mod parse;
mod print;

use super::echo;
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Json {
    Null,
    Flag(bool),
    Whole(i64),
    /// A fraction, or a number beyond any limit. Only its whole part is kept.
    Inexact(i64),
    Text(String),
    List(Vec<Json>),
    #[serde(serialize_with = "in_order")]
    Object(Vec<(String, Json)>),
}

fn in_order<S: Serializer>(fields: &[(String, Json)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(fields.iter().map(|(key, value)| (key, value)))
}

impl Json {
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

    /// Returns `true` if `on`, and otherwise `Null`, so that an object leaves the field out.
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
}

/// Whether `typed` is the key or id `name`, in any letter case.
pub fn same(typed: &str, name: &str) -> bool {
    typed.trim_ascii().eq_ignore_ascii_case(name)
}
