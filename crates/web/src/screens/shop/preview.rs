//! The dialog for trying a wardrobe item before buying or wearing it.

use super::ware::Ware;
use crate::ui::words::Say;
use crate::ui::{El, button, coins, dialog, el, hint, live, notice};
use crate::widgets::{art, comfort, upgrades};
use crate::{platform, state};
use chefdash_app::store::Command;
use chefdash_career::wardrobe::Slot;
use chefdash_rules::content::pantry::Dish;
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::shop_preview::*;
use chefdash_texts::shop_ware::WORN;

const MS_BETWEEN_SOUNDS: i32 = 220;

pub fn open(ware: Ware) {
    dialog::open(ware.name(), || {
        let mut body = el("div.stack").child(diner(ware));
        if ware.slot == Slot::Sound {
            let settings = state::settings();
            let silent = settings.muted || settings.effects_pct == 0;
            body = body
                .child(button("sound", LISTEN.t()).click(move || play_sample(ware)))
                .children(silent.then(|| hint("mute", SILENT.t())));
            play_sample(ware);
        }
        body.child(live("div.stack", move || offer(ware)).attr("aria-live", "polite"))
    });
}

/// Draws the diner as the player has it, but with `ware` in its slot.
fn diner(ware: Ware) -> El {
    let tried = |slot| {
        if slot == ware.slot {
            ware.picture()
        } else {
            Ware::worn_in(slot).picture()
        }
    };
    let middle = match ware.slot {
        Slot::Sound => Slot::Sound,
        _ => Slot::Plate,
    };
    el("div.fitting")
        .decor()
        .attr("data-slot", ware.slot.id())
        .children([
            tried(Slot::Theme),
            art::guest("rosa", "cheer"),
            tried(middle),
            tried(Slot::Outfit),
        ])
}

/// Plays the sounds of a burger being built and served.
fn play_sample(ware: Ware) {
    let layers = (1..).zip(Dish::Burger.foods().take(4));
    let cues = layers.map(|(combo, food)| Cue::Layer { food, combo });
    for (beat, cue) in (1..).zip(cues.chain([Cue::Serve { combo: 3 }])) {
        platform::after(beat * MS_BETWEEN_SOUNDS, move || {
            sound::set_voice(comfort::voice(ware.look()));
            sound::play(cue);
            sound::set_voice(comfort::voice(Ware::worn_in(Slot::Sound).look()));
        });
    }
}

fn offer(ware: Ware) -> Vec<El> {
    let progress = state::progress();
    let mut lines: Vec<El> = ware.lock().into_iter().collect();
    let (action, possible) = match ware.for_sale() {
        Some(item) => {
            let missing_coins = (item.price - progress.wallet).0;
            if missing_coins > 0 {
                lines.push(hint("coin", &SHORT.fill(&[&missing_coins])));
            }
            let buy = button("", BUY.t()).child(coins(item.price));
            (buy, progress.can_buy(item))
        }
        None if ware.is_worn() => (button("check", WORN.t()), false),
        None => (button("", WEAR.t()), true),
    };
    action.set_bool("aria-disabled", !possible);
    lines.push(
        action
            .class("primary")
            .flag("autofocus", true)
            .click(move || {
                let was_for_sale = ware.for_sale().is_some();
                let command = ware.item.map_or(Command::TakeOff(ware.slot), Command::Wear);
                state::change_save_then(command, move |_| match ware.for_sale() {
                    Some(item) if item.is_unlocked(&state::progress()) => {
                        upgrades::refuse(item.price)
                    }
                    Some(_) => notice::toast(LOCKED.t()),
                    None if was_for_sale => sound::play(Cue::Buy),
                    None => {}
                });
            }),
    );
    lines
}
