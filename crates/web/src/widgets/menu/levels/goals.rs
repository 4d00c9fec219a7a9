//! Describes a campaign level's side goal.

use crate::ui::words::{self, Say};
use crate::widgets::guests::Guest;
use chefdash_rules::modes::journey::SideGoal;
use chefdash_texts::goals::*;

/// Returns a short text for the kitchen, where the goal's count is shown beside it.
pub fn short(goal: SideGoal) -> String {
    match goal {
        SideGoal::NoSlips(_) => NO_SLIPS.t().into(),
        SideGoal::HoldCombo(_) => HOLD.t().into(),
        SideGoal::Outpace { regular, .. } => OUTPACE.fill(&[&Guest { id: regular }.name()]),
    }
}

pub fn long(goal: SideGoal) -> String {
    match goal {
        SideGoal::NoSlips(orders) => NO_SLIPS_TASK.fill(&[&words::orders(orders)]),
        SideGoal::HoldCombo(orders) => HOLD_TASK.fill(&[&words::orders(orders)]),
        SideGoal::Outpace {
            regular, orders, ..
        } => OUTPACE_TASK.fill(&[&words::orders(orders), &Guest { id: regular }.name()]),
    }
}
