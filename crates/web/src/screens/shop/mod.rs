//! The shop screen, which sells upgrades for a round and items for the wardrobe.

mod preview;
mod ware;

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, notice};
use crate::widgets::art;
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::levels::stock::keep_stocked_switch;
use crate::widgets::names::Named;
use crate::widgets::upgrades::{blurb, buy_button};
use chefdash_app::route::Route;
use chefdash_career::wardrobe::{ITEMS, Slot};
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_texts::shop::*;
use chefdash_texts::upgrades::IN_STOCK;
use ware::Ware;

pub fn view() -> El {
    wasm_bindgen_futures::spawn_local(async {
        if !art::need_sheet("wardrobe").await {
            notice::toast(words::NO_DOWNLOAD.t());
        }
    });
    screen("shop", title(&Route::Shop), None)
        .class("shop")
        .children([
            stall(UPGRADES.t(), UPGRADES_NOTE.t())
                .child(el("ul.supplies").children(Upgrade::ALL.map(supply)))
                .child(keep_stocked_switch()),
            stall(WARDROBE.t(), WARDROBE_NOTE.t()).children(Slot::ALL.map(rack)),
        ])
}

fn stall(title: &str, note: &str) -> El {
    el("section.panel.stall").children([el("h2").text(title), el("p.muted").text(note)])
}

fn supply(upgrade: Upgrade) -> El {
    let stock = el("span.badge").bind(move |element| {
        element.set_text(&IN_STOCK.fill(&[&state::progress().stock(upgrade)]));
    });
    let buy = buy_button(upgrade, || {}).class("primary").class("small");
    el("li.supply.paper").children([
        icon(upgrade.id()),
        el("h3").text(upgrade.name()),
        el("small").text(blurb(upgrade)),
        el("div.row").children([stock, buy]),
    ])
}

fn rack(slot: Slot) -> El {
    let items = ITEMS.iter().filter(|item| item.slot == slot).map(Some);
    let mut wares = el("div.wares").attr("data-slot", slot.id());
    for item in [None].into_iter().chain(items) {
        wares = wares.child(Ware { slot, item }.card());
    }
    let title = [THEMES, PLATES, OUTFITS, SOUNDS][slot as usize];
    el("section.stack").children([el("h3").text(title.t()), wares])
}
