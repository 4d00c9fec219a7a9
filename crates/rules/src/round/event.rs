//! The inputs that go into a round, and the events that come out.

use crate::content::level::Ingredient;
use crate::modes::rush::PerkId;
use crate::modes::truck::Deal;
use crate::twists::fight::Stance;
use crate::units::{Coins, Ms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Tap(Ingredient),
    TapSpoiled,
    /// Shows a faded ticket until the next tap.
    Peek,
    Pick(PerkId),
    Deal(Deal),
    /// A pause changes nothing, but it is recorded so that a challenge can show it.
    Pause,
}

/// What one place of the grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Fresh(Ingredient),
    Spoiled,
}

impl Tile {
    pub fn tap(self) -> Input {
        match self {
            Self::Fresh(ingredient) => Input::Tap(ingredient),
            Self::Spoiled => Input::TapSpoiled,
        }
    }
}

/// The reason why a tap was a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    WrongLayer,
    Spoiled,
    Undercooked,
    /// The tile was on fire.
    Burning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A layer went on the stack, right or wrong.
    Stacked(Ingredient),
    /// An order was served. `combo` is the combo that it was paid at.
    Served {
        coins: Coins,
        combo: u32,
        bonus: Ms,
    },
    Mistake {
        slip: Slip,
        lost: Ms,
    },
    /// The round has this many stars now.
    Stars(u8),
    /// The customer ran out of patience, and the stack is lost.
    Walkout,
    /// A customer in the Line ran out of patience, and the stack stays.
    LeftLine,
    /// The boss has taken this stance.
    Boss(Stance),
    /// A tap broke the ice on a tile.
    Cracked,
    /// The boss's next phase has begun.
    Enraged,
    Knockout,
    /// This serve sent an attack to the other chef of a duel.
    Attacked,
    /// This serve came in time to stop the other chef's attack.
    Blocked,
    /// The flash is over and the next order is drawn.
    NewOrder,
    /// A mistake's flash is over, and the player tries the same order again.
    TryAgain,
    /// The layer in the pan can be tapped.
    Ready,
    /// The layer in the pan was left too long, and a new one cooks.
    Burnt,
    Peeked {
        lost: Ms,
    },
    /// The clock stops until a perk is picked, or the shop is left.
    Offer,
    /// A deal was made in the shop.
    Dealt,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flash {
    Perfect,
    Mistake,
    Walkout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Cooking,
    Flash {
        kind: Flash,
        until: Ms,
    },
    Choosing([PerkId; 3]),
    /// The Food Truck's shop is open, between two shifts.
    Shopping,
    Over,
}
