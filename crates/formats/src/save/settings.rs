//! The player's choices about looks, sound and controls.

use super::Record;
use chefdash_rules::content::level::MAX_TILES;
use chefdash_rules::round::assists::Assists;
use serde::{Deserialize, Serialize};

/// What a key or a pad button does in the kitchen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A place of the grid: four to a row, from the top left.
    Place(usize),
    Pause,
    Retry,
    RepeatOrder,
    SayTime,
}

/// Keys go by position (`KeyboardEvent.code`), so the block has the grid's shape on any layout.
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

    /// Its place in [`Control::all`].
    pub fn index(self) -> usize {
        Self::all()
            .position(|control| control == self)
            .unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// A language's tag. `None`, or one that this release lacks, follows the browser.
    pub language: Option<String>,
    pub effects_pct: u8,
    pub music_pct: u8,
    pub muted: bool,
    pub vibration: bool,
    /// `None` follows the system.
    pub reduced_motion: Option<bool>,
    /// `None` follows the system.
    pub high_contrast: Option<bool>,
    pub labels: bool,
    /// In the order of [`Control::all`].
    pub(super) keys: Vec<String>,
    pub assists: Assists,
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

    pub fn reset_keys(&mut self) {
        self.keys = Self::default().keys;
    }
}

impl Record for Settings {
    fn is_valid(&self) -> bool {
        self.effects_pct.max(self.music_pct) <= 100
            && self.keys.len() == KEYS.len()
            && self.assists.in_range()
    }
}
