//! All that a player has earned.

mod calendar;
mod career;
mod for_two;
mod form;
mod payment;
mod record;
mod totals;

pub use calendar::{Calendar, FirstTry};
pub use career::{Career, Generation, Piece};
pub use form::{DayOfForm, FORM_DAYS, Form};
pub use payment::{OpenRound, RUSH_TABLE, Receipt, RoundId};
pub use record::{Class, LevelRecord, Mark};
pub use totals::Totals;

use chefdash_rules::content::regulars::REGULARS;
use chefdash_rules::content::text;
use chefdash_rules::modes::guest_stops::{self, GuestStop};
use chefdash_rules::modes::tour::{self, Restaurant};
use chefdash_rules::modes::{Mode, campaign};
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_rules::units::{Coins, Ms};
use serde::{Deserialize, Serialize};

/// Careers do not store the starting coins, so changing this number would change every wallet.
pub const STARTING_COINS: Coins = Coins(150);
pub const AVATARS: u8 = 8;
/// A longer name is refused instead of shortened, so a name is never cut inside a character.
pub const MAX_NAME_BYTES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadName {
    /// The name is longer than [`MAX_NAME_BYTES`].
    TooLong,
    Invisible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RushRun {
    pub mark: Mark,
    pub lasted_ms: Ms,
    /// The number of the day on which the run began.
    pub day: u32,
}

/// A player's progress as the game's rules see it. It is stored as a [`Career`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The name is empty until the player picks one. Change it with [`Progress::rename`].
    pub name: String,
    pub avatar: u8,
    pub wallet: Coins,
    /// How many of each upgrade the player has, in the order of [`Upgrade::ALL`].
    pub stock: [u32; 3],
    pub records: Vec<LevelRecord>,
    pub calendar: Calendar,
    /// The best Rush runs of all classes, best first.
    pub rush: Vec<RushRun>,
    pub totals: Totals,
    pub form: Form,
    /// The number of orders served to each of the [`REGULARS`].
    pub loyalty: [u32; REGULARS.len()],
    /// The ids of the wardrobe items that the player has bought. `wearing` lists those in use.
    pub owned: Vec<String>,
    pub wearing: Vec<String>,
    /// The ids of the trophies and [badges](crate::badges) that the player has won.
    pub trophies: Vec<String>,
    /// The rounds that have begun and are not settled. They belong to one device, so a [`Career`]
    /// does not hold them.
    pub open_rounds: Vec<OpenRound>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            name: String::new(),
            avatar: 0,
            wallet: STARTING_COINS,
            stock: [0; 3],
            records: Vec::new(),
            calendar: Calendar::default(),
            rush: Vec::new(),
            totals: Totals::default(),
            form: Form::default(),
            loyalty: [0; REGULARS.len()],
            owned: Vec::new(),
            wearing: Vec::new(),
            trophies: Vec::new(),
            open_rounds: Vec::new(),
        }
    }
}

impl Progress {
    /// The player's name, or `None` if it is empty or invisible.
    pub fn name(&self) -> Option<&str> {
        Some(&*self.name).filter(|name| !text::is_blank(name))
    }

    /// Sets the player's name. An empty name brings back the default one. A refused name changes
    /// nothing.
    pub fn rename(&mut self, name: &str) -> Result<(), BadName> {
        let name: String = name
            .chars()
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        match name.trim() {
            name if name.len() > MAX_NAME_BYTES => return Err(BadName::TooLong),
            name if !name.is_empty() && text::is_blank(name) => return Err(BadName::Invisible),
            name => self.name = name.into(),
        }
        Ok(())
    }

    /// True until the player has served an order or passed a level.
    pub fn is_new(&self) -> bool {
        self.totals.orders == 0 && self.stars_in(campaign::ID) == 0
    }

    pub fn stock(&self, upgrade: Upgrade) -> u32 {
        self.stock[upgrade as usize]
    }

