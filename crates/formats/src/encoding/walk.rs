//! A walk over JSON that notes each fault with its place, and then goes on.
//!
//! A method that returns `None` for a value that is present has always noted a fault.
//!
//! `serde_path_to_error` would stop at the first fault, but a pack's faults are all listed at once.

use super::json::{Json, same};
use super::{Cause, FORMATS, Fault, MAX_FAULTS, NameKind, Shape, echo};
use std::cell::RefCell;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Faults(RefCell<Vec<Fault>>);

impl Faults {
    pub fn root<'a>(&'a self, json: &'a Json) -> JsonNode<'a> {
        JsonNode {
            json,
            path: String::new(),
            faults: self,
        }
    }

    /// Returns what was read if nothing was wrong, and otherwise at least one fault.
    pub fn or<T>(self, read: Option<T>) -> Result<T, Vec<Fault>> {
        let faults = self.0.into_inner();
        match read {
            _ if !faults.is_empty() => Err(faults),
            Some(read) => Ok(read),
            None => Err(vec![Cause::Unrecognised.into()]),
        }
    }
}

#[derive(Clone)]
pub struct JsonNode<'a> {
    pub json: &'a Json,
    path: String,
    faults: &'a Faults,
}

impl<'a> JsonNode<'a> {
    pub fn fault(&self, cause: Cause) {
        let mut faults = self.faults.0.borrow_mut();
        if faults.len() < MAX_FAULTS {
            faults.push(Fault::at(&self.path, cause));
        } else if faults.len() == MAX_FAULTS {
            faults.push(Cause::More.into());
        }
    }

    pub fn expected(&self, shape: Shape) {
        self.fault(Cause::Expected {
            shape,
            found: self.json.echo(),
        });
    }

    pub fn repeated(&self, kind: NameKind) {
        self.fault(Cause::Repeated {
            kind,
            found: self.json.echo(),
        });
    }

    pub fn unknown(&self, kind: NameKind, typed: &str, names: &[&'static str]) {
        // Finding the nearest name is the one slow step, so it is not done for faults past the cap.
        if self.faults.0.borrow().len() <= MAX_FAULTS {
            self.fault(Cause::Unknown {
                kind,
                found: echo(typed),
                nearest: nearest(typed, names),
            });
        }
    }

    /// The nearest name, if the latest fault is that this node is unknown.
    pub fn last_suggestion(&self) -> Option<&'static str> {
        match self.faults.0.borrow().last()? {
            Fault {
                path,
                cause: Cause::Unknown { nearest, .. },
            } if *path == self.path => Some(nearest),
            _ => None,
        }
    }

