//! Why input was refused, and where, in the player's language.

use chefdash_texts::{Counted, Phrase, Words, count, fault as text};
use std::fmt;

/// The most faults listed for one file. One more, [`Cause::More`], says that there are others.
pub const MAX_FAULTS: usize = 100;
const ECHO_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Where the fault is, such as `levels[2].recipes[0][1]`, counting from 0. It is empty for a
    /// fault of the input as a whole.
    pub path: String,
    pub cause: Cause,
}

/// What is wrong. Every `found` text has been made safe to show by [`echo`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Empty,
    TooLarge {
        limit: usize,
    },
    NotText {
        line: usize,
    },
    Syntax {
        line: usize,
        column: usize,
        syntax: Syntax,
    },
    NewerFormat {
        found: u32,
    },
    /// The file names a format that is too old for what it holds.
    NeedsFormat {
        needed: u32,
    },
    /// Two twists that cannot be mixed.
    Clash([&'static str; 2]),
    Missing,
    Expected {
        shape: Shape,
        found: String,
    },
    OutOfRange {
        found: String,
        min: u32,
        max: u32,
    },
    TooFew {
        found: usize,
        min: usize,
    },
    TooMany {
        found: usize,
        max: usize,
    },
    TooLong {
        found: usize,
        max: usize,
    },
    ControlCharacter,
    Unknown {
        kind: NameKind,
        found: String,
        nearest: &'static str,
    },
    Repeated {
        kind: NameKind,
        found: String,
    },
    /// A recipe, twist or tap names a food that is not among the level's ingredients.
    NotInLevel {
        food: &'static str,
    },
    /// With the spoiled tile, the grid would have too many tiles.
    TooManyTiles {
        max: usize,
    },
    /// An answer has too many pieces.
    TooManyPieces {
        found: usize,
        max: usize,
    },
    /// One piece of an answer has more characters than fit on a tile.
    LongPiece {
        found: String,
        max: usize,
    },
    /// A level's answers have too many different pieces between them.
    TooManyDifferentPieces {
        max: usize,
    },
    UnknownPack {
        found: String,
    },
    UnknownLevel {
        pack: String,
        level: u32,
    },
    /// The rules hold this pack's levels, so a replay cannot bring its own.
    KitchenRefused {
        pack: String,
    },
    UpgradesRefused {
        pack: String,
    },
    RushNeedsClock,
    TimeRunsBack {
        found: u32,
        before: u32,
    },
    Unrecognised,
    CutShort,
    Altered,
    TextFollows,
    NewerCode,
    IsAMatch,
    IsAPack,
    IsAReplay,
    IsASave,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Field,
    Ingredient,
    Dish,
    Upgrade,
    Input,
    Perk,
    LevelId,
    Language,
    Choice,
    Piece,
}

/// The word for each [`NameKind`], in the order of its variants.
const KINDS: [Phrase; 10] = [
    text::FIELD,
    text::INGREDIENT,
    text::DISH,
    text::UPGRADE,
    text::INPUT,
    text::PERK,
    text::LEVEL_ID,
    text::LANGUAGE,
    text::CHOICE,
    text::PIECE,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Object,
    List,
    Text,
    Number,
    Flag,
    Tap,
    LanguageCode,
    Clock,
}

/// The words for each [`Shape`], in the order of its variants.
const SHAPES: [Phrase; 8] = [
    text::AN_OBJECT,
    text::A_LIST,
    text::A_TEXT,
    text::A_NUMBER,
    text::A_FLAG,
    text::A_TAP,
    text::A_LANGUAGE_CODE,
    text::A_CLOCK,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    EndsEarly,
    TrailingComma,
    TextFollows,
    TooDeep,
    Unexpected(char),
}

/// A piece of input, cut short and safe to show.
pub fn echo(input: &str) -> String {
    let mut shown = String::new();
    for (count, letter) in input.chars().enumerate() {
        match letter {
            _ if count == ECHO_CHARS => return shown + "…",
            // These are control characters, and the characters that hide or reorder their
            // neighbours.
            '\0'..='\x1F'
            | '\x7F'..='\u{A0}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}' => shown.extend(letter.escape_unicode()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// The word for the things in a list, which the last field of its path decides.
fn items(path: &str) -> Counted {
    match path.rsplit('.').next().unwrap_or_default() {
        "levels" => count::LEVELS,
        "ingredients" => count::INGREDIENTS,
        "recipes" => count::RECIPES,
        "rounds" => count::ROUNDS,
        "taps" => count::TAPS,
        "words" => count::WORDS,
        "name" | "note" | "languages" => count::LANGUAGES,
        // The list is `layers`, or a recipe that is written as a bare list.
        _ => count::LAYERS,
    }
}

impl Cause {
    #[rustfmt::skip]
    fn describe(&self, path: &str, words: &Words) -> String {
        let word = |kind: &NameKind| words.get(KINDS[*kind as usize]);
        let newer = words.get(text::NEWER);
        match self {
            Self::Empty => words.fill(text::EMPTY, &[]),
            Self::TooLarge { limit } if limit % (1 << 20) == 0 => words.fill(text::TOO_LARGE_MIB, &[&(limit >> 20)]),
            Self::TooLarge { limit } => words.fill(text::TOO_LARGE_BYTES, &[limit]),
            Self::NotText { line } => words.fill(text::NOT_TEXT, &[line]),
            Self::Syntax { line, column, syntax } => {
                let what = match syntax {
                    Syntax::EndsEarly => words.fill(text::ENDS_EARLY, &[]),
                    Syntax::TrailingComma => words.fill(text::TRAILING_COMMA, &[]),
                    Syntax::TextFollows => words.fill(text::JSON_TEXT_FOLLOWS, &[]),
                    Syntax::TooDeep => words.fill(text::TOO_DEEP, &[]),
                    Syntax::Unexpected('/') => words.fill(text::COMMENTS, &[]),
                    Syntax::Unexpected(letter) => words.fill(text::UNEXPECTED, &[&echo(letter.encode_utf8(&mut [0; 4]))]),
                };
                words.fill(text::SYNTAX, &[line, column, &what])
            }
            Self::NewerFormat { found } => words.fill(text::NEWER_FORMAT, &[found, &newer]),
            Self::NeedsFormat { needed } => words.fill(text::NEEDS_FORMAT, &[needed]),
            Self::Clash([one, other]) => words.fill(text::CLASH, &[one, other]),
            Self::Missing => words.fill(text::MISSING, &[]),
            Self::Expected { shape, found } => words.fill(text::EXPECTED, &[&words.get(SHAPES[*shape as usize]), found]),
            Self::OutOfRange { found, min, max } => words.fill(text::OUT_OF_RANGE, &[min, max, found]),
            Self::TooFew { found, min } => words.fill(text::UNDER_LIMIT, &[&words.count(items(path), *found as u32), min]),
            Self::TooMany { found, max } => words.fill(text::OVER_LIMIT, &[&words.count(items(path), *found as u32), max]),
            Self::TooLong { found, max } => words.fill(text::TOO_LONG, &[found, max]),
            Self::ControlCharacter => words.fill(text::CONTROL_CHARACTER, &[]),
            Self::Unknown { kind, found, nearest } => {
                let unknown = words.fill(text::UNKNOWN, &[&word(kind), found, nearest]);
                match kind {
                    NameKind::Field | NameKind::Input | NameKind::Perk | NameKind::Choice => unknown + "; " + newer,
                    _ => unknown,
                }
            }
            Self::Repeated { kind, found } => words.fill(text::REPEATED, &[&word(kind), found]),
            Self::NotInLevel { food } => words.fill(text::NOT_IN_LEVEL, &[food]),
            Self::TooManyTiles { max } => words.fill(text::TOO_MANY_TILES, &[max]),
            Self::TooManyPieces { found, max } => words.fill(text::TOO_MANY_PIECES, &[found, max]),
            Self::LongPiece { found, max } => words.fill(text::LONG_PIECE, &[found, max]),
            Self::TooManyDifferentPieces { max } => words.fill(text::TOO_MANY_DIFFERENT_PIECES, &[max]),
            Self::UnknownPack { found } => words.fill(text::UNKNOWN_PACK, &[found]),
            Self::UnknownLevel { pack, level } => words.fill(text::UNKNOWN_LEVEL, &[level, pack]),
            Self::KitchenRefused { pack } => words.fill(text::KITCHEN_REFUSED, &[pack]),
            Self::UpgradesRefused { pack } => words.fill(text::UPGRADES_REFUSED, &[pack]),
            Self::RushNeedsClock => words.fill(text::RUSH_NEEDS_CLOCK, &[]),
            Self::TimeRunsBack { found, before } => words.fill(text::TIME_RUNS_BACK, &[before, found]),
            Self::Unrecognised => words.fill(text::UNRECOGNISED, &[]),
            Self::CutShort => words.fill(text::CUT_SHORT, &[]),
            Self::Altered => words.fill(text::ALTERED, &[]),
            Self::TextFollows => words.fill(text::TEXT_FOLLOWS, &[]),
            Self::NewerCode => words.fill(text::NEWER_CODE, &[&newer]),
            Self::IsAMatch => words.fill(text::IS_A_MATCH, &[]),
            Self::IsAPack => words.fill(text::IS_A_PACK, &[]),
            Self::IsAReplay => words.fill(text::IS_A_REPLAY, &[]),
            Self::IsASave => words.fill(text::IS_A_SAVE, &[]),
            Self::More => words.fill(text::MORE, &[]),
        }
    }
}

impl Fault {
    pub(crate) fn at(path: &str, cause: Cause) -> Self {
        Self {
            path: path.into(),
            cause,
        }
    }

    /// The place, in a pack's list, of the level that this fault is in.
    pub fn level_index(&self) -> Option<usize> {
        self.path
            .strip_prefix("levels[")?
            .split(']')
            .next()?
            .parse()
            .ok()
    }

    /// Describes the cause alone, for a page on which the place is plain to see.
    pub fn why(&self, words: &Words) -> String {
        self.cause.describe(&self.path, words)
    }

    /// Describes the fault in one line: the place, and then the cause.
    pub fn describe(&self, words: &Words) -> String {
        let cause = self.why(words);
        if self.path.is_empty() {
            cause
        } else {
            self.path.clone() + ": " + &cause
        }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::at("", cause)
    }
}

impl From<Fault> for Vec<Fault> {
    fn from(fault: Fault) -> Self {
        vec![fault]
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.describe(&Words::english()))
    }
}

impl std::error::Error for Fault {}
