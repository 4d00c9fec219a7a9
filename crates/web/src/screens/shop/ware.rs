//! Draws a wardrobe item in the shop, with its picture and its price or what it takes to unlock it.

use super::preview;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, coins, el, hint, icon, live};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_career::wardrobe::{Item, Need, Slot};
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::shop_ware::*;

#[derive(Clone, Copy)]
pub struct Ware {
    pub slot: Slot,
    /// The item, or `None` for the slot's default.
    pub item: Option<&'static Item>,
}

impl Ware {
    pub fn name(self) -> &'static str {
        self.item.map_or(CLASSIC.t(), Named::name)
    }

    /// Returns the id of the item's art or voice.
    pub fn look(self) -> &'static str {
        match (self.item, self.slot) {
            (Some(item), _) => item.look(),
            (None, Slot::Theme) => "diner",
            (None, _) => "classic",
        }
    }

    pub fn worn_in(slot: Slot) -> Self {
        let item = state::progress().worn(slot);
        Self { slot, item }
    }

    pub fn is_worn(self) -> bool {
        Self::worn_in(self.slot).look() == self.look()
    }

    /// Returns the item, unless the player owns it already.
    pub fn for_sale(self) -> Option<&'static Item> {
        self.item.filter(|item| !state::progress().owns(item))
    }

    /// Draws the stars or trophies that the item needs, if it is still locked.
    pub fn lock(self) -> Option<El> {
        let item = self.for_sale()?;
        let (has, takes) = item.standing(&state::progress());
        let words = match item.need {
            Need::Stars(_) => STARS,
            _ => TROPHIES,
        };
        (has < takes).then(|| hint("lock", &words.fill(&[&has, &takes])))
    }

    pub fn picture(self) -> El {
        let look = self.look();
        match self.slot {
            Slot::Theme => art::picture("img.scene", &format!("scenes/{look}")),
            Slot::Plate => art::dish(Dish::Burger, Dish::Burger.foods().take(4), look),
            Slot::Outfit => art::chef(state::progress().avatar, look),
            Slot::Sound => el("span.notes")
                .attr("data-voice", look)
                .children((0..5_u32).map(|index| el("i").var("--n", &index))),
        }
    }

    pub fn card(self) -> El {
        let standing = live("span.standing", move || match self.for_sale() {
            Some(item) => [coins(item.price)].into_iter().chain(self.lock()).collect(),
            None if self.is_worn() => vec![el("span.badge").child(icon("check")).text(WORN.t())],
            None => vec![el("span").text(OWNED.t())],
        });
        el("button.ware")
            .attr("type", "button")
            .attr("aria-haspopup", "dialog")
            .attr("data-ware", &format!("{}-{}", self.slot.id(), self.look()))
            .bind(move |element| element.set_flag("data-worn", self.is_worn()))
            .children([
                el("span.showcase").decor().child(self.picture()),
                el("b").text(self.name()),
                standing,
            ])
            .click(move || preview::open(self))
    }
}
