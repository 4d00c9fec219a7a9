//! The shop's shelf of recipes: the truck's menu, and the recipes that can be added to it.

use super::Page;
use crate::ui::words::Say;
use crate::ui::{El, el};
use crate::widgets::menu::trucks::truck;
use chefdash_rules::modes::truck::{Deal, MAX_RECIPES, MenuItem};
use chefdash_texts::Phrase;
use chefdash_texts::truck_shop::*;

impl Page<'_> {
    pub(super) fn menu(&self) -> El {
        let (run, edition) = (self.run, self.run.setup.rules());
        let buttons = |item: &MenuItem, deals: &[(&str, Phrase, Deal)]| {
            let priced = |&(glyph, label, deal): &(&str, Phrase, Deal)| {
                self.priced(glyph, label, deal, &truck::layer_names(item))
            };
            el("div.row").children(deals.iter().map(priced))
        };
        let known = run.menu.iter().zip(0..).map(|(item, place)| {
            truck::recipe(item).child(buttons(
                item,
                &[
                    ("star", IMPROVE, Deal::Improve(place)),
                    ("trash", DROP, Deal::Drop(place)),
                ],
            ))
        });
        let offers = run.shop.iter().flat_map(|shop| &shop.recipes).zip(0..);
        let new = offers.filter_map(|(item, place)| {
            let (item, deal) = (item.as_ref()?, Deal::Learn(place));
            Some(
                truck::recipe(item)
                    .class("new")
                    .children([self.estimate(deal), buttons(item, &[("plus", LEARN, deal)])]),
            )
        });
        let width = (edition.wide_menu_pct > 0).then(|| {
            el("small").text(
                &WIDE_MENU.fill(&[&truck::times(run.wide_menu_pct()), &edition.wide_menu_pct]),
            )
        });
        let heading = el("h3").text(&YOUR_MENU.fill(&[&run.menu.len(), &MAX_RECIPES]));
        el("section.panel.menu-shelf").children([
            el("div.shelf").child(heading).children(width),
            el("ul.recipes").children(known).children(new),
            el("small").text(&STARS_PAY.fill(&[&edition.coins_per_star])),
        ])
    }
}
