//! Draws Rush's offer of perks, and the perk that is in force.

use super::KitchenElements;
use crate::kitchen::curtain::Curtain;
use crate::kitchen::extra::{Extra, PlaySender};
use crate::ui::words::Say;
use crate::ui::{El, Watched, el, icon, live};
use crate::widgets::labels::key_cap;
use crate::widgets::menu::levels::perks::describe;
use crate::widgets::menu::tap_guard;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_formats::save::Control;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::rush::{PerkId, SERVES_PER_PERK};
use chefdash_rules::round::{Event, Input, Phase};
use chefdash_texts::perks::*;

struct Rush {
    parts: KitchenElements,
    perk: Watched<Option<PerkId>>,
    offer: Watched<Option<Offer>>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    if session.round.stage().mode() != Mode::Rush {
        return None;
    }
    let rush = Rush {
        parts: parts.clone(),
        perk: Watched::new(session.round.perk()),
        offer: Watched::new(None),
    };
    let (perk, current_offer, sender) =
        (rush.perk.clone(), rush.offer.clone(), parts.sender.clone());
    parts
        .hud
        .append(&live("div.perk-now", move || in_force(perk.get())));
    parts.root.append(&live("div.curtain", move || {
        let content = current_offer.get().map(|perks| draw_offer(perks, &sender));
        if let Some(first) = content.iter().flat_map(El::controls).next() {
            wasm_bindgen_futures::spawn_local(async move { first.focus() });
        }
        Vec::from_iter(content)
    }));
    Some(Box::new(rush))
}

impl Extra for Rush {
    fn play(&mut self, session: &Session, _: &[Event]) {
        let round = &session.round;
        self.perk.update(round.perk());
        self.offer.update(match round.phase() {
            Phase::Choosing(perks) if Curtain::of(session) == Curtain::Offer => Some(Offer {
                perks,
                seconds: round.time_left().unwrap_or_default().seconds_rounded_up(),
                watched: session.is_watching(),
                picked: session.coming_choice(),
            }),
            _ => None,
        });
        let since_perk = round.score().orders() % SERVES_PER_PERK;
        self.parts.run_to(since_perk, SERVES_PER_PERK);
        if session.to_beat.is_none() {
            self.parts
                .goal
                .set_text(&TO_PERK.fill(&[&(SERVES_PER_PERK - since_perk)]));
        }
    }
}

/// Draws the perk that is in force, for the top of the kitchen.
fn in_force(perk: Option<PerkId>) -> Vec<El> {
    match perk {
        Some(id) => describe(id.perk()).into(),
        None => vec![el("small").text(NONE_YET.t())],
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Offer {
    perks: [PerkId; 3],
    /// The seconds left on the clock, which is stopped during the offer.
    seconds: u32,
    watched: bool,
    /// The choice that the replay being watched is about to make.
    picked: Option<Input>,
}

fn draw_offer(offer: Offer, sender: &PlaySender) -> El {
    let cards = offer.perks.into_iter().enumerate().map(|(index, id)| {
        let card = el(if offer.watched {
            "div.perk.paper"
        } else {
            "button.perk.paper"
        })
        .attr("data-perk", id.perk().id)
        .children(describe(id.perk()));
        if !offer.watched {
            card.child(key_cap(Control::Place(index)))
                .click(sender.sends(PlayMessage::Press(Control::Place(index))))
        } else if offer.picked == Some(Input::Pick(id)) {
            card.child(el("span.badge").child(icon("check")).text(PICKED.t()))
        } else {
            card.class("passed")
        }
    });
    let (title, note) = if offer.watched {
        (WATCHED, THEY_PICK)
    } else {
        (PICK, LASTS)
    };
    let clock = el("span.pill.time-left")
        .child(icon("clock"))
        .text(&LEFT.fill(&[&offer.seconds]));
    let heading = el("header").children([el("h2").text(title.t()), clock, el("p").text(note.t())]);
    let dialog = el("div.offer")
        .attr("role", "dialog")
        .label(title.t())
        .child(heading)
        .children(cards);
    if !offer.watched {
        tap_guard::raise(&dialog);
    }
    dialog
}
