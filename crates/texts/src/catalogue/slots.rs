//! A slot is a placeholder in a text. The files in `locales/` name it, as in `{{name}}`. The texts
//! that the browser gets number it, as in `{0}`.
//!
//! The code passes a text's values in the order in which the English text names its slots, unless
//! [`VALUE_ORDERS`] gives another order. A translation may put the slots in any order.

use super::Key;

/// The texts whose English skips a value or names the values out of order. Each row has the text's
/// area, its name, and the names of the values in the order that the code passes them.
const VALUE_ORDERS: [(&str, &str, &[&str]); 3] = [
    (
        "twist_line",
        "fight",
        &["boss", "attack", "rest", "penalty"],
    ),
    ("twist_line", "line", &["boss", "customers"]),
    ("twist_line", "timing", &["boss", "food"]),
];

/// The names of the slots in `text`, each once, in the order in which they appear.
pub fn names(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in text.split("{{").skip(1) {
        let name = rest.split("}}").next().unwrap_or(rest);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The names of the values that the code passes to a text, in order.
pub fn value_order<'a>((area, name): &Key, english: &'a str) -> Vec<&'a str> {
    let listed = VALUE_ORDERS
        .iter()
        .find(|(listed_area, listed_name, _)| listed_area == area && listed_name == name);
    listed.map_or_else(|| names(english), |(_, _, order)| order.to_vec())
}

/// `text` with each slot's name replaced by its position in `order`.
pub fn numbered(text: &str, order: &[&str]) -> String {
    let mut text = text.to_owned();
    for (position, name) in order.iter().enumerate() {
        text = text.replace(&["{{", name, "}}"].concat(), &format!("{{{position}}}"));
    }
    text
}

/// Whether `text` has a slot in single braces, such as `{0}` or `{name}`. That is a fault in a
/// locale file, which must write `{{name}}`.
pub fn has_single_braces(text: &str) -> bool {
    let without_slots = text.replace("{{", "");
    let mut after_braces = without_slots.split('{').skip(1);
    after_braces.any(|rest| rest.starts_with(char::is_alphanumeric))
}
