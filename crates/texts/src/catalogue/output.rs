//! What the build makes of a language: the lists that the page downloads, and the constants.

use super::{Catalogue, Forms, Key, UNCOUNTED, slots, usual_wording};
use crate::first::FIRST_AREAS;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The download that a text comes with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextDownload {
    First,
    Menus,
}

impl TextDownload {
    fn of((area, _): &Key) -> Self {
        if FIRST_AREAS.contains(&area.as_str()) {
            Self::First
        } else {
            Self::Menus
        }
    }
}

impl Catalogue {
    fn texts_in(&self, download: TextDownload) -> impl Iterator<Item = (&Key, &Forms)> {
        let texts = self.texts.iter();
        texts.filter(move |(key, _)| TextDownload::of(key) == download)
    }

    /// The list that the page downloads, with a line for each text.
    ///
    /// A counted text's line has each plural form's name and wording, with tabs between them. The
    /// menus' list ends with the house packs, each line being a tab, the English, a tab and the
    /// translation. English has no such lines, because the packs themselves hold it.
    pub fn lines(&self, download: TextDownload, english: &Self) -> String {
        let mut lines = Vec::new();
        for (key, forms) in self.texts_in(download) {
            let model = english.texts.get(key).and_then(usual_wording);
            let order = slots::value_order(key, model.unwrap_or_default());
            let mut fields = Vec::new();
            for (&form, text) in forms {
                if form != UNCOUNTED {
                    fields.push(form.to_owned());
                }
                fields.push(slots::numbered(text, &order));
            }
            lines.push(fields.join("\t"));
        }
        if download == TextDownload::Menus && self.house_packs != english.house_packs {
            for (source, translation) in &self.house_packs {
                lines.push(format!("\t{source}\t{translation}"));
            }
        }
        lines.join("\n")
    }

    /// Rust code with a module for each area, which has a constant for each text and a table of them.
    pub fn constants(&self) -> String {
        let mut areas = BTreeMap::<&str, (String, String)>::new();
        let first = self.texts_in(TextDownload::First);
        for (line, ((area, name), forms)) in
            first.chain(self.texts_in(TextDownload::Menus)).enumerate()
        {
            let (constants, table) = areas.entry(area).or_default();
            let constant = name.to_uppercase().replace('-', "_");
            let is_counted = !forms.contains_key(UNCOUNTED);
            let kind = if is_counted { "Counted" } else { "Phrase" };
            let english = usual_wording(forms).unwrap_or_default();
            let _ = writeln!(
                constants,
                "#[doc = {english:?}] pub const {constant}: crate::{kind} = crate::{kind}({line});"
            );
            if !is_counted {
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
