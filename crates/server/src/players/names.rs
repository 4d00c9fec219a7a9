//! The names of players and clubs.

use crate::refusal::{Refusal, Result};
use crate::{limits, secrets};
use axum::http::{HeaderMap, header::ACCEPT_LANGUAGE};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::content::text;
use chefdash_texts::{Words, language_for, made_up};
use rustrict::{CensorStr, Type};

/// Makes up a name in the first language that `asked` lists, or in English if the game lacks that
/// language. `asked` has the form of an `Accept-Language` header.
pub fn generated(asked: &str) -> String {
    let first = asked.split([',', ';']).next().unwrap_or_default().trim();
    let words = Words::built_in(language_for(first).unwrap_or("en"));
    let [mood, food, number] = secrets::random().map(usize::from);
    let word_from = |list, index| {
        words
            .get(list)
            .split(' ')
            .cycle()
            .nth(index)
            .unwrap_or_default()
    };
    words.fill(
        made_up::NAME,
        &[
            &word_from(made_up::MOODS, mood),
            &word_from(made_up::FOODS, food),
            &(100 + number),
        ],
    )
}

/// Checks the typed name. If there is none, it makes one up in the request's language.
pub fn chosen(typed: Option<&str>, headers: &HeaderMap) -> Result<String> {
    let asked = headers
        .get(ACCEPT_LANGUAGE)
        .and_then(|header| header.to_str().ok());
    typed.map_or_else(|| Ok(generated(asked.unwrap_or_default())), allowed)
}

/// Tidies a name's spaces, and refuses a name that cannot be displayed. It does not judge the
/// words.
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
    Err(Refusal::new(ErrorCode::BadName, fault))
}

/// Tidies a name, and refuses it if it is severely rude. At any lower threshold, the filter
/// mistakes ordinary Spanish for rudeness.
pub fn allowed(typed: &str) -> Result<String> {
    match tidy(typed)? {
        name if name.is(Type::INAPPROPRIATE & Type::SEVERE) => Err(Refusal::new(
            ErrorCode::RudeName,
            "that name is not allowed here",
        )),
        name => Ok(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_that_can_be_made_up_is_allowed() {
        let mut refused = Vec::new();
        for (language, _) in chefdash_texts::LANGUAGES {
            let words = Words::built_in(language);
            for mood in words.get(made_up::MOODS).split(' ') {
                for food in words.get(made_up::FOODS).split(' ') {
                    let name = words.fill(made_up::NAME, &[&mood, &food, &100]);
                    if allowed(&name).is_err() {
                        refused.push(name);
                    }
                }
            }
        }
        assert!(refused.is_empty(), "{refused:?}");
    }

    #[test]
    fn a_name_is_made_up_in_the_language_that_is_asked_for() {
        assert!(!generated("JA-jp,en;q=0.5").is_ascii());
        assert!(generated("tlh").is_ascii() && generated("").len() > 8);
    }
}
