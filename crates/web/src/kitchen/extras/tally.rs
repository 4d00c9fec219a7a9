//! Counts out a Food Truck serve over the counter: its coins and multipliers, the names of its
//! bonuses, and then its total.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon};
use crate::widgets::menu::trucks::truck::{figure, times};
use chefdash_rules::modes::truck::{Bonus, Tally};
use chefdash_texts::truck_tally::*;

/// A total of this many digits or more bursts into stars.
const DIGITS_FOR_A_BURST: u32 = 4;

fn bonus_name(bonus: Bonus) -> String {
    match bonus {
        Bonus::Stars(stars) => words::stars(stars),
        Bonus::Tip(coins) => TIP.fill(&[&coins]),
        Bonus::Vip(factor) => format!("VIP ×{factor}"),
        Bonus::WideMenu(percent) => WIDE_MENU.fill(&[&times(percent)]),
        Bonus::Repeat => REPEAT.t().into(),
        Bonus::Limit(uncut) => LIMIT.fill(&[&uncut.0]),
    }
}

/// Draws the tally of a serve that was paid at `combo`. The styles make it larger and hotter with
/// each digit of the total.
pub(super) fn view(tally: &Tally, combo: u32) -> El {
    let part = |effect: &str, text: &str| el("b").attr("data-effect", effect).text(text);
    let sum = el("p")
        .children([
            part("coins", &words::coins(tally.coins)),
            part("mult", &MULT.fill(&[&tally.mult])),
        ])
        .children((tally.times != 100).then(|| part("times", &times(tally.times))));
    let combo = (combo > 1).then(|| COMBO.fill(&[&combo]));
    let names = Vec::from_iter(
        combo
            .into_iter()
            .chain(tally.bonuses.iter().copied().map(bonus_name)),
    );
    let digits = tally.total.0.max(1).ilog10() + 1;
    let stars = (0..12).map(|index| icon("star").var("--i", &index));
    el("div")
        .var("--steps", &tally.fired.len())
        .num("data-digits", digits.clamp(2, 5))
        .child(sum)
        .children((!names.is_empty()).then(|| el("small").text(&names.join(" · "))))
        .child(el("b.outlined").text(&format!("+{}", figure(tally.total))))
        .children((digits >= DIGITS_FOR_A_BURST).then(|| el("div.burst").children(stars)))
}
