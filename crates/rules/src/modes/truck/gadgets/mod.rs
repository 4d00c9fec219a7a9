//! What a gadget is: what triggers it, what it does, and what else it changes. Each edition has a
//! table of gadgets in this folder.

pub(super) mod first;
pub(super) mod second;

use crate::units::Ms;

/// What makes a gadget fire. A food is given by its index in the pantry. A layer that scores again
/// triggers [`Trigger::Food`] again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Fires for each layer of this food.
    Food(u8),
    /// Fires for each layer of this food that has been served since the gadget was bought.
    FoodSoFar(u8),
    PattyAndBacon,
    /// Fires for a burger that has no patty and no bacon.
    NoMeat,
    /// Fires for a town's local special, which is any order without a bun.
    Special,

    /// Fires for each layer that lies directly on or under the same food.
    Twin,
    TopLayer,
    /// Fires for each different food.
    Variety,
    AtLeastLayers(u32),
    AtMostLayers(u32),
    /// Fires for each layer above this height.
    LayerAbove(u32),
    /// Fires if the previous serve of this shift had the same recipe.
    SameAsLast,
    UnlikeLast,
    /// Fires for each star of the recipe.
    Star,

    /// Fires for each layer whose tile was in a corner of the grid. The next two do the same for a
    /// row.
    Corner,
    TopRow,
    BottomRow,
    /// Fires for each layer that was tapped in the same row as the layer below it.
    SameRow,
    /// Fires for each layer that was tapped in the same place as the layer below it.
    SamePlace,

    /// Fires if the order took less than this time per layer.
    QuickerThan(Ms),
    /// Fires for each second that the order took, up to this many.
    SecondTaken(u32),
    /// Fires for each second that is left on the clock.
    SecondLeft,
    LastSeconds(u32),
    FirstCustomers(u32),
    /// Fires for every nth serve of a shift.
    EveryNth(u32),
    /// Fires for each serve since the last mistake, up to this many.
    CleanStreak(u32),
    TopCombo,

    /// Fires for each fifth of this shift's quota that is in the purse, up to this many.
    Savings(u32),
    /// Fires for each other gadget that fired.
    Gadget,
    /// The gadget's effect is always on, so it never fires on a serve.
    Always,
    EveryServe,
    /// Fires for the first serve of each shift.
    NewShift,
    /// Fires for each dollar in the purse, up to this many.
    Dollar(u32),
    /// Fires for each recipe on the menu.
    Recipe,
    /// Fires if the menu has exactly this many recipes.
    MenuOf(u32),
    /// Fires if neither of the last two serves had this recipe.
    UnlikeLastTwo,
    InLine,
    NoLine,
    /// Fires until the first mistake of the shift.
    NoSlipYet,
    /// Fires once for each step of the combo.
    ComboStep,
}

/// What a gadget does each time that it fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GadgetEffect {
    /// Adds this many coins to the serve, before they are multiplied.
    Coins(u32),
    /// Adds this number to the serve's multiplier.
    Mult(u32),
    /// Multiplies the serve's takings by this percentage.
    Times(u32),
    /// Adds this time to the clock.
    Time(Ms),
    /// The layer scores this many more times.
    Again(u32),
    /// A mistake keeps the combo and the stack.
    Forgive,
    /// The gadget acts like the gadget in the slot before it.
    Copy,
    /// Adds to the wages at the end of the shift.
    Dollars(u32),
}

impl GadgetEffect {
    /// The effect of firing this many times. Percentages are added and not multiplied, so that a
    /// layer that scores again cannot make the takings explode.
    #[must_use]
    pub fn repeated(self, count: u32) -> Self {
        self.with_amount(|amount| amount.saturating_mul(count))
    }

    /// Changes how much the effect adds. For `Times`, that is the part above 100%.
    pub(super) fn with_amount(self, change: impl Fn(u32) -> u32) -> Self {
        match self {
            Self::Coins(coins) => Self::Coins(change(coins)),
            Self::Mult(mult) => Self::Mult(change(mult)),
            Self::Times(percent) => Self::Times(change(percent - 100).saturating_add(100)),
            Self::Time(time) => Self::Time(Ms(change(time.0))),
            Self::Again(more) => Self::Again(change(more)),
            Self::Dollars(dollars) => Self::Dollars(change(dollars)),
            Self::Forgive | Self::Copy => self,
        }
    }
}

/// How a gadget's strength changes over a run. Such a gadget keeps a count, and every serve gets
/// its effect once for each of that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// The count rises whenever the trigger fires.
    Grows,
    /// The count rises in the same way, and a mistake takes it back to zero.
    GrowsUntilSlip,
    /// The count starts at this number and falls by one after each shift. At zero the gadget is gone.
    Melts(u32),
}

