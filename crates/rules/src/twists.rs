//! Twists: optional rules that any level can switch on.

use crate::level::{Ingredient, Level};
use crate::round::FLASH;
use crate::text::Phrase;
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

impl Level {
    /// A warning for each twist that is switched on and can never happen. The level still plays.
    #[rustfmt::skip]
    pub fn idle_twists(&self) -> Vec<Phrase> {
        let Twists { requests, vip, timing, memory, .. } = self.twists;
        let recipes = || self.recipes.iter().map(|recipe| &recipe.layers);
        let can_ask = |layers: &[Ingredient]| requests.is_some() && !Requests::places(layers).is_empty();
        let tallest = recipes().map(|layers| layers.len() + usize::from(can_ask(layers))).max();
        let most_customers = self.base_time().0.div_ceil(FLASH.0);
        let warnings = [
            (
                requests.is_some() && !recipes().any(|layers| can_ask(layers)),
                Phrase("Nobody can make a request: no recipe has a layer above its base that comes just once.",
                    "Nadie puede hacer peticiones: ninguna receta tiene sobre la base una capa que no se repita."),
            ),
            (
                vip.is_some_and(|vip| vip.every > most_customers),
                Phrase("No VIP can come: the clock runs out first.", "No puede llegar ningún VIP: el tiempo se acaba antes."),
            ),
            (
                timing.is_some_and(|own| !recipes().any(|layers| layers.contains(&own.ingredient))),
                Phrase("Nothing ever cooks: no recipe has the ingredient that cooks.",
                    "Nunca se cocina nada: ninguna receta lleva el ingrediente que se cocina."),
            ),
            (
                timing.is_some_and(|own| own.cook >= self.base_time()),
                Phrase("What cooks is never ready: the clock runs out first.", "Lo que se cocina nunca está listo: el tiempo se acaba antes."),
            ),
            (
                memory.is_some_and(|own| own.after_layers as usize >= tallest.unwrap_or(0)),
                Phrase("The ticket never fades: every order is served before its stack is that tall.",
                    "El pedido nunca se borra: todos se sirven antes de llegar a esa altura."),
            ),
        ];
        warnings.into_iter().filter(|own| own.0).map(|own| own.1).collect()
    }
}