    pub fn child(&self, key: &str, json: &'a Json) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            json,
            path: [&self.path, dot, key].concat(),
            faults: self.faults,
        }
    }

    /// Checks that this is an object whose keys are all among `names`, with none repeated.
    pub fn object(&self, names: &[&'static str]) -> Option<&Self> {
        let Json::Object(fields) = self.json else {
            self.expected(Shape::Object);
            return None;
        };
        // Bit n is set once `names[n]` has been seen.
        let mut seen = 0u32;
        for (key, _) in fields {
            match names.iter().position(|name| same(key, name)) {
                None => self.unknown(NameKind::Field, key, names),
                Some(index) if seen & 1 << index != 0 => {
                    self.fault(Cause::Repeated {
                        kind: NameKind::Field,
                        found: Json::text(key).echo(),
                    });
                }
                Some(index) => seen |= 1 << index,
            }
        }
        Some(self)
    }

    /// A field that may be absent or `null`.
    pub fn get(&self, name: &str) -> Option<Self> {
        let json = self
            .json
            .get(name)
            .filter(|json| !matches!(json, Json::Null))?;
        Some(self.child(name, json))
    }

    pub fn need(&self, name: &str) -> Option<Self> {
        let field = self.get(name);
        if field.is_none() {
            self.child(name, &Json::Null).fault(Cause::Missing);
        }
        field
    }

    /// A field that must be a whole number.
    pub fn need_number(&self, name: &str, range: RangeInclusive<u32>) -> Option<u32> {
        self.need(name)?.number(range)
    }

    /// Does what [`Self::need_number`] does, but also returns a number that is out of range, so
    /// that a draft can hold it. Returns 0 if the field is missing or is no `u32`.
    pub fn typed_number(&self, name: &str, range: RangeInclusive<u32>) -> u32 {
        self.need_number(name, range);
        match self.json.get(name) {
            Some(&Json::Whole(number)) => u32::try_from(number).unwrap_or(0),
            _ => 0,
        }
    }

    /// Whether a field that may be absent is `true`.
    pub fn is_on(&self, name: &str) -> bool {
        match self.get(name) {
            Some(JsonNode {
                json: Json::Flag(on),
                ..
            }) => return *on,
            Some(other) => other.expected(Shape::Flag),
            None => {}
        }
        false
    }

    /// Reads a file's format. An unknown format ends the walk, because the file's other faults
    /// would only mislead.
    pub fn format(&self) -> Option<u32> {
        let Json::Object(_) = self.json else {
            self.expected(Shape::Object);
            return None;
        };
        match self.need_number("format", 0..=u32::MAX) {
            Some(found) if !FORMATS.contains(&found) => {
                self.fault(Cause::NewerFormat { found });
                None
            }
            found => Some(found.unwrap_or(*FORMATS.end())),
        }
    }

    /// The items of a list, up to `max`.
    pub fn list(&self, min: usize, max: usize) -> Vec<Self> {
        let Json::List(items) = self.json else {
            self.expected(Shape::List);
            return Vec::new();
        };
        let found = items.len();
        if found < min {
            self.fault(Cause::TooFew { found, min });
        } else if found > max {
            self.fault(Cause::TooMany { found, max });
        }
        let item = |(index, json)| Self {
            json,
            path: format!("{}[{index}]", self.path),
            faults: self.faults,
        };
        items.iter().take(max).enumerate().map(item).collect()
    }

    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let (min, max) = range.into_inner();
        match *self.json {
            Json::Whole(number) if number >= min.into() && number <= max.into() => {
                Some(number as u32)
            }
            Json::Text(_) => {
                self.expected(Shape::Number);
                None
            }
            _ => {
                self.fault(Cause::OutOfRange {
                    found: self.json.echo(),
                    min,
                    max,
                });
                None
            }
        }
    }

    pub fn text(&self) -> Option<&'a str> {
        let Json::Text(text) = self.json else {
            self.expected(Shape::Text);
            return None;
        };
        Some(text)
    }

    /// Reads one line of text, of at most `max` characters.
    pub fn line(&self, max: usize) -> Option<&'a str> {
        let text = self.text()?;
        let found = text.chars().count();
        if found > max {
            self.fault(Cause::TooLong { found, max });
        } else if text.chars().any(char::is_control) {
            self.fault(Cause::ControlCharacter);
        }
        Some(text)
    }

    /// The place of this text among `ids`.
    pub fn one_of(&self, kind: NameKind, ids: &[&'static str]) -> Option<usize> {
        let typed = self.text()?;
        let index = ids.iter().position(|id| same(typed, id));
        if index.is_none() {
            self.unknown(kind, typed, ids);
        }
        index
    }
}

/// The name that is the fewest edits away from `typed`. If either text contains the other, and the
/// shorter has at least four letters, that counts as one edit.
fn nearest(typed: &str, names: &[&'static str]) -> &'static str {
    let typed = typed.as_bytes()[..typed.len().min(32)].to_ascii_lowercase();
    let distance = |name: &&str| {
        let edits = strsim::generic_levenshtein(&typed, &name.as_bytes().to_vec());
        let holds = |whole: &[u8], part: &[u8]| {
            part.len() > 3 && whole.windows(part.len()).any(|window| window == part)
        };
        let inside = holds(&typed, name.as_bytes()) || holds(name.as_bytes(), &typed);
        // If two names are equally near, the one of the same length wins, since that is the
        // likelier typing mistake.
        (
            if inside { 1 } else { edits },
            edits + name.len().abs_diff(typed.len()),
        )
    };
    names.iter().copied().min_by_key(distance).unwrap_or("")
}
