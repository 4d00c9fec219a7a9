//! The words that a pack brings, in its author's languages.

/// A text from a pack, as pairs of a language code and the words, in the order that the author
/// wrote them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<(String, String)>);

impl Text {
    pub fn new(language: &str, words: impl Into<String>) -> Self {
        Self(vec![(language.into(), words.into())])
    }

    pub fn english(words: impl Into<String>) -> Self {
        Self::new("en", words)
    }

    /// The words in `language`, or else in English, or else in the author's first language.
    pub fn get(&self, language: &str) -> &str {
        let find = |code: &str| self.0.iter().find(|(tag, _)| tag == code);
        find(language)
            .or_else(|| find("en"))
            .or(self.0.first())
            .map_or("", |(_, words)| words)
    }
}

/// Whether `text` shows nothing, because it is empty or has only spaces and invisible characters.
pub fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|letter| is_invisible(letter) || letter.is_whitespace())
}

/// Whether this is one of Unicode's default ignorable code points, or the empty Braille cell.
pub fn is_invisible(letter: char) -> bool {
    matches!(
        letter as u32,
        0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180B..=0x180F
            | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x2800 | 0x3164
            | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3
            | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}
