//! The names of players and clubs.

use crate::database::Transaction;
use crate::refusal::{Refusal, Result};
use crate::typed_text::{fold, has_insult, reorders_text};
use crate::{limits, queries, secrets};
use axum::http::{HeaderMap, header::ACCEPT_LANGUAGE};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::content::text;
use chefdash_texts::{Words, language_for, made_up};

/// The numbers that a made-up name can end in. The others are insults, obscene or signs of hate in
/// one of the game's languages.
fn harmless_numbers() -> impl Iterator<Item = usize> + Clone {
    (100..356).filter(|number| {
        ![14, 18, 24, 38, 69, 88].contains(&(number % 100))
            && ![171, 187, 213, 250].contains(number)
    })
}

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
            &harmless_numbers().cycle().nth(number).unwrap_or_default(),
        ],
    )
}

/// Whether [`generated`] could have made up this name in English.
pub fn is_generated_in_english(name: &str) -> bool {
    let english = Words::english();
    let is_in = |list, word| english.get(list).split(' ').any(|listed| listed == word);
    match Vec::from_iter(name.split(' '))[..] {
        [mood, food, number] => {
            is_in(made_up::MOODS, mood)
                && is_in(made_up::FOODS, food)
                && harmless_numbers().any(|harmless| harmless.to_string() == number)
        }
        _ => false,
    }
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
    let fault = if text::is_blank(&name) {
        "a name needs something that can be seen".into()
    } else if name.chars().count() > limits::NAME_CHARACTERS {
        format!("a name has at most {} characters", limits::NAME_CHARACTERS)
    } else if name.contains(char::is_control) || name.contains(reorders_text) {
        "a name has no control characters".into()
    } else {
        return Ok(name);
    };
    Err(Refusal::new(ErrorCode::BadName, fault))
}

/// Tidies a name, and refuses it if it has an insult.
pub fn allowed(typed: &str) -> Result<String> {
    match tidy(typed)? {
        name if has_insult(&name) => Err(Refusal::new(
            ErrorCode::RudeName,
            "that name is not allowed here",
        )),
        name => Ok(name),
    }
}

/// Gives a player a name, under which the gallery then finds their packs.
pub async fn store(transaction: &mut Transaction, player: &str, name: &str) -> Result<()> {
    queries::players::rename(transaction, player, name).await?;
    Ok(queries::gallery::set_folded_author(transaction, player, &fold(name)).await?)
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
    fn no_made_up_name_ends_in_a_rude_number() {
        for name in (0..2000).map(|_| generated("en")) {
            assert!(is_generated_in_english(&name), "{name}");
            assert!(!["69", "88", "250"].iter().any(|rude| name.ends_with(rude)));
        }
    }

    #[test]
    fn a_name_is_made_up_in_the_language_that_is_asked_for() {
        assert!(!generated("JA-jp,en;q=0.5").is_ascii());
        assert!(generated("tlh").is_ascii() && generated("").len() > 8);
    }
}
