//! Draws the guest stops beside the campaign's road.

use super::{WIDTH, card_opener, position};
use crate::ui::words::Say;
use crate::ui::{El, el, icon, svg};
use crate::widgets::names::Named;
use chefdash_rules::modes::guest_stops::{self, GuestStop};
use chefdash_texts::map::GUEST_STOP;

/// How far a stop is from the middle of the map. A phone of 320 px still shows all of it.
const FROM_MIDDLE: u32 = 108;

/// Returns the x of the level that opens the stop, the x of the stop across the road from it, and
/// the y of both.
fn places(stop: &GuestStop, levels: usize) -> (u32, u32, u32) {
    let (level_x, y) = position(stop.after as usize - 1, levels);
    let middle = WIDTH / 2;
    let x = if level_x > middle {
        middle - FROM_MIDDLE
    } else {
        middle + FROM_MIDDLE
    };
    (level_x, x, y)
}

/// Draws the footpath from the road to the stop.
pub fn path(stop: &GuestStop, levels: usize) -> El {
    let (level_x, x, y) = places(stop, levels);
    svg("path.footpath").attr("d", &format!("M{level_x} {y}H{x}"))
}

pub fn item(stop: &GuestStop, levels: usize, is_next: bool) -> El {
    let (_, x, y) = places(stop, levels);
    let disc = el("b.disc").child(icon("globe"));
    let sign = el("span.sign").children([
        el("span").text(GUEST_STOP.t()),
        el("b").text(stop.dish.name()),
    ]);
    let node = card_opener(guest_stops::ID, stop.level, [disc, sign], is_next)
        .flag("data-left", x < WIDTH / 2);
    el("li")
        .var("--x", &x)
        .var("--y", &y)
        .child(node.num("data-guest-stop", stop.level))
}
