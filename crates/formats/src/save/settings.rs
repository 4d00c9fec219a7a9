//! The player's choices about looks, sound and controls.

use super::Record;
use chefdash_rules::content::level::MAX_TILES;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use serde::{Deserialize, Serialize};

/// What a key or a pad button does in the kitchen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A place of the grid, counted from the top left with four to a row.
    Place(usize),
    Pause,
    Retry,
    RepeatOrder,
    SayTime,
}

/// The default keys. They are named by position (`KeyboardEvent.code`), so that they have the
/// grid's shape on any keyboard layout.
#[rustfmt::skip]
const KEYS: [&str; MAX_TILES + 4] = [
    "KeyQ", "KeyW", "KeyE", "KeyR",
    "KeyA", "KeyS", "KeyD", "KeyF",
    "KeyZ", "KeyX", "KeyC", "KeyV",
    "Escape", "Backspace", "KeyO", "KeyP",
];

impl Control {
    const COMMANDS: [Self; 4] = [Self::Pause, Self::Retry, Self::RepeatOrder, Self::SayTime];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..MAX_TILES).map(Self::Place).chain(Self::COMMANDS)
    }

    /// This control's place in [`Control::all`].
    pub fn index(self) -> usize {
        Self::all()
            .position(|control| control == self)
            .unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The tag of the chosen language. With `None`, or a tag that this release lacks, the browser's
    /// language is used.
    pub language: Option<String>,
    pub effects_pct: u8,
    pub music_pct: u8,
    pub muted: bool,
    pub vibration: bool,
    /// With `None`, the system's setting for reduced motion applies.
    pub reduced_motion: Option<bool>,
    /// With `None`, the system's setting for contrast applies.
    pub high_contrast: Option<bool>,
    pub labels: bool,
    /// The key of each control, in the order of [`Control::all`].
    pub(super) keys: Vec<String>,
    pub assists: Assists,
    /// Whether the upgrades are bought and ticked for the player before each round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_stocked: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            effects_pct: 80,
            music_pct: 50,
            muted: false,
            vibration: true,
            reduced_motion: None,
            high_contrast: None,
            labels: false,
            keys: KEYS.map(String::from).into(),
            assists: Assists::default(),
            keep_stocked: false,
        }
    }
}

impl Settings {
    pub fn key(&self, control: Control) -> &str {
        &self.keys[control.index()]
    }

    pub fn control(&self, code: &str) -> Option<Control> {
        Control::all().nth(self.keys.iter().position(|key| key == code)?)
    }

    /// Binds a key. If it was in use the two controls swap, so none is left without a key.
    pub fn bind(&mut self, control: Control, code: &str) {
        match self.control(code) {
            Some(other) => self.keys.swap(control.index(), other.index()),
            None => self.keys[control.index()] = code.into(),
        }
    }

    /// The upgrades that a level is started with. "Keep stocked" ticks them all.
    pub fn ticked_upgrades(&self, by_hand: Upgrades) -> Upgrades {
        if self.keep_stocked {
            Upgrade::ALL.into_iter().collect()
        } else {
            by_hand
        }
    }

    pub fn reset_keys(&mut self) {
        self.keys = Self::default().keys;
    }
}

impl Record for Settings {
    const FORMAT: u64 = 3;

    fn is_valid(&self) -> bool {
        self.effects_pct.max(self.music_pct) <= 100
            && self.keys.len() == KEYS.len()
            && self.assists.in_range()
    }
}
