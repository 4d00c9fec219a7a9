//! Chooses one of the game's languages for a browser's tag.
//!
//! `page/boot.js` and `page/sw.js` in the web crate follow the same rule.

use crate::LANGUAGES;

/// The tag of the game's language that fits `wanted` best, if any does.
///
/// A language fits if `wanted` has its code and each of its other subtags. So `zh-TW` fits a
/// browser that asks for `zh-Hant-TW`, and is chosen over `zh`, which fits every Chinese tag.
pub fn language_for(wanted: &str) -> Option<&'static str> {
    best_fit(LANGUAGES.iter().map(|(tag, _)| *tag), wanted)
}

/// The language's code alone, such as `zh` for `zh-TW`.
pub fn language_code(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

fn best_fit<'a>(tags: impl Iterator<Item = &'a str>, wanted: &str) -> Option<&'a str> {
    let is_wanted = |subtag: &str| {
        wanted
            .split('-')
            .any(|part| part.eq_ignore_ascii_case(subtag))
    };
    let fits = |tag: &&str| {
        language_code(tag).eq_ignore_ascii_case(language_code(wanted))
            && tag.split('-').all(is_wanted)
    };
    tags.filter(fits).max_by_key(|tag| tag.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regional_language_is_chosen_only_for_its_region() {
        for (wanted, chosen) in [
            ("zh-TW", Some("zh-TW")),
            ("ZH-tw", Some("zh-TW")),
            ("zh-Hant-TW", Some("zh-TW")),
            ("zh-CN", Some("zh")),
            ("zh", Some("zh")),
            ("de-AT", Some("de")),
            ("en-DE", None),
            ("", None),
        ] {
            let tags = ["de", "zh", "zh-TW"].into_iter();
            assert_eq!(best_fit(tags, wanted), chosen, "{wanted}");
        }
    }

    #[test]
    fn the_tag_that_the_settings_store_chooses_its_language() {
        for (tag, _) in LANGUAGES {
            assert_eq!(language_for(tag), Some(*tag));
        }
    }
}
