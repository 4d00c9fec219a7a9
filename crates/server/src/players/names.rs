//! The names of players and clubs.

use super::secrets;
use crate::{Refusal, Result, limits};
use chefdash_rules::content::text;
use rustrict::{CensorStr, Type};

#[rustfmt::skip]
const MOODS: [&str; 16] = [
    "Brave", "Breezy", "Bright", "Clever", "Crispy", "Dapper", "Golden", "Jolly",
    "Lucky", "Mellow", "Merry", "Nimble", "Plucky", "Snappy", "Sunny", "Zesty",
];
#[rustfmt::skip]
const FOODS: [&str; 16] = [
    "Bagel", "Basil", "Biscuit", "Carrot", "Churro", "Dumpling", "Lemon", "Mango",
    "Muffin", "Noodle", "Olive", "Pancake", "Pepper", "Pretzel", "Radish", "Waffle",
];

pub fn generated() -> String {
    let [mood, food, number] = secrets::random().map(usize::from);
    format!("{} {} {}", MOODS[mood % 16], FOODS[food % 16], 100 + number)
}

/// A name that can be shown, whatever it says.
pub fn tidy(typed: &str) -> Result<String> {
    let name = Vec::from_iter(typed.split_whitespace()).join(" ");
    let reorders = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let fault = if text::is_blank(&name) {
        "a name needs something that can be seen".into()
    } else if name.chars().count() > limits::NAME_CHARACTERS {
        format!("a name has at most {} characters", limits::NAME_CHARACTERS)
    } else if name.contains(char::is_control) || name.contains(reorders) {
        "a name has no control characters".into()
    } else {
        return Ok(name);
    };
    Err(Refusal::invalid("bad_name", fault))
}

/// The typed name, or with none a generated one. Only the worst are refused, as the filter takes
/// ordinary Spanish for rude at any lower threshold.
pub fn chosen(typed: Option<&str>) -> Result<String> {
    match typed.map(tidy).transpose()? {
        Some(name) if name.is(Type::INAPPROPRIATE & Type::SEVERE) => Err(Refusal::invalid(
            "rude_name",
            "that name is not allowed here",
        )),
        name => Ok(name.unwrap_or_else(generated)),
    }
}