    /// Buys one upgrade. Returns false, and changes nothing, if the player cannot afford it.
    pub fn buy(&mut self, upgrade: Upgrade) -> bool {
        let Some(stock) = self.stock(upgrade).checked_add(1) else {
            return false;
        };
        let affordable = self.wallet >= upgrade.price();
        if affordable {
            self.wallet = self.wallet - upgrade.price();
            self.stock[upgrade as usize] = stock;
        }
        affordable
    }

    /// Buys those of the upgrades that are out of stock, as far as the wallet allows.
    pub fn restock(&mut self, upgrades: Upgrades) {
        for upgrade in upgrades.iter() {
            if self.stock(upgrade) == 0 {
                self.buy(upgrade);
            }
        }
    }

    /// The upgrades that start ticked on a level's card.
    pub fn usual_upgrades(&self) -> Upgrades {
        Upgrades::default().with(Upgrade::Sauce, self.stock(Upgrade::Sauce) > 0)
    }

    /// Every upgrade that is in stock. Play and Next take these, since they show no card to tick them on.
    pub fn upgrades_in_stock(&self) -> Upgrades {
        let in_stock = |&upgrade: &Upgrade| self.stock(upgrade) > 0;
        Upgrade::ALL.into_iter().filter(in_stock).collect()
    }

    pub fn record(&self, pack: &str, level: u32) -> Option<&LevelRecord> {
        self.records
            .iter()
            .find(|record| record.level == level && record.pack == pack)
    }

    pub fn records_in<'a>(&'a self, pack: &'a str) -> impl Iterator<Item = &'a LevelRecord> {
        self.records
            .iter()
            .filter(move |record| record.pack == pack)
    }

    pub fn stars(&self, pack: &str, level: u32) -> u8 {
        self.record(pack, level).map_or(0, |record| record.stars)
    }

    pub fn stars_in(&self, pack: &str) -> u32 {
        self.records_in(pack)
            .map(|record| u32::from(record.stars))
            .sum()
    }

    /// The total stars of the campaign and the Tour. Stars in players' packs do not count.
    pub fn all_stars(&self) -> u32 {
        let tour = tour::RESTAURANTS
            .iter()
            .map(|restaurant| self.stars_in(restaurant.id));
        self.stars_in(campaign::ID) + tour.sum::<u32>()
    }

    pub fn crowns(&self) -> u32 {
        self.records.iter().filter(|record| record.crown).count() as u32
    }

    /// Whether a level can be started. Every level of a player's pack can.
    pub fn is_open(&self, pack: &str, level: u32) -> bool {
        match (Mode::of(pack), level) {
            _ if pack == guest_stops::ID => {
                GuestStop::find(level).is_some_and(|stop| self.stars(campaign::ID, stop.after) > 0)
            }
            (Mode::Campaign | Mode::Tour, 2..) => self.stars(pack, level - 1) > 0,
            (Mode::Tour, _) => match Restaurant::find(pack).and_then(Restaurant::previous) {
                Some(previous) => self.stars(previous.id, tour::LEVELS) > 0,
                None => self.stars_in(campaign::ID) >= tour::OPENS_AT_STARS,
            },
            _ => true,
        }
    }

    /// The level to play next among `ids`. It is the first one without a star, or else the first
    /// with fewer than three, or else the last.
    pub fn next_level(&self, pack: &str, ids: &[u32]) -> u32 {
        let short_of = |stars| ids.iter().find(|&&id| self.stars(pack, id) < stars);
        short_of(1)
            .or_else(|| short_of(3))
            .or(ids.last())
            .copied()
            .unwrap_or(1)
    }

    /// The best Rush runs of a class, best first.
    pub fn rush_table(&self, class: Class) -> impl Iterator<Item = &RushRun> {
        self.rush.iter().filter(move |run| run.mark.class == class)
    }

    /// Whether the stored values are ones that the game could have written. An unknown avatar or
    /// wardrobe item is accepted, because it may come from a later release.
    pub fn is_sound(&self) -> bool {
        self.name.len() <= MAX_NAME_BYTES
            && self.records.iter().all(|record| record.stars <= 3)
            && !self.name.contains(char::is_control)
            && self.calendar.is_sound()
    }
}
