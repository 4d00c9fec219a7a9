//! The buttons that make deals, and the estimate of what an offer would add.

use super::Page;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, notice, screen_reader_text};
use crate::widgets::menu::trucks::truck;
use crate::widgets::names::Named;
use chefdash_app::play::PlayMessage;
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::Input;
use chefdash_texts::Phrase;
use chefdash_texts::truck_shop::*;

/// Writes a rough gain with its sign, and with two significant digits.
fn rough(gain: f64) -> String {
    let size = gain.abs().round() as u32;
    let unit = 10_u32.pow(size.max(100).ilog10() - 1);
    let rounded = size.saturating_add(unit / 2) / unit * unit;
    format!(
        "{}{}",
        if gain < 0.0 && rounded > 0 {
            "−"
        } else {
            "+"
        },
        words::number(rounded)
    )
}

impl Page<'_> {
    /// Says about how much an offer would add to the next shift's takings.
    pub(super) fn estimate(&self, deal: Deal) -> El {
        let (gain, replaced) = self.run.gain_from(deal, self.shop_state.hands);
        let text = match replaced {
            Some(_) if matches!(deal, Deal::Learn(_)) => ADDS_IF_SWAPPED.fill(&[&rough(gain)]),
            Some(slot) => ADDS_IN_PLACE_OF.fill(&[
                &rough(gain),
                &self.run.gadgets[usize::from(slot)].gadget.name(),
            ]),
            None => ADDS.fill(&[&rough(gain)]),
        };
        el("b.estimate")
            .flag("data-catch", rough(gain).starts_with('−'))
            .text(&text)
    }

    /// Draws a deal's button with its price. `thing` tells a screen reader what is being bought or
    /// sold.
    pub(super) fn priced(&self, glyph: &str, label: Phrase, deal: Deal, thing: &str) -> El {
        let (setup, price) = (self.run.setup, self.run.price(deal).unwrap_or_default());
        let sign = if matches!(deal, Deal::Sell(_)) {
            "+"
        } else {
            ""
        };
        let cost = match deal {
            Deal::Improve(_) if !self.run.has_room_for(deal) => el("span.coins").text(BEST.t()),
            _ => el("span.coins")
                .child(truck::money_icon(setup))
                .text(sign)
                .text(&words::number(price)),
        };
        let control = button(glyph, "")
            .child(el("span.verb").text(label.t()))
            .class("small")
            .children([screen_reader_text(&format!(" {thing} ")), cost]);
        let control = if matches!(deal, Deal::Buy(_)) {
            control.class("primary")
        } else {
            control
        };
        self.control(control, deal)
    }

    /// Makes `control` the button for `deal`. If the deal cannot be made, the button can still take
    /// the focus, and says why when it is pressed.
    pub(super) fn control(&self, control: El, deal: Deal) -> El {
        let (kind, place) = deal.parts();
        let control = control
            .attr("data-deal", Deal::KINDS[kind].0)
            .num("data-place", place.unwrap_or(0).into());
        let refusal = self.refusal(deal);
        control.set_bool("aria-disabled", refusal.is_some());
        if self.shop_state.watched {
            return watched(control, self.shop_state.coming == Some(Input::Deal(deal)));
        }
        let sender = self.sender.clone();
        control.click(move || match &refusal {
            Some(why) => notice::toast(why),
            None => sender.send(PlayMessage::Deal(deal)),
        })
    }

    fn refusal(&self, deal: Deal) -> Option<String> {
        let run = self.run;
        let why = match deal {
            _ if run.allows(deal) => return None,
            // Choosing the road that is chosen already does nothing, and needs no explanation.
            Deal::Road(_) => return None,
            _ if run.has_room_for(deal) => {
                let short = run
                    .price(deal)
                    .unwrap_or_default()
                    .saturating_sub(run.purse);
                return Some(TOO_DEAR.fill(&[&truck::money(run.setup, short)]));
            }
            Deal::Buy(_) => SLOTS_FULL,
            Deal::Learn(_) => MENU_FULL,
            Deal::Improve(_) => AT_ITS_BEST,
            _ => MENU_SHORT,
        };
        Some(why.t().into())
    }
}

/// Disables a button of a replay that is being watched. The one that is about to be pressed is
/// marked and scrolled into view.
fn watched(control: El, is_coming: bool) -> El {
    let control = control
        .flag("disabled", true)
        .flag("data-coming", is_coming);
    if is_coming {
        let control = control.clone();
        wasm_bindgen_futures::spawn_local(async move { control.reveal() });
    }
    control
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_its_sign_and_no_false_precision() {
        words::set_built_in_language("en", '.');
        assert_eq!(
            [0.2, -3.0, 74.0, 849.0, -260.0].map(rough),
            ["+0", "+0", "+70", "+850", "−260"]
        );
    }
}
