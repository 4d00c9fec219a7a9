//! A stage is a level together with its pack. The pack decides the mode.

use super::tour::Restaurant;
use super::{campaign, daily, guest_stops, rush, truck, words};
use crate::content::level::Level;
use crate::round::Rules;
use crate::twists::TWISTS;
use std::ops::Deref;
use std::sync::Arc;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Campaign,
    Daily,
    Rush,
    Truck,
    /// The World Tour, and the guest stops that give a taste of it.
    Tour,
    /// A player's pack.
    Custom,
}

impl Mode {
    /// The mode of a pack id, as it is written in a save or an address.
    pub fn of(pack: &str) -> Self {
        PackId::ours(pack).map_or(Self::Custom, |id| id.mode())
    }

    pub fn takes_upgrades(self) -> bool {
        matches!(self, Self::Campaign | Self::Tour)
    }

    /// Whether rounds of this mode add to the wallet and the lifetime totals.
    pub fn pays(self) -> bool {
        self != Self::Custom
    }

    /// Whether coins come before orders when two rounds are compared.
    pub fn ranks_by_coins(self) -> bool {
        matches!(self, Self::Rush | Self::Truck)
    }
}

/// A pack's id. It dereferences to the text that files, saves and addresses use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackId {
    Campaign,
    Daily,
    Rush,
    Truck,
    WeeklyTruck,
    Tour(&'static Restaurant),
    GuestStops,
    Custom(String),
}

impl PackId {
    /// The built-in pack with this id, if there is one.
    pub fn ours(id: &str) -> Option<Self> {
        let fixed = [
            Self::Campaign,
            Self::Daily,
            Self::Rush,
            Self::Truck,
            Self::WeeklyTruck,
            Self::GuestStops,
        ];
        let found = fixed.into_iter().find(|pack| pack.as_str() == id);
        found.or_else(|| Restaurant::find(id).map(Self::Tour))
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Campaign => campaign::ID,
            Self::Daily => daily::ID,
            Self::Rush => rush::ID,
            Self::Truck => truck::ID,
            Self::WeeklyTruck => truck::WEEKLY_ID,
            Self::Tour(restaurant) => restaurant.id,
            Self::GuestStops => guest_stops::ID,
            Self::Custom(id) => id,
        }
    }

    pub fn mode(&self) -> Mode {
        match self {
            Self::Campaign => Mode::Campaign,
            Self::Daily => Mode::Daily,
            Self::Rush => Mode::Rush,
            Self::Truck | Self::WeeklyTruck => Mode::Truck,
            Self::Tour(_) | Self::GuestStops => Mode::Tour,
            Self::Custom(_) => Mode::Custom,
        }
    }
}

impl From<&str> for PackId {
    fn from(id: &str) -> Self {
        Self::ours(id).unwrap_or_else(|| Self::Custom(id.into()))
    }
}

impl Deref for PackId {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

/// A level, and the pack that it is played in.
#[derive(Clone, Debug)]
pub struct Stage {
    pub pack: PackId,
    pub level: Arc<Level>,
    /// The edition of the rules, if this is a week's Food Truck run. The week's number is not enough,
    /// because an older copy of the game plays every week in the newest edition that it knows.
    pub(crate) weekly_edition: u32,
    pub(crate) rules: Rules,
}

/// The rules are left out of the comparison, because the pack and the level decide which of them act.
impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            pack,
            level,
            weekly_edition,
            rules: _,
        } = other;
        (&self.pack, &self.level, &self.weekly_edition) == (pack, level, weekly_edition)
    }
}

impl Eq for Stage {}

/// The best rounds of a Tour fight are stored under the level's id plus this number. That keeps
/// them apart from bests that were set on the same level with the older `boss` twist.
pub const FIGHT_BESTS: u32 = 100;

impl Stage {
    pub fn new(pack: impl Into<PackId>, level: Level) -> Self {
        let mut stage = Self::plain(pack.into(), level);
        stage.rules = Rules {
            twists: &TWISTS,
            mode: match stage.mode() {
                _ if stage.level.words.is_some() => Some(&words::WordsRule),
                Mode::Rush => Some(&rush::RushRule),
                Mode::Truck => Some(&truck::TruckRule),
                Mode::Campaign | Mode::Daily | Mode::Tour | Mode::Custom => None,
            },
        };
        stage
    }

    /// Makes a stage for a level that has no twists.
    pub(super) fn plain(pack: PackId, level: Level) -> Self {
        Self {
            pack,
            level: Arc::new(level),
            weekly_edition: 1,
            rules: Rules::default(),
        }
    }

    pub fn mode(&self) -> Mode {
        self.pack.mode()
    }

    /// The level id that this stage's best rounds are stored under.
    pub fn bests_id(&self) -> u32 {
        match self.pack {
            PackId::Tour(_) if self.level.twists.fight.is_some() => self.level.id + FIGHT_BESTS,
            _ => self.level.id,
        }
    }
}
