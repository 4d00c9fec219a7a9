//! Time and coins. Their arithmetic saturates, so neither can wrap or go below zero.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Sub};

macro_rules! unit {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            /// `percent` hundredths of this amount, rounded down.
            #[must_use]
            pub fn percent(self, percent: u32) -> Self {
                let scaled = u64::from(self.0) * u64::from(percent) / 100;
                Self(u32::try_from(scaled).unwrap_or(u32::MAX))
            }

            #[must_use]
            pub fn times(self, factor: u32) -> Self {
                Self(self.0.saturating_mul(factor))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }
    };
}

unit! {
    /// Whole milliseconds, as a length of time or as a moment in a round.
    Ms
}

unit! {
    /// An amount of coins.
    Coins
}

impl Ms {
    pub const MAX: Self = Self(u32::MAX);

    /// The time in whole seconds, rounded up as a countdown shows it.
    pub fn seconds_rounded_up(self) -> u32 {
        self.0.div_ceil(1000)
    }
}
