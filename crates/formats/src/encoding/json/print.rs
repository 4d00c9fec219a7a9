//! Prints a tree as text. A pack's id is a hash of this text, so not a byte of it may change.

use super::Json;

impl Json {
    pub fn compact(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Prints the tree with indentation, unless that would take it past `limit` bytes.
    pub fn layout(&self, limit: usize) -> String {
        let text = self.indented("\n") + "\n";
        if text.len() > limit {
            self.compact()
        } else {
            text
        }
    }

    /// `margin` is the text that starts a line at this depth. Only a value that holds lists or
    /// objects takes several lines. A `serde_json` formatter cannot do that, because it does not
    /// see the items before it writes them.
    fn indented(&self, margin: &str) -> String {
        let (open, close, items) = match self {
            Self::List(items) => (
                '[',
                ']',
                Vec::from_iter(items.iter().map(|item| (String::new(), item))),
            ),
            Self::Object(fields) => {
                let label = |key| Self::text(key).compact() + ": ";
                (
                    '{',
                    '}',
                    Vec::from_iter(fields.iter().map(|(key, item)| (label(key), item))),
                )
            }
            _ => return self.compact(),
        };
        let nested = items
            .iter()
            .any(|(_, item)| matches!(item, Self::List(_) | Self::Object(_)));
        let inner = format!("{margin}  ");
        let items = Vec::from_iter(
            items
                .into_iter()
                .map(|(label, item)| label + &item.indented(&inner)),
        );
        if nested {
            format!(
                "{open}{inner}{}{margin}{close}",
                items.join(&format!(",{inner}"))
            )
        } else {
            format!("{open}{}{close}", items.join(", "))
        }
    }
}
