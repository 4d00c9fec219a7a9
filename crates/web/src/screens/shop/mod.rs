//! The shop: upgrades for a round, and the wardrobe.

mod preview;
mod ware;

use super::upgrades::{IN_STOCK, blurb, buy_button};
use crate::art::{self, icon};
use crate::route::Route;
use crate::ui::{El, el, notice, screen};
use crate::words::Say;
use crate::{catalog, state};
use chefdash_rules::shop::Upgrade;
use chefdash_rules::wardrobe::{ITEMS, Slot};
use ware::Ware;

phrases! {
    UPGRADES = "Upgrades", "Mejoras";
    UPGRADES_NOTE = "Each lasts one round. Tick it on a level’s card.", "Cada una dura una ronda. Márcala en la ficha del nivel.";
    WARDROBE = "Wardrobe", "Vestuario";
    WARDROBE_NOTE = "Yours to keep. Pick one to try it first.", "Tuyo para siempre. Elige algo para probarlo antes.";
    THEMES = "Diner themes", "Temas del local";
    PLATES = "Plates", "Platos";
    OUTFITS = "Chef outfits", "Trajes de chef";
    SOUNDS = "Sound sets", "Sonidos";
}

pub fn view() -> El {
    wasm_bindgen_futures::spawn_local(async {
        if !art::need_sheet("wardrobe").await {
            notice::toast(catalog::NO_DOWNLOAD.t());
        }
    });
    screen("shop", super::title(&Route::Shop), None)
        .class("shop")
        .children([
            stall(UPGRADES.t(), UPGRADES_NOTE.t())
                .child(el("ul.supplies").children(Upgrade::ALL.map(supply))),
            stall(WARDROBE.t(), WARDROBE_NOTE.t()).children(Slot::ALL.map(rack)),
        ])
}

fn stall(title: &str, note: &str) -> El {
    el("section.panel.stall").children([el("h2").text(title), el("p.muted").text(note)])
}

fn supply(upgrade: Upgrade) -> El {
    let stock = el("span.badge").bind(move |own| {
        own.set_text(&IN_STOCK.fill(&[&state::progress().stock(upgrade)]));
    });
    let buy = buy_button(upgrade, || {}).class("primary").class("small");
    el("li.supply.paper").children([
        icon(upgrade.id()),
        el("h3").text(upgrade.name().t()),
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
