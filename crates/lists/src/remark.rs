//! What the reader has to say about a list, in the player's language.

use crate::{MAX_BYTES, MAX_ITEMS};
use chefdash_formats::encoding::{Cause, Fault, echo};
use chefdash_texts::list_remark::*;
use chefdash_texts::{Words, common};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The line or row, counted from 1. It is 0 for a remark about the whole file.
    pub line: usize,
    pub trouble: ListTrouble,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListTrouble {
    // These are faults, which have to be mended before there is a pack.
    TooLarge,
    TooManyItems,
    Empty,
    NotAList,
    /// This line is split by one separator, and the line `other_line` by another.
    MixedSeparators {
        here: char,
        other_line: usize,
        there: char,
    },
    /// This line has a comma or a semicolon, but most lines do not.
    RareSeparator(char),
    TooManyColumns,
    NoAnswer,
    DateOrError,
    BadAnswer(Cause),
    BadClue(Cause),
    NoPack(Fault),
    // These are guesses, which the maker should check.
    TakenAsTitle(String),
    TakenAsHeader(String),
    MayBeTitle,
    Encoding(&'static str),
    OtherSheet(String),
    Decimal(String),
    AlsoSplitsAt {
        used: char,
        other: char,
    },
    NumberingColumn,
    NumbersAsClues,
    MarkerKept,
    PairsOfLines,
    NoClue,
    /// The line with this number has the same clue, and another answer.
    SameClue(usize),
}

impl Remark {
    pub(crate) fn at(line: usize, trouble: ListTrouble) -> Self {
        Self { line, trouble }
    }

    pub(crate) fn of_file(trouble: ListTrouble) -> Self {
        Self::at(0, trouble)
    }

    pub fn is_fault(&self) -> bool {
        use ListTrouble::*;
        matches!(
            self.trouble,
            TooLarge
                | TooManyItems
                | Empty
                | NotAList
                | MixedSeparators { .. }
                | RareSeparator(_)
                | TooManyColumns
                | NoAnswer
                | DateOrError
                | BadAnswer(_)
                | BadClue(_)
                | NoPack(_)
        )
    }

    pub fn describe(&self, words: &Words) -> String {
        let what = self.trouble.describe(words);
        match self.line {
            0 => what,
            line => words.fill(common::LABELLED, &[&words.fill(LINE, &[&line]), &what]),
        }
    }
}

impl ListTrouble {
    #[rustfmt::skip]
    fn describe(&self, words: &Words) -> String {
        let sign = |separator: &char| match separator {
            '\t' => words.get(TAB).into(),
            other => format!("“{other}”"),
        };
        let why = |cause: &Cause| Fault::from(cause.clone()).why(words);
        match self {
            Self::TooLarge => words.fill(TOO_LARGE, &[&(MAX_BYTES >> 20)]),
            Self::TooManyItems => words.fill(TOO_MANY_ITEMS, &[&MAX_ITEMS]),
            Self::Empty => words.fill(EMPTY, &[]),
            Self::NotAList => words.fill(NOT_A_LIST, &[]),
            Self::MixedSeparators { here, other_line, there } => words.fill(MIXED_SEPARATORS, &[&sign(here), other_line, &sign(there)]),
            Self::RareSeparator(separator) => words.fill(RARE_SEPARATOR, &[&sign(separator)]),
            Self::TooManyColumns => words.fill(TOO_MANY_COLUMNS, &[]),
            Self::NoAnswer => words.fill(NO_ANSWER, &[]),
            Self::DateOrError => words.fill(DATE_OR_ERROR, &[]),
            Self::BadAnswer(cause) => words.fill(BAD_ANSWER, &[&why(cause)]),
            Self::BadClue(cause) => words.fill(BAD_CLUE, &[&why(cause)]),
            Self::NoPack(fault) => words.fill(NO_PACK, &[&fault.describe(words)]),
            Self::TakenAsTitle(text) => words.fill(TAKEN_AS_TITLE, &[&echo(text)]),
            Self::TakenAsHeader(text) => words.fill(TAKEN_AS_HEADER, &[&echo(text)]),
            Self::MayBeTitle => words.fill(MAY_BE_TITLE, &[]),
            Self::Encoding(name) => words.fill(ENCODING, &[name]),
            Self::OtherSheet(name) => words.fill(OTHER_SHEET, &[&echo(name)]),
            Self::Decimal(number) => words.fill(DECIMAL, &[number]),
            Self::AlsoSplitsAt { used, other } => words.fill(ALSO_SPLITS_AT, &[&sign(used), &sign(other)]),
            Self::NumberingColumn => words.fill(NUMBERING_COLUMN, &[]),
            Self::NumbersAsClues => words.fill(NUMBERS_AS_CLUES, &[]),
            Self::MarkerKept => words.fill(MARKER_KEPT, &[]),
            Self::PairsOfLines => words.fill(PAIRS_OF_LINES, &[]),
            Self::NoClue => words.fill(NO_CLUE, &[]),
            Self::SameClue(line) => words.fill(SAME_CLUE, &[line]),
        }
    }
}
