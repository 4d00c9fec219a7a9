//! Twists are optional rules that any level can switch on. Each has a file with its settings, its
//! rule, and the difficulty that it adds for a simulated player.

/// Makes a [`Dial`] for the field `$field` of the twist `$twist`.
macro_rules! dial {
    ($id:literal, $scale:expr, $range:expr, $twist:ident.$field:ident) => {
        super::Dial {
            id: $id,
            scale: $scale,
            range: $range,
            get: |all| {
                all.$twist
                    .map_or(0, |settings| super::Setting::number(settings.$field))
            },
            set: |all, number| {
                if let Some(settings) = &mut all.$twist {
                    settings.$field = super::Setting::from_number(number);
                }
            },
        }
    };
}

mod boss;
pub mod fight;
pub mod line;
mod memory;
mod requests;
mod spoiled;
mod timing;
mod vip;

pub use boss::Boss;
pub use fight::{Attack, Fight};
pub use line::Line;
pub use memory::{Memory, PEEK_COST};
pub use requests::Requests;
pub use timing::{Pan, Timing};
pub use vip::{VIP_BONUS, VIP_PAY, Vip};

use crate::content::level::Ingredient;
use crate::round::{Rule, Timer};
use crate::units::Ms;
use std::ops::RangeInclusive;

/// The twists that a level has, with their settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Twists {
    pub requests: Option<Requests>,
    pub spoiled: bool,
    pub vip: Option<Vip>,
    pub timing: Option<Timing>,
    pub memory: Option<Memory>,
    pub boss: Option<Boss>,
    pub line: Option<Line>,
    pub fight: Option<Fight>,
}

/// Files list twists in this order. If two twists have something due at the same time, the one
/// listed first acts first.
pub static TWISTS: [&Twist; 8] = [
    &requests::TWIST,
    &spoiled::TWIST,
    &vip::TWIST,
    &timing::TWIST,
    &memory::TWIST,
    &boss::TWIST,
    &line::TWIST,
    &fight::TWIST,
];

/// What the twists remember during a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TwistState {
    vip_timer: Option<Timer>,
    pan: Option<Pan>,
    spots: line::Spots,
    fight_state: Option<fight::FightState>,
}

/// Everything that files, the editor and a round need to know about one twist.
pub struct Twist {
    /// The twist's name in a file.
    pub id: &'static str,
    /// The first version of the pack format that can hold this twist.
    pub first_pack_format: u32,
    pub is_on: fn(&Twists) -> bool,
    /// Switches the twist off, or on with its default settings.
    pub set_enabled: fn(&mut Twists, bool),
    pub dials: &'static [Dial],
    /// The ids of the twists that this one cannot be combined with.
    pub incompatible_with: &'static [&'static str],
    pub(crate) rule: &'static dyn Rule,
}

/// One setting of a twist, as a number.
pub struct Dial {
    /// The setting's name in a file.
    pub id: &'static str,
    pub scale: Scale,
    pub range: RangeInclusive<u32>,
    pub get: fn(&Twists) -> u32,
    pub set: fn(&mut Twists, u32),
}

/// What a dial's number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Count,
    Percent,
    Milliseconds,
    /// An index into the level's ingredients.
    Ingredient,
    /// An index into this list of ids.
    Choice(&'static [&'static str]),
}

impl Twists {
    pub fn on(self) -> impl Iterator<Item = &'static Twist> {
        TWISTS.into_iter().filter(move |twist| (twist.is_on)(&self))
    }

    /// Each pair of twists that are both on but cannot be combined.
    pub fn clashes(self) -> impl Iterator<Item = [&'static str; 2]> {
        self.on().flat_map(move |twist| {
            let refused = self
                .on()
                .filter(|other| twist.incompatible_with.contains(&other.id));
            refused.map(|other| [twist.id, other.id])
        })
    }

    /// Whether the restaurant's boss is at the counter.
    pub fn has_boss(&self) -> bool {
        self.boss.is_some() || self.fight.is_some()
    }
}

/// A type of field that a [`Dial`] can read and write as a number.
trait Setting {
    fn number(self) -> u32;
    fn from_number(number: u32) -> Self;
}

impl Setting for u32 {
    fn number(self) -> u32 {
        self
    }

    fn from_number(number: u32) -> Self {
        number
    }
}

impl Setting for Ms {
    fn number(self) -> u32 {
        self.0
    }

    fn from_number(number: u32) -> Self {
        Self(number)
    }
}

impl Setting for Ingredient {
    fn number(self) -> u32 {
        self.0.into()
    }

    fn from_number(number: u32) -> Self {
        Self(number.try_into().unwrap_or(u8::MAX))
    }
}
