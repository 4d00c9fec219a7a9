//! Finds the tile that a player means by what they have typed in a word level.

/// What the start of a typed text stands for.
#[derive(Debug, PartialEq, Eq)]
pub enum Typed<'a> {
    /// It is the tile at this index, and this is the rest of the text.
    Tile(usize, &'a str),
    /// It may become a tile's piece as more is typed.
    Unfinished,
    /// No tile has such a piece.
    Nothing,
}

/// The text after `piece`, if `text` starts with it in any letter case. An accent does count.
fn after<'a>(text: &'a str, piece: &str) -> Option<&'a str> {
    // A keyboard has only the straight apostrophe, and a word processor writes the curly one.
    let plain = |letter: char| if letter == '’' { '\'' } else { letter }.to_lowercase();
    let mut typed = text.chars();
    let is_same = |wanted: char| {
        typed
            .next()
            .is_some_and(|letter| plain(letter).eq(plain(wanted)))
    };
    piece.chars().all(is_same).then_some(typed.as_str())
}

impl<'a> Typed<'a> {
    /// `right` has the indexes of the tiles that would be right. One of them is preferred to a tile
    /// that differs from it only in case, or that it is the start of.
    pub fn read(text: &'a str, tiles: &[String], right: &[usize]) -> Self {
        let text = text.trim_start();
        let typed_in_full = tiles
            .iter()
            .enumerate()
            .filter_map(|(index, piece)| Some((index, after(text, piece)?)));
        let best =
            typed_in_full.max_by_key(|&(index, _)| (right.contains(&index), tiles[index].len()));
        let may_go_on = tiles
            .iter()
            .any(|piece| after(piece, text).is_some_and(|rest| !rest.is_empty()));
        match best {
            Some((index, rest)) if right.contains(&index) || !may_go_on => Self::Tile(index, rest),
            _ if may_go_on => Self::Unfinished,
            _ => Self::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_is_matched_to_the_tiles() {
        let tiles = ["e", "é", "W", "w", "el", "ella", "ね", "l’eau"].map(String::from);
        for (text, right, expected) in [
            ("é", 1, Typed::Tile(1, "")),
            ("ec", 1, Typed::Tile(0, "c")),
            ("w", 2, Typed::Tile(2, "")),
            ("W", 3, Typed::Tile(3, "")),
            (" el", 4, Typed::Tile(4, "")),
            ("el", 5, Typed::Unfinished),
            ("el ", 5, Typed::Tile(4, " ")),
            ("ねこ", 6, Typed::Tile(6, "こ")),
            ("l'eau", 7, Typed::Tile(7, "")),
            ("", 0, Typed::Unfinished),
            ("x", 0, Typed::Nothing),
        ] {
            assert_eq!(Typed::read(text, &tiles, &[right]), expected, "{text}");
        }
    }
}
