//! Asks before ending a Daily's first try, a Food Truck run or a Rush, because none of them can be
//! played again.

use crate::state;
use crate::ui::dialog;
use crate::ui::words::{self, Say};
use crate::widgets::names;
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_texts::first_try::*;
use chefdash_texts::truck::{END_RUN, END_RUN_ASK, END_RUN_TITLE};
use chefdash_texts::{dock, paused_round};

pub(super) fn ask(effect: &PlayEffect) {
    let (title, question, verb, then) = match effect {
        PlayEffect::AskToEndTry { day, orders, then } => {
            let first_try = state::progress().calendar.first_try(*day);
            let mut question = ENDS.fill(&[&day.0, &words::orders(*orders)]);
            if *orders == 0 && first_try.is_some_and(|first_try| first_try.on_date) {
                question += STREAK.t();
            }
            (TITLE, question, END, then.clone())
        }
        PlayEffect::AskToEndRun(then) => {
            (END_RUN_TITLE, END_RUN_ASK.t().into(), END_RUN, then.clone())
        }
        PlayEffect::AskToEndPausedRound(then) => {
            let Some(paused) = state::current_round() else {
                return;
            };
            let question = paused_round::ENDS
                .fill(&[&names::stage(&paused.stage), &words::orders(paused.orders)]);
            (paused_round::TITLE, question, dock::END, then.clone())
        }
        _ => return,
    };
    let end = move || state::send(PlayMessage::Confirmed(Box::new(then.clone())));
    dialog::confirm(title.t(), &question, verb.t(), end);
}
