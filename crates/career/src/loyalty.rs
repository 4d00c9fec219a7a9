//! Loyalty cards: one for each regular, stamped as they are served.

use crate::progress::Progress;
use chefdash_rules::content::regulars::REGULARS;

/// The stamps on a full card.
pub const STAMPS: u32 = 10;

/// The number of serves that fill a regular's card. All regulars come equally often, so each card
/// needs more than the one before, which makes the cards fill one at a time.
pub fn goal(regular: usize) -> u32 {
    STAMPS * (regular as u32 + 1)
}

pub fn stamps(progress: &Progress, regular: usize) -> u32 {
    progress.loyalty[regular].min(goal(regular)) * STAMPS / goal(regular)
}

pub fn is_full(progress: &Progress, regular: usize) -> bool {
    stamps(progress, regular) == STAMPS
}

pub fn full_cards(progress: &Progress) -> u32 {
    let full = (0..REGULARS.len()).filter(|&regular| is_full(progress, regular));
    full.count() as u32
}
