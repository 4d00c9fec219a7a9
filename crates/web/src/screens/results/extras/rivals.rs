//! Draws both results of a race or a challenge side by side.

use crate::ui::words::Say;
use crate::ui::{El, panel};
use crate::widgets::menu::rounds::actions::Action;
use crate::widgets::menu::rounds::duel;
use chefdash_app::play::{Rival, RoundReport};
use chefdash_texts::duel::*;
use std::rc::Rc;

pub fn view(report: &RoundReport, rival: &Rival) -> El {
    let send_back = rival.is_friend().then(|| {
        let replay = Rc::new(report.round.replay().clone());
        Action::Challenge
            .worded(SEND_BACK, &replay, &report.request.back)
            .class("primary")
    });
    panel("flag", SIDE_BY_SIDE.t())
        .class("duel")
        .child(duel::table(&report.round, rival))
        .children(send_back)
}
