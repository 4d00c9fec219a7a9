//! In this twist, every few customers there is a VIP, who pays more and walks out unless served in
//! time.

use super::{Scale, Twist};
use crate::round::{Event, Flash, Order, Pay, Round, Rule, Timer};
use crate::sim::{Aim, Strain};
use crate::units::Ms;

/// A VIP pays this many times the usual coins.
pub const VIP_PAY: u32 = 3;
/// The time that serving a VIP adds. It is only added until the target is reached, so that every
/// round ends.
pub const VIP_BONUS: Ms = Ms(2000);
/// While a VIP waits, a simulated player taps a little faster and makes more mistakes.
const TAP_TIME_FACTOR: f64 = 0.95;
const MISTAKE_FACTOR: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vip {
    pub every: u32,
    pub ms_per_layer: Ms,
}

impl Vip {
    /// How long this customer waits, if they are a VIP.
    pub(super) fn patience(self, order: &Order) -> Option<Ms> {
        order
            .vip
            .then(|| self.ms_per_layer.times(order.layers.len() as u32))
    }
}

pub(super) static TWIST: Twist = Twist {
    id: "vip",
    first_pack_format: 1,
    is_on: |all| all.vip.is_some(),
    set_enabled: |all, on| {
        all.vip = on.then_some(Vip {
            every: 3,
            ms_per_layer: Ms(1400),
        })
    },
    dials: &[
        dial!("every", Scale::Count, 1..=20, vip.every),
        dial!(
            "ms_per_layer",
            Scale::Milliseconds,
            200..=10_000,
            vip.ms_per_layer
        ),
    ],
    incompatible_with: &[],
    rule: &VipRule,
};

impl Round {
    /// The timer of the VIP at the counter. In a Line it is not used, because each customer has a
    /// timer there.
    pub fn vip_timer(&self) -> Option<Timer> {
        self.twists.vip_timer
    }
}

struct VipRule;

impl Rule for VipRule {
    fn change_order(&self, round: &mut Round, order: &mut Order) {
        let vip = round.level().twists.vip;
        order.vip = vip.is_some_and(|vip| (order.number + 1).is_multiple_of(vip.every));
    }

    fn order_shown(&self, round: &mut Round) {
        let twists = &round.level().twists;
        let vip = twists.vip.filter(|_| twists.line.is_none());
        let patience = vip.and_then(|vip| vip.patience(round.order()));
        round.twists.vip_timer = patience.and_then(|patience| round.stretched_timer(patience));
    }

    fn due(&self, round: &Round) -> Option<Ms> {
        round.vip_timer().map(|timer| timer.until)
    }

    fn on_due(&self, round: &mut Round, events: &mut Vec<Event>) {
        round.twists.vip_timer = None;
        round.lose_customer();
        round.flash(Flash::Walkout);
        events.push(Event::Walkout);
    }

    fn change_pay(&self, round: &mut Round, pay: &mut Pay) {
        round.twists.vip_timer = None;
        if round.order().vip {
            pay.portions *= VIP_PAY;
            if round.score().orders() < round.level().target {
                pay.time += VIP_BONUS;
            }
        }
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.order().vip.then_some(TWIST.id)
    }

    fn strain(&self, round: &Round, _: Aim, strain: &mut Strain) {
        if let Some(timer) = round.vip_timer() {
            strain.hurry *= TAP_TIME_FACTOR;
            strain.slips *= MISTAKE_FACTOR;
            strain.stop_at(timer.until);
        }
    }
}
