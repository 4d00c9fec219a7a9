//! Which ticket of a Line a planning player cooks in the Food Truck.

use crate::round::{FLASH, Order, Round};
use crate::twists::line::Customer;
use crate::units::Ms;

/// A customer who leaves breaks the combo. Building it up again loses this much mult, summed over
/// the next serves.
const MULT_LOST_WITH_A_COMBO: f64 = 10.0;

/// The ticket that pays the most for its time, after what it costs to let others leave meanwhile.
/// Returns `None` if there is no Line.
pub(in crate::sim) fn best_ticket(
    round: &Round,
    time_for: impl Fn(&Order) -> Ms,
) -> Option<&Order> {
    let leaves_at = |customer: &Customer| customer.patience.map_or(Ms::MAX, |timer| timer.until);
    let rate = |customer: &Customer| {
        let (tally, time) = (
            round.foresee(&customer.order).unwrap_or_default(),
            time_for(&customer.order),
        );
        let done = round.now() + time;
        if done >= leaves_at(customer) {
            return f64::MIN;
        }
        let is_lost = |other: &Customer| {
            let time = time_for(&other.order);
            let can_be_saved = round.now() + time < leaves_at(other);
            other.order.number != customer.order.number
                && can_be_saved
                && done + FLASH + time >= leaves_at(other)
        };
        let pay = f64::from(tally.total.0);
        let combo_cost = pay * MULT_LOST_WITH_A_COMBO / f64::from(tally.mult.max(1));
        let cost = if round.customers().any(is_lost) {
            combo_cost
        } else {
            0.0
        };
        (pay - cost) / f64::from((time + FLASH).0)
    };
    let fitting = round
        .customers()
        .filter(|customer| round.fits(&customer.order));
    let rated = fitting.map(|customer| (rate(customer), &customer.order));
    rated
        .max_by(|(one, _), (other, _)| one.total_cmp(other))
        .map(|(_, order)| order)
}
