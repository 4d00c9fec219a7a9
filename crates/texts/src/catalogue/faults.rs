//! Checks that a language can stand in for English.

use super::{Catalogue, Forms, HOUSE_PACKS, Key, UNCOUNTED, slots, usual_wording};
use std::collections::BTreeSet;

const UNUSABLE: &str = "is blank, or has a line break or a tab";

impl Catalogue {
    /// A line for each text that is missing, unknown or wrongly written.
    pub fn faults_against(&self, english: &Self) -> Vec<String> {
        let mut faults = Vec::new();
        for key @ (area, name) in self.texts.keys() {
            if !english.texts.contains_key(key) {
                faults.push(format!("{area}.{name} is not in en.json"));
            }
        }
        for (key @ (area, name), english_forms) in &english.texts {
            if let Some(fault) = text_fault(key, self.texts.get(key), english_forms) {
                faults.push(format!("{area}.{name} {fault}"));
            }
        }
        for (key, text) in &self.house_packs {
            if !english.house_packs.contains_key(key) {
                faults.push(format!("{HOUSE_PACKS}.{key} is not in en.json"));
            } else if is_unusable(key) || is_unusable(text) {
                faults.push(format!("{HOUSE_PACKS}.{key} {UNUSABLE}"));
            }
        }
        faults
    }
}

/// The page's lists are split at line breaks and tabs, so a text cannot hold either.
fn is_unusable(text: &str) -> bool {
    text.trim().is_empty() || text.contains(char::is_control)
}

fn text_fault(key: &Key, forms: Option<&Forms>, english_forms: &Forms) -> Option<String> {
    let (Some(forms), Some(english)) = (forms, usual_wording(english_forms)) else {
        return Some("is missing".into());
    };
    let has_right_forms = if english_forms.contains_key(UNCOUNTED) {
        forms.keys().eq([&UNCOUNTED])
    } else {
        forms.contains_key("other") && !forms.contains_key(UNCOUNTED)
    };
    if !has_right_forms {
        return Some("must have plural forms, `_other` among them, exactly if English has".into());
    }
    let (wanted, order) = (slots::names(english), slots::value_order(key, english));
    if !wanted.iter().all(|name| order.contains(name)) {
        return Some(format!("can only have the slots {order:?}"));
    }
    let wanted = BTreeSet::from_iter(wanted);
    forms.values().find_map(|text| {
        if is_unusable(text) {
            Some(UNUSABLE.into())
        } else if slots::has_single_braces(text) {
            Some("must write each slot as {{name}}".into())
        } else if BTreeSet::from_iter(slots::names(text)) != wanted {
            Some(format!("must have the slots of {english:?}"))
        } else {
            None
        }
    })
}
