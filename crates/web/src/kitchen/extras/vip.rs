//! Draws a VIP's timer, as a fuse that burns along the ticket.

use super::{Gauge, KitchenElements};
use crate::kitchen::extra::Extra;
use crate::ui::el;
use crate::ui::words::Say;
use chefdash_app::play::Session;
use chefdash_texts::kitchen_twists::VIP;

struct VipTimer(Gauge);

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let twists = session.round.level().twists;
    if twists.vip.is_none() || twists.line.is_some() {
        return None;
    }
    let fuse = Gauge::new(el("div.gauge.fuse").decor().child(el("b").text(VIP.t())));
    parts.rail.append(&fuse.root);
    Some(Box::new(VipTimer(fuse)))
}

impl Extra for VipTimer {
    fn tick(&mut self, session: &Session) {
        let round = &session.round;
        let waits = round.order().vip && round.next_layer().is_some();
        let left = round.vip_timer().map(|fuse| 100 - fuse.spent(round.now()));
        self.0.show(left.or(waits.then_some(100)));
    }
}
