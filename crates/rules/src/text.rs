//! Words by language: the game's own, and those that a pack brings.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Es,
}

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Es => "es",
        }
    }
}

/// One of the game's own texts, in English and in Spanish. Leaving one out does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str, pub &'static str);

impl Phrase {
    pub fn get(&self, language: Language) -> &'static str {
        match language {
            Language::En => self.0,
            Language::Es => self.1,
        }
    }
}

/// A text from a pack: pairs of a language code and the words, in the author's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<(String, String)>);

impl Text {
    pub fn both(english: impl Into<String>, spanish: impl Into<String>) -> Self {
        Self(vec![
            ("en".into(), english.into()),
            ("es".into(), spanish.into()),
        ])
    }

    /// The words in `language`, else in English, else in the author's first language.
    pub fn get(&self, language: Language) -> &str {
        let find = |code: &str| self.0.iter().find(|(own, _)| own == code);
        find(language.code())
            .or_else(|| find("en"))
            .or(self.0.first())
            .map_or("", |(_, words)| words)
    }
}

impl From<Phrase> for Text {
    fn from(phrase: Phrase) -> Self {
        Self::both(phrase.0, phrase.1)
    }
}

/// Whether `text` shows nothing: it is empty, or all spaces and characters with no shape.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|letter| {
        // Unicode's default ignorable code points, and the empty Braille cell.
        let shapeless = matches!(
            letter as u32,
            0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180B..=0x180F
                | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x2800 | 0x3164
                | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3
                | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
        );
        shapeless || letter.is_whitespace()
    })
}
