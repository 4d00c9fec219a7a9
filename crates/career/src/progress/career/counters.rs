//! Named counters that only ever rise. A name that this release does not know is kept.

use crate::progress::Progress;
use chefdash_rules::content::regulars::REGULARS;
use chefdash_rules::round::upgrades::Upgrade;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Counters(BTreeMap<String, u64>);

impl Counters {
    pub fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }

    pub fn add(&mut self, name: &str, more: u64) {
        self.raise(name, self.get(name).saturating_add(more));
    }

    pub fn raise(&mut self, name: &str, to: u64) {
        if to > self.get(name) {
            self.0.insert(name.into(), to);
        }
    }

    /// Lowers a counter. This is only safe if no other copy of the career has this writer's
    /// counters, because a merge would raise the counter again.
    pub fn lower(&mut self, name: &str, less: u64) {
        let left = self.0.remove(name).unwrap_or(0).saturating_sub(less);
        self.raise(name, left);
    }

    /// Adds what each counter rose by from `earlier` to `later`.
    pub fn add_rises(&mut self, earlier: &Self, later: &Self) {
        for (name, value) in &later.0 {
            self.add(name, value.saturating_sub(earlier.get(name)));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, &value) in &other.0 {
            self.raise(name, value);
        }
    }
}

pub(super) const COINS: &str = "coins";

/// A figure of [`Progress`], and the counters that it is made of.
pub(super) struct Figure<'a> {
    /// The name of the counter that adds up the figure's gains.
    pub gained: String,
    /// The name of the counter that adds up what was spent, if the figure can be spent.
    pub spent: Option<String>,
    pub value: &'a mut u32,
}

pub(super) fn figures(progress: &mut Progress) -> Vec<Figure<'_>> {
    let totals = &mut progress.totals;
    let totals = [
        ("rounds", &mut totals.rounds),
        ("orders", &mut totals.orders),
        ("earnings", &mut totals.coins.0),
        ("taps", &mut totals.taps),
        ("mistakes", &mut totals.mistakes),
        ("seconds", &mut totals.seconds),
        ("flawless", &mut totals.flawless),
        ("fully_equipped", &mut totals.fully_equipped),
        ("buzzer_beaters", &mut totals.buzzer_beaters),
    ];
    let totals = totals.into_iter().map(|(name, value)| (name.into(), value));
    let guests = REGULARS.iter().map(|guest| format!("served.{guest}"));
    let rising = totals.chain(guests.zip(&mut progress.loyalty));
    let stock = Upgrade::ALL
        .map(Upgrade::id)
        .into_iter()
        .zip(&mut progress.stock);
    let balances = stock
        .chain([(COINS, &mut progress.wallet.0)])
        .map(|(name, value)| Figure {
            gained: name.into(),
            spent: Some(format!("{name}.spent")),
            value,
        });
    let rising = rising.map(|(gained, value)| Figure {
        gained,
        spent: None,
        value,
    });
    rising.chain(balances).collect()
}