/// Something that a gadget changes about the shift, besides the takings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// A mistake keeps the combo and the stack.
    Forgiving,
    /// A mistake costs no time, whatever other gadgets say.
    FreeSlips,
    StillGrid,
    /// The combo can rise this high.
    HigherCombo(u32),
    /// Every order of three layers or more loses its top layer.
    NoTopLayer,
    /// Every order has its top layer twice.
    DoubleTopLayer,
    LongerShift {
        seconds: u32,
        customers: u32,
    },
    ShorterShift {
        seconds: u32,
    },
    FewerCustomers(u32),
    SlipsCost(Ms),
    SpoiledTile,
    /// The ticket fades as the order is built, except in a Line.
    FadingTicket,
    /// Takes this many dollars from each shift's wages.
    Rent(u32),
}

impl Quirk {
    /// Whether the quirk is a drawback, which the gadget makes up for by paying more.
    pub fn is_catch(self) -> bool {
        use Quirk::*;
        matches!(
            self,
            ShorterShift { .. }
                | FewerCustomers(_)
                | SlipsCost(_)
                | SpoiledTile
                | FadingTicket
                | Rent(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
}

impl Rarity {
    pub fn id(self) -> &'static str {
        ["common", "uncommon", "rare"][self as usize]
    }

    const fn gadget(self, id: &'static str, trigger: Trigger, effect: GadgetEffect) -> Gadget {
        let dollars = [4, 6, 8][self as usize];
        Gadget {
            rarity: Some(self),
            ..gadget(id, trigger, effect, dollars)
        }
    }
}

/// The kind of thing that a gadget rewards. A truck's build is named after one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Food,
    /// How tall an order is, and how it is layered.
    Shape,
    /// Which recipes the menu has, and in which order they are served.
    Menu,
    /// Where on the grid the tiles were. Only the first edition has such gadgets.
    Place,
    Pace,
    /// The rest of the truck: its money, its road and its other gadgets.
    Truck,
    Growth,
    Catch,
}

impl Family {
    pub fn id(self) -> &'static str {
        [
            "food", "shape", "menu", "place", "pace", "truck", "growth", "catch",
        ][self as usize]
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Gadget {
    pub id: &'static str,
    pub trigger: Trigger,
    pub effect: GadgetEffect,
    /// The price. Each edition's table says what it is counted in.
    pub price: u32,
    /// The first edition has no rarities.
    pub rarity: Option<Rarity>,
    pub growth: Option<Growth>,
    pub quirk: Option<Quirk>,
}

const fn gadget(id: &'static str, trigger: Trigger, effect: GadgetEffect, price: u32) -> Gadget {
    Gadget {
        id,
        trigger,
        effect,
        price,
        rarity: None,
        growth: None,
        quirk: None,
    }
}

impl Gadget {
    const fn with(self, quirk: Quirk) -> Self {
        Self {
            quirk: Some(quirk),
            ..self
        }
    }

    const fn that(self, growth: Growth) -> Self {
        Self {
            growth: Some(growth),
            ..self
        }
    }

    pub fn family(&self) -> Family {
        use Trigger::*;
        match self.trigger {
            _ if self.growth.is_some() => Family::Growth,
            _ if self.quirk.is_some_and(Quirk::is_catch) => Family::Catch,
            Food(_) | FoodSoFar(_) | PattyAndBacon | NoMeat | Special => Family::Food,
            Twin | TopLayer | Variety | AtLeastLayers(_) | AtMostLayers(_) | LayerAbove(_) => {
                Family::Shape
            }
            SameAsLast | UnlikeLast | UnlikeLastTwo | Star | Recipe | MenuOf(_) => Family::Menu,
            Corner | TopRow | BottomRow | SameRow | SamePlace => Family::Place,
            QuickerThan(_) | SecondTaken(_) | SecondLeft | LastSeconds(_) | FirstCustomers(_)
            | EveryNth(_) | CleanStreak(_) | TopCombo | ComboStep | NoSlipYet | NewShift => {
                Family::Pace
            }
            Savings(_) | Dollar(_) | Gadget | Always | EveryServe | InLine | NoLine => {
                Family::Truck
            }
        }
    }

    /// Whether the gadget depends on how an order gets tapped, so that its pay cannot be known
    /// from the ticket.
    pub fn depends_on_taps(&self) -> bool {
        use Trigger::*;
        self.family() == Family::Place
            || matches!(
                self.trigger,
                QuickerThan(_) | SecondTaken(_) | SecondLeft | LastSeconds(_)
            )
    }
}

/// The highest level that a gadget can reach.
pub const MAX_LEVEL: u32 = 3;

/// A gadget in one of the truck's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owned {
    pub gadget: &'static Gadget,
    /// Buying a duplicate raises the level. The effect counts once for each level.
    pub level: u32,
    /// The running count of a gadget that grows or melts.
    pub count: u32,
}

impl Owned {
    pub fn new(gadget: &'static Gadget) -> Self {
        let count = match gadget.growth {
            Some(Growth::Melts(count)) => count,
            _ => 0,
        };
        Self {
            gadget,
            level: 1,
            count,
        }
    }

    /// What the gadget does each time that it fires, at its level.
    pub fn effect(&self) -> GadgetEffect {
        self.gadget.effect.repeated(self.level)
    }
}
