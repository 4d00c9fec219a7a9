//! The one form in which typed names, codes and searches are compared.

use chefdash_rules::content::text::is_invisible;
use unicode_normalization::UnicodeNormalization;
use wana_kana::{ConvertJapanese, Options};

/// Returns the text without its differences of case, width, accents, kana, quotation marks, dashes
/// and spacing, and without invisible characters. The result is for comparing, and is never shown.
///
/// The gallery stores folded text. If this function changes, add a version of the schema that sets
/// `packs.folded_author` to `NULL`, so that the stored text is folded again.
pub fn fold(typed: &str) -> String {
    let mut plain = String::with_capacity(typed.len());
    // The punctuation comes first, because decomposing turns `´` into a space and an accent.
    let letters = typed.chars().map(plain_punctuation).nfkd();
    // Going through upper case makes `ß` into `ss`, and the two Greek sigmas into one.
    let letters = letters
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase);
    for letter in letters {
        match letter {
            _ if letter.is_whitespace() => plain.push(' '),
            _ if letter.is_control() || is_invisible(letter) || is_accent(letter) => {}
            // Unicode does not decompose these letters.
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            _ => plain.push(plain_punctuation(letter)),
        }
    }
    let spaced = Vec::from_iter(plain.split_whitespace()).join(" ");
    if spaced.is_ascii() {
        return spaced;
    }
    let kana_only = Options {
        pass_romaji: true,
        keep_prolonged_sound_mark: true,
        ..Options::default()
    };
    spaced.to_hiragana_with_opt(kana_only).nfc().collect()
}

/// Whether this is an accent of the Latin, Greek or Cyrillic alphabet. The marks of other scripts
/// make another letter, as in カ and ガ, so they stay.
fn is_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}')
}

fn plain_punctuation(letter: char) -> char {
    match letter {
        '"' | '`' | '´' | 'ʼ' | '′' | '″' | '‘'..='‟' | '«' | '»' | '‹' | '›' | '「'..='』' => {
            '\''
        }
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_of_typing_one_text_fold_to_the_same() {
        for (one, other) in [
            ("Crêpes", "CREPES"),
            ("Cre\u{302}pes", "crêpes"),
            ("Straße", "STRASSE"),
            ("Œufs", "oeufs"),
            ("İpek", "ipek"),
            ("ＡＢ１２", "ab12"),
            ("ラーメン", "らーめん"),
            ("ｷﾞｮｰｻﾞ", "ぎょーざ"),
            ("Ana’s", "Ana's"),
            ("Ana´s", "ana＇s"),
            ("„Salz“", "\"Salz\""),
            ("「寿司」", "«寿司»"),
            ("Jean–Luc", "jean-luc"),
            ("S\u{200b}a\u{ad}m\u{fe0f}", "sam"),
            (" Ana\u{3000} B\n", "ana b"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
    }

    #[test]
    fn different_texts_stay_different() {
        for (one, other) in [
            ("カキ", "カギ"),
            ("sushi", "すし"),
            ("कि", "का"),
            ("🍔", "🍕"),
        ] {
            assert_ne!(fold(one), fold(other));
        }
    }

    #[test]
    fn folding_again_changes_nothing() {
        for letter in ('\0'..='\u{33ff}').chain('\u{fb00}'..='\u{ffff}') {
            let folded = fold(&format!("カ{letter}a"));
            assert_eq!(fold(&folded), folded, "{letter:?}");
        }
    }
}
