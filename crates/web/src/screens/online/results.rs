//! The online part of the results screen, which shows the round's board and the server's answer to
//! the round.

use super::board;
use super::net::{Net, describe};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, icon, live, untracked};
use chefdash_app::online::{Failure, Result};
use chefdash_app::store::board_of;
use chefdash_career::progress::Class;
use chefdash_formats::ReplayFile;
use chefdash_formats::wire::Verdict;
use chefdash_texts::boards::*;

pub fn view(net: &'static Net) -> Option<El> {
    let report = state::report().filter(|report| report.request.changes_save())?;
    board_of(report.round.stage(), &state::online())?;
    Some(live("div.online-part", move || {
        let (round, has_joined) = (&report.round, net.player().is_some());
        vec![untracked(&|| {
            if !has_joined {
                return board::for_stage(net, round.stage());
            }
            let panel =
                board::panel_for(net, round.stage(), BOARD, Some(Class::of(round.options())));
            let (code, paused) = (round.replay().code(), round.score().pauses > 0);
            let round_status = live("div.sent", move || {
                Vec::from_iter(round_status(net, &code, paused))
            })
            .attr("role", "status");
            if let Some(heading) = panel.find("h2") {
                let _ = heading.0.after_with_node_1(&round_status.0);
            }
            panel
        })]
    }))
}

fn round_status(net: &'static Net, code: &str, paused: bool) -> Option<El> {
    if let Some((_, answer)) = net.answered.get().filter(|(answered, _)| answered == code) {
        return Some(verdict(answer, paused));
    }
    net.account()?
        .outbox
        .iter()
        .find(|round| round.replay == code)?;
    Some(match net.last_sync.get().map(|report| report.rounds) {
        Some(Err(Failure::Away)) => hint("clock", WAITS.t()),
        Some(Err(failure)) => hint("warning", &describe(&failure)),
        _ => hint("upload", SENDING.t()),
    })
}

fn verdict(answer: Result<Verdict>, paused: bool) -> El {
    match answer {
        Err(failure) => hint("warning", &describe(&failure)),
        Ok(Verdict { held: true, .. }) => hint("clock", HELD.t()),
        Ok(Verdict {
            rank: Some(rank),
            rank_before,
            ..
        }) => {
            let words = match rank_before {
                Some(before) if before > rank => UP_FROM.fill(&[&before]),
                Some(_) => STAYS.t().into(),
                None => ENTERED.t().into(),
            };
            let rose = rank_before.is_none_or(|before| before > rank);
            let place = el("b")
                .attr("data-stat", "rank")
                .attr("data-value", &rank.to_string())
                .text(&RANK.fill(&[&rank]));
            el("p.moved").flag("data-rose", rose).children([
                icon(if rose { "up" } else { "check" }),
                place,
                el("span").text(&words),
            ])
        }
        Ok(Verdict { timed: true, .. }) => hint("check", NO_ORDERS.t()),
        Ok(_) => hint("people", if paused { PAUSED } else { LATE }.t()),
    }
}
