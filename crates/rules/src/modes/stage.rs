//! Where a level is played: its pack, and the mode that the pack belongs to.

use super::{campaign, daily, rush, tour};
use crate::content::level::Level;
use std::sync::Arc;

/// The part of the game that a pack id belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Campaign,
    Daily,
    Rush,
    Tour,
    /// A player's pack.
    Custom,
}

impl Mode {
    pub fn of(pack: &str) -> Self {
        match pack {
            campaign::ID => Self::Campaign,
            daily::ID => Self::Daily,
            rush::ID => Self::Rush,
            _ if tour::Restaurant::find(pack).is_some() => Self::Tour,
            _ => Self::Custom,
        }
    }

    pub fn takes_upgrades(self) -> bool {
        matches!(self, Self::Campaign | Self::Tour)
    }

    /// Whether its rounds reach the wallet and the totals.
    pub fn pays(self) -> bool {
        self != Self::Custom
    }
}

/// A level, and the id of the pack that it is played in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub pack: String,
    pub level: Arc<Level>,
}

impl Stage {
    pub fn new(pack: &str, level: Level) -> Self {
        Self {
            pack: pack.into(),
            level: Arc::new(level),
        }
    }

    pub fn mode(&self) -> Mode {
        Mode::of(&self.pack)
    }
}
