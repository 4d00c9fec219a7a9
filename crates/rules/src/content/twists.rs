//! Twists: optional rules that any level can switch on.

use crate::content::level::Ingredient;
use crate::units::Ms;

/// What a look at a faded ticket costs.
pub const PEEK_COST: Ms = Ms(1000);
/// A VIP pays this many times the usual coins.
pub const VIP_PAY: u32 = 3;
/// The time that a served VIP adds. Only up to the target, so that every round ends.
pub const VIP_BONUS: Ms = Ms(2000);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Twists {
    pub requests: Option<Requests>,
    /// One more tile, a rotten copy of a layer of the order. Tapping it is a mistake.
    pub spoiled: bool,
    pub vip: Option<Vip>,
    pub timing: Option<Timing>,
    pub memory: Option<Memory>,
    pub boss: Option<Boss>,
}

/// Some customers ask to hold or to double one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requests {
    pub percent: u32,
}

impl Requests {
    /// The layers that can be asked about. Never the base, nor one that repeats: "no cheese" must
    /// mean one thing.
    pub fn places(layers: &[Ingredient]) -> Vec<usize> {
        let once = |at: &usize| layers.iter().filter(|&&layer| layer == layers[*at]).count() == 1;
        (1..layers.len()).filter(once).collect()
    }
}

/// Each `every`-th customer walks out unless served within `ms_per_layer` for each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vip {
    pub every: u32,
    pub ms_per_layer: Ms,
}

/// When `ingredient` is the next layer it cooks for `cook`, is ready for `window`, then burns and
/// starts again. Tapping it while it cooks is a mistake. Both times are above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub ingredient: Ingredient,
    pub cook: Ms,
    pub window: Ms,
}

/// The ticket fades once the stack has `after_layers` layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub after_layers: u32,
}

/// One customer orders every recipe in turn, and a mistake costs `mistake`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boss {
    pub mistake: Ms,
}
