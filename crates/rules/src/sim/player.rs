//! The three simulated players.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimulatedPlayer {
    Novice,
    Typical,
    Expert,
}

/// Each player's id, pace and probability of a wrong tap.
const PLAYERS: [(&str, f64, f64); 3] = [
    ("novice", 1.4, 0.06),
    ("typical", 1.0, 0.03),
    ("expert", 0.7, 0.01),
];

impl SimulatedPlayer {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Typical, Self::Expert];

    pub fn id(self) -> &'static str {
        PLAYERS[self as usize].0
    }

    /// The factor by which all of this player's times are multiplied.
    pub(super) fn pace(self) -> f64 {
        PLAYERS[self as usize].1
    }

    pub(super) fn slip(self) -> f64 {
        PLAYERS[self as usize].2
    }
}

/// How a simulated player chooses between customers in a Line, and between deals in the Food
/// Truck's shop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picker {
    /// Shops at random, and always serves the oldest ticket.
    Random,
    /// Weighs each choice by what a player can see.
    Planner,
}

impl Picker {
    pub const ALL: [Self; 2] = [Self::Random, Self::Planner];

    pub fn id(self) -> &'static str {
        ["random", "planner"][self as usize]
    }
}
