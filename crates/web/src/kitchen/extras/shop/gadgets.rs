//! The shop's shelves of gadgets: those for sale, and those in the truck.

use super::Page;
use crate::ui::words::Say;
use crate::ui::{El, button, el};
use crate::widgets::menu::trucks::gadget;
use crate::widgets::names::Named;
use chefdash_rules::modes::truck::{Deal, Gadget, GadgetEffect, Owned};
use chefdash_texts::truck_shop::*;

impl Page<'_> {
    pub(super) fn for_sale(&self) -> El {
        let offers = self.run.shop.iter().flat_map(|shop| shop.gadgets).zip(0..);
        let cards = offers.map(|(offer, place)| match offer {
            Some(offer) => self.offer(offer, Deal::Buy(place)),
            None => el("li.gadget.sold").text(SOLD.t()),
        });
        let heading = el("div.shelf").children([
            el("h3").text(FOR_SALE.t()),
            self.priced("retry", REROLL, Deal::Reroll, ""),
        ]);
        el("section.panel.for-sale").children([heading, el("ul.gadgets").children(cards)])
    }

    /// Draws a gadget as it would be once bought. A duplicate is shown at its next level.
    fn offer(&self, offer: &'static Gadget, deal: Deal) -> El {
        let (bought, label) = match self.run.slot_of(offer).map(|slot| self.run.gadgets[slot]) {
            Some(owned) => (
                Owned {
                    level: owned.level + 1,
                    ..owned
                },
                LEVEL_UP,
            ),
            None => (Owned::new(offer), BUY),
        };
        // A gadget that earns dollars adds no takings, so there is only something to estimate if it
        // would take another's place.
        let is_only_money =
            matches!(offer.effect, GadgetEffect::Dollars(_)) && self.run.has_room_for(deal);
        gadget::blank_card(offer).children([
            gadget::picture(offer),
            gadget::heading(&bought),
            gadget::description(&bought).children((!is_only_money).then(|| self.estimate(deal))),
            self.priced("", label, deal, offer.name()),
        ])
    }

    pub(super) fn owned(&self) -> El {
        let (gadgets, slots) = (&self.run.gadgets, self.run.setup.slots());
        let heading = el("div.shelf")
            .child(el("h3").text(&YOUR_GADGETS.fill(&[&gadgets.len(), &slots])))
            .child(el("small").text(match gadgets.len() {
                0 => NO_GADGETS.t(),
                _ if self.run.allows(Deal::Move(1)) => TAP_TO_MOVE.t(),
                _ => "",
            }));
        let cards = gadgets
            .iter()
            .zip(0..)
            .map(|(owned, slot)| self.held(owned, slot));
        let chosen = gadgets
            .iter()
            .zip(0..)
            .find(|(owned, _)| Some(owned.gadget.id) == self.chosen.get());
        el("section.panel.owned")
            .child(heading)
            .children((!gadgets.is_empty()).then(|| el("ul.gadgets").children(cards)))
            .children(chosen.map(|(owned, slot)| self.chosen_gadget(owned, slot)))
    }

    /// Draws one of the truck's gadgets. On a phone, the styles show only its picture and its button.
    fn held(&self, owned: &Owned, slot: u8) -> El {
        let (id, chosen) = (owned.gadget.id, self.chosen.clone());
        let picture = el("button.pick")
            .label(owned.gadget.name())
            .child(gadget::picture(owned.gadget))
            .children(gadget::level_badge(owned));
        picture.set_bool("aria-pressed", chosen.get() == Some(id));
        gadget::blank_card(owned.gadget).children([
            picture.click(move || chosen.set((chosen.peek() != Some(id)).then_some(id))),
            gadget::heading(owned),
            gadget::description(owned),
            self.priced("", SELL, Deal::Sell(slot), owned.gadget.name()),
        ])
    }

    /// Draws what the chosen gadget does, with the buttons that move it.
    fn chosen_gadget(&self, owned: &Owned, slot: u8) -> El {
        let moves = [
            ("back", MOVE_EARLIER, Deal::Move(slot)),
            ("next", MOVE_LATER, Deal::Move(slot + 1)),
        ];
        let possible = moves
            .into_iter()
            .filter(|&(.., deal)| self.run.allows(deal));
        let buttons = possible.map(|(glyph, label, deal)| {
            self.control(button(glyph, label.t()).class("small"), deal)
        });
        el("div.chosen").children([
            el("ul.gadgets").child(gadget::card(owned)),
            el("div.row").children(buttons),
        ])
    }
}
