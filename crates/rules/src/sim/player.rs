//! The three simulated players.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Novice,
    Typical,
    Expert,
}

/// Id, pace and the chance that a tap is wrong.
const PLAYERS: [(&str, f64, f64); 3] = [
    ("novice", 1.4, 0.06),
    ("typical", 1.0, 0.03),
    ("expert", 0.7, 0.01),
];

impl Player {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Typical, Self::Expert];

    pub fn id(self) -> &'static str {
        PLAYERS[self as usize].0
    }

    /// Multiplies every time that the player takes.
    pub(super) fn pace(self) -> f64 {
        PLAYERS[self as usize].1
    }

    pub(super) fn slip(self) -> f64 {
        PLAYERS[self as usize].2
    }
}
