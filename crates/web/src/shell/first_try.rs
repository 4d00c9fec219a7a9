//! A Daily's first try cannot be had again, so nothing ends it unasked.

use crate::state;
use crate::ui::dialog;
use crate::ui::words::{self, Say};
use chefdash_app::Message;
use chefdash_rules::modes::daily::Day;
use chefdash_texts::first_try::*;

pub(super) fn ask_to_end(Day(day): Day, orders: u32, then: Message) {
    let end = move || state::send(Message::Confirmed(Box::new(then.clone())));
    let own = state::progress().calendar.first_try(Day(day));
    let mut question = ENDS.fill(&[&day, &words::orders(orders)]);
    if orders == 0 && own.is_some_and(|own| own.on_date) {
        question += STREAK.t();
    }
    dialog::confirm(TITLE.t(), &question, END.t(), end);
}
