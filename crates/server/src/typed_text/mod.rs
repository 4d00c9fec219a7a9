//! Text that people have typed: comparing it, and finding insults in it.

mod fold;
mod insult_table;
mod insults;

pub use fold::fold;
pub use insults::{code_spells_insult, has_insult};

/// Whether a character changes the direction of the text after it, and so can disguise that text.
pub fn reorders_text(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
