//! One file of `locales/`, as the build reads it: areas of texts, in i18next's JSON layout.

mod faults;
mod output;
mod slots;
#[cfg(test)]
mod tests;

pub use output::TextDownload;

use std::collections::BTreeMap;

/// The answers of `Intl.PluralRules`. A counted text has a key for each one that its language uses.
const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// Stands in for the plural form of a text that counts nothing.
const UNCOUNTED: &str = "";

/// The area for the names and notes of the game's own packs. Its keys are the English texts.
const HOUSE_PACKS: &str = "house_packs";

/// A text's area and name.
type Key = (String, String);

/// The wordings of one text, by plural form.
type Forms = BTreeMap<&'static str, String>;

#[derive(Debug, PartialEq)]
pub struct Catalogue {
    texts: BTreeMap<Key, Forms>,
    /// The translations of the game's own packs, by their English.
    house_packs: BTreeMap<String, String>,
}

impl Catalogue {
    /// Translators' tools write an empty string for what is not translated, such as a `_many` form
    /// that a language needs only for millions. An empty string is read as if its key were absent.
    pub fn read(json: &str) -> Result<Self, serde_json::Error> {
        let mut areas: BTreeMap<String, BTreeMap<String, String>> =
            serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
        for entries in areas.values_mut() {
            entries.retain(|_, text| !text.is_empty());
        }
        let house_packs = areas.remove(HOUSE_PACKS).unwrap_or_default();
        let mut texts = BTreeMap::<Key, Forms>::new();
        for (area, entries) in areas {
            for (key, text) in entries {
                let (name, form) = split_plural_form(&key);
                let forms = texts.entry((area.clone(), name.into())).or_default();
                forms.insert(form, text);
            }
        }
        Ok(Self { texts, house_packs })
    }

    pub fn language_name(&self) -> &str {
        let forms = self.texts.get(&("language".into(), "name".into()));
        forms.and_then(usual_wording).unwrap_or_default()
    }
}

/// Splits `orders_one` into `orders` and `one`.
fn split_plural_form(key: &str) -> (&str, &'static str) {
    let split = |form| Some((key.strip_suffix(form)?.strip_suffix('_')?, form));
    PLURAL_FORMS
        .into_iter()
        .find_map(split)
        .unwrap_or((key, UNCOUNTED))
}

/// The only wording of a text that counts nothing, or the `other` form of one that counts.
fn usual_wording(forms: &Forms) -> Option<&str> {
    let wording = forms.get(UNCOUNTED).or_else(|| forms.get("other"));
    wording.map(String::as_str)
}

/// Whether `tag` is a language's code, with or without a script or a region after a hyphen.
pub fn is_language_tag(tag: &str) -> bool {
    let mut subtags = tag.split('-');
    let code = subtags.next().unwrap_or_default();
    let is_subtag = |subtag: &str| {
        !subtag.is_empty() && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    (2..=3).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_lowercase())
        && subtags.all(is_subtag)
}
