//! The three simulated players.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimulatedPlayer {
    Novice,
    Typical,
    Expert,
}

struct Skill {
    id: &'static str,
    time_factor: f64,
    mistake_rate: f64,
}

/// The skills, in the order of [`SimulatedPlayer`]'s variants.
#[rustfmt::skip]
const SKILLS: [Skill; 3] = [
    Skill { id: "novice", time_factor: 1.4, mistake_rate: 0.06 },
    Skill { id: "typical", time_factor: 1.0, mistake_rate: 0.03 },
    Skill { id: "expert", time_factor: 0.7, mistake_rate: 0.01 },
];

impl SimulatedPlayer {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Typical, Self::Expert];

    pub fn id(self) -> &'static str {
        SKILLS[self as usize].id
    }

    /// The factor by which all of this player's times are multiplied. A slower player has a higher
    /// factor.
    pub(super) fn time_factor(self) -> f64 {
        SKILLS[self as usize].time_factor
    }

    /// The probability that a tap is wrong, before any twist.
    pub(super) fn mistake_rate(self) -> f64 {
        SKILLS[self as usize].mistake_rate
    }
}

/// The share of wrong taps that goes with a pace. The curve passes close to the three simulated
/// players, and stays level beyond the novice.
pub fn usual_mistake_rate(pace: f64) -> f64 {
    (SimulatedPlayer::Typical.mistake_rate() * pace * pace)
        .min(SimulatedPlayer::Novice.mistake_rate())
}

/// How a simulated player chooses between customers in a Line, and between deals in the Food
/// Truck's shop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picker {
    /// Shops at random, and always serves the oldest ticket.
    Random,
    /// Weighs each choice by what a player can see.
    Planner,
    /// Plays as the planner does, except that it always cuts the menu to two recipes.
    CutMenu,
    /// Plays as the planner does, except that it adds a recipe at every shop until the menu is full.
    WidenMenu,
    /// Always takes the gadget with the biggest multiplier, and the road with the lower quota.
    BiggestMultiplier,
}

impl Picker {
    /// The simple plans that the planner is compared with.
    pub const FIXED_PLANS: [Self; 3] = [Self::CutMenu, Self::WidenMenu, Self::BiggestMultiplier];

    pub fn id(self) -> &'static str {
        [
            "random",
            "planner",
            "cut-menu",
            "widen-menu",
            "biggest-multiplier",
        ][self as usize]
    }
}
