//! Draws the Timing twist's gauge on the tile whose food is cooking.

use super::{Gauge, KitchenElements, lay_over};
use crate::kitchen::extra::{Extra, Topic};
use crate::ui::words::Say;
use crate::ui::{El, el};
use chefdash_app::play::Session;
use chefdash_rules::round::{Round, Tile};
use chefdash_rules::twists::Pan;
use chefdash_texts::kitchen_twists::{NOW, WAIT};

struct Cooking {
    gauge: Gauge,
    label: El,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    session.round.level().twists.timing?;
    let label = el("b");
    let gauge = Gauge::new(el("div.face.gauge.pan").decor().child(label.clone()));
    parts.grid.append(&gauge.root);
    Some(Box::new(Cooking { gauge, label }))
}

/// Returns the pan if its food is on this kitchen's grid. In co-op, only one of the two grids has
/// that food.
fn pan_on_grid(round: &Round) -> Option<Pan> {
    round.pan().filter(|pan| round.has_tile(pan.ingredient))
}

fn pan_label(pan: Pan) -> &'static str {
    if pan.ready { NOW } else { WAIT }.t()
}

impl Extra for Cooking {
    fn mark(&mut self, session: &Session) {
        if let Some(pan) = pan_on_grid(&session.round) {
            lay_over(
                &self.gauge.root,
                &session.round,
                session.round.place_of(Tile::Fresh(pan.ingredient)),
            );
            self.gauge.root.set_flag("data-ready", pan.ready);
            self.label.set_text(pan_label(pan));
        }
    }

    fn tick(&mut self, session: &Session) {
        self.gauge.show(pan_on_grid(&session.round).map(|pan| {
            let spent = pan
                .timer
                .map_or(0, |timer| timer.spent(session.round.now()));
            if pan.ready { 100 - spent } else { spent }
        }));
    }

    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        let pan = round.pan().filter(|_| matches!(topic, Topic::Warning))?;
        Some(pan_label(pan).into())
    }
}
