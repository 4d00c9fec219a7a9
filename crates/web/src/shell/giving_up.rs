//! A Daily's first try and a Food Truck run cannot be had again, so nothing ends one unasked.

use crate::state;
use crate::ui::dialog;
use crate::ui::words::{self, Say};
use chefdash_app::{Effect, Message};
use chefdash_texts::first_try::*;
use chefdash_texts::truck::{END_RUN, END_RUN_ASK, END_RUN_TITLE};

pub(super) fn ask(effect: &Effect) {
    let (title, question, verb, then) = match effect {
        Effect::AskToEndTry { day, orders, then } => {
            let own = state::progress().calendar.first_try(*day);
            let mut question = ENDS.fill(&[&day.0, &words::orders(*orders)]);
            if *orders == 0 && own.is_some_and(|own| own.on_date) {
                question += STREAK.t();
            }
            (TITLE, question, END, then.clone())
        }
        Effect::AskToEndRun(then) => (END_RUN_TITLE, END_RUN_ASK.t().into(), END_RUN, then.clone()),
        _ => return,
    };
    let end = move || state::send(Message::Confirmed(Box::new(then.clone())));
    dialog::confirm(title.t(), &question, verb.t(), end);
}
