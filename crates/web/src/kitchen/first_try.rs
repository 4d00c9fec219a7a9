//! A Daily's first try cannot be had again, so nothing ends it unasked.

use crate::state;
use crate::ui::dialog;
use crate::words::{self, Say};
use chefdash_rules::daily::Day;
use chefdash_rules::round::Round;
use chefdash_rules::save::Hand;

phrases! {
    TITLE = "End your Daily try?", "¿Terminar tu intento del día?";
    ENDS = "Your first try at Special #{0} is the one that counts, and it would end at {1}.",
        "Tu primer intento del Especial #{0} es el que cuenta, y terminaría con {1}.";
    STREAK = " With no order served, the day does not count for your streak.",
        " Sin ningún pedido servido, el día no cuenta para tu racha.";
    END = "End the try", "Terminar el intento";
}

pub(super) fn in_hand() -> Option<Round> {
    state::save().load::<Hand>().first_try(&state::progress())
}

pub(super) fn ask_to_end(round: &Round, end: impl Fn() + 'static) {
    let (day, orders) = (round.level().id, round.score().orders());
    let own = state::progress().calendar.first_try(Day(day));
    let mut question = ENDS.fill(&[&day, &words::orders(orders)]);
    if orders == 0 && own.is_some_and(|own| own.on_date) {
        question += STREAK.t();
    }
    dialog::confirm(TITLE.t(), &question, END.t(), end);
}
