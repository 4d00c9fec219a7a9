//! One file of `locales/`, as the build reads it: areas of texts, in i18next's JSON layout.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// What `Intl.PluralRules` can answer. A counted text has a key for each that its language uses.
const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// A text's forms, by plural form. A text that counts nothing has one, under "".
type Forms = BTreeMap<&'static str, String>;

/// The area for the words of the game's own packs. Its keys are their English.
const HOUSE_PACKS: &str = "house_packs";

/// By area and name; and the packs' words.
pub struct Catalogue(BTreeMap<(String, String), Forms>, BTreeMap<String, String>);

fn slots(text: &str) -> BTreeSet<&str> {
    let after_braces = text.split('{').skip(1);
    after_braces
        .map(|own| own.split('}').next().unwrap_or(own))
        .collect()
}

impl Catalogue {
    pub fn read(json: &str) -> Result<Self, serde_json::Error> {
        let mut areas: BTreeMap<String, BTreeMap<String, String>> =
            serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
        let of_packs = areas.remove(HOUSE_PACKS).unwrap_or_default();
        let mut texts = BTreeMap::<_, Forms>::new();
        for (area, entries) in areas {
            for (key, text) in entries {
                let counted =
                    |form: &&'static str| Some((key.strip_suffix(&format!("_{form}"))?, *form));
                let (name, form) = FORMS.iter().find_map(counted).unwrap_or((&key, ""));
                let forms = texts.entry((area.clone(), name.into())).or_default();
                forms.insert(form, text);
            }
        }
        Ok(Self(texts, of_packs))
    }

    pub fn language_name(&self) -> &str {
        let forms = self.0.get(&("language".into(), "name".into()));
        forms.and_then(|own| own.get("")).map_or("", |own| own)
    }

    /// All that keeps it from standing in for `english`.
    pub fn faults_beside(&self, english: &Self) -> Vec<String> {
        let mut faults = Vec::new();
        let mut fault = |(area, name): &(String, String), what: &str| {
            faults.push(format!("{area}.{name} {what}"));
        };
        for key in self.0.keys().filter(|key| !english.0.contains_key(key)) {
            fault(key, "is not in en.json");
        }
        for (key, _) in self.1.iter().filter(|(key, text)| {
            text.trim().is_empty() || [key, text].iter().any(|own| own.contains(char::is_control))
        }) {
            fault(
                &(HOUSE_PACKS.into(), key.clone()),
                "is empty, or has a line break or a tab",
            );
        }
        for (key, model) in &english.0 {
            let usual = if model.contains_key("") { "" } else { "other" };
            let (Some(model), Some(own)) = (model.get(usual), self.0.get(key)) else {
                fault(key, "is missing");
                continue;
            };
            if !own.contains_key(usual) || usual.is_empty() && own.len() > 1 {
                fault(
                    key,
                    "must have plural forms, `_other` among them, exactly if English has",
                );
            }
            for text in own.values() {
                if text.trim().is_empty() || text.contains(char::is_control) {
                    fault(key, "is empty, or has a line break or a tab");
                } else if slots(text) != slots(model) {
                    fault(key, &format!("must have the slots of {model:?}"));
                }
            }
        }
        faults
    }

    /// The texts of the first load, or those that come with the menus.
    fn part(&self, first: bool) -> impl Iterator<Item = (&(String, String), &Forms)> {
        self.0
            .iter()
            .filter(move |own| crate::first::FIRST_AREAS.contains(&&*own.0.0) == first)
    }

    /// What the page downloads: a line for each text, with a tab around each plural form's name.
    /// The packs' words come last, each between a tab and its English and another tab.
    pub fn lines(&self, first: bool) -> String {
        let line = |forms: &Forms| match forms.get("") {
            Some(text) => text.clone(),
            None => Vec::from_iter(forms.iter().flat_map(|(form, text)| [*form, text])).join("\t"),
        };
        let of_packs = self
            .1
            .iter()
            .filter(|_| !first)
            .map(|(english, own)| format!("\t{english}\t{own}"));
        Vec::from_iter(self.part(first).map(|own| line(own.1)).chain(of_packs)).join("\n")
    }

    /// A module for each area, with a constant for each text and a table of them by name.
    pub fn constants(&self) -> String {
        let mut areas = BTreeMap::<&str, (String, String)>::new();
        for (line, ((area, name), forms)) in self.part(true).chain(self.part(false)).enumerate() {
            let (constants, table) = areas.entry(area).or_default();
            let constant = name.to_uppercase().replace('-', "_");
            let kind = if forms.contains_key("") {
                "Phrase"
            } else {
                "Counted"
            };
            let english = forms.values().last().map_or("", |own| own);
            let _ = writeln!(
                constants,
                "#[doc = {english:?}] pub const {constant}: crate::{kind} = crate::{kind}({line});"
            );
            if kind == "Phrase" {
                let _ = write!(table, "({name:?}, {constant}),");
            }
        }
        let module = |(area, (constants, table))| {
            format!(
                "pub mod {area} {{\n{constants}pub const BY_ID: crate::Area = crate::Area(&[{table}]);\n}}\n"
            )
        };
        areas.into_iter().map(module).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENGLISH: &str = r#"{"a": {"hi": "Hi {0}", "cat_one": "{0} cat", "cat_other": "{0} cats"},
        "language": {"name": "English"}}"#;

    fn faults(from: &str, to: &str) -> Vec<String> {
        let own = Catalogue::read(&ENGLISH.replace(from, to)).unwrap();
        own.faults_beside(&Catalogue::read(ENGLISH).unwrap())
    }

    #[test]
    fn a_missing_text_slot_or_plural_form_is_a_fault() {
        assert_eq!(faults("cat_one", "cat_few"), [""; 0]);
        assert_eq!(
            faults("hi", "ho"),
            ["a.ho is not in en.json", "a.hi is missing"]
        );
        assert_eq!(
            faults("Hi {0}", "Hi {1}"),
            [r#"a.hi must have the slots of "Hi {0}""#]
        );
        assert_eq!(
            faults("Hi {0}", " "),
            ["a.hi is empty, or has a line break or a tab"]
        );
        assert!(faults("cat_other", "cat_many")[0].starts_with("a.cat must have plural forms"));
    }

    #[test]
    fn a_constant_is_the_number_of_its_line() {
        let english = Catalogue::read(ENGLISH).unwrap();
        assert_eq!(
            english.lines(false),
            "one\t{0} cat\tother\t{0} cats\nHi {0}\nEnglish"
        );
        assert!(
            english
                .constants()
                .contains("HI: crate::Phrase = crate::Phrase(1)")
        );
        assert_eq!(english.language_name(), "English");
    }
}
