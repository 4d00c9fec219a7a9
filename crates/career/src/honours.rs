//! What a player has won that is worth announcing once.

use crate::loyalty;
use crate::progress::{Class, Progress};
use crate::trophies::{TROPHIES, Trophy};
use chefdash_rules::content::regulars::REGULARS;
use chefdash_rules::units::Coins;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Honour {
    Trophy(&'static Trophy),
    /// The full loyalty card of one of [`REGULARS`].
    Card(usize),
    RushBest(Class, Coins),
}

impl Honour {
    pub fn all(progress: &Progress) -> Vec<Self> {
        let trophies = TROPHIES.iter().filter(|trophy| trophy.is_won(progress));
        let cards = (0..REGULARS.len()).filter(|&regular| loyalty::is_full(progress, regular));
        let runs = Class::ALL
            .into_iter()
            .filter_map(|class| progress.rush_table(class).next());
        trophies
            .map(Self::Trophy)
            .chain(cards.map(Self::Card))
            .chain(runs.map(|run| Self::RushBest(run.mark.class, run.mark.coins)))
            .collect()
    }

    pub fn id(&self) -> String {
        match self {
            Self::Trophy(trophy) => trophy.id.into(),
            Self::Card(regular) => format!("card-{}", REGULARS[*regular]),
            Self::RushBest(class, coins) => format!("rush-{}-{}", *class as u8, coins.0),
        }
    }
}
