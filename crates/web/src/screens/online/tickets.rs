//! The tickets that let the server time a round.

use super::net::{Net, describe};
use crate::ui::words::Say;
use crate::ui::{notice, untracked};
use crate::{platform, state};
use chefdash_app::online::{NoTicket, Result, Stretches};
use chefdash_app::play::Session;
use chefdash_app::store::board_of;
use chefdash_app::{Effect, Message};
use chefdash_rules::modes::Mode;
use chefdash_texts::ranking::*;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// A ticket's clock starts when the server issues it, and a round may arrive at most ten seconds
/// behind that clock. A ticket that took longer than this leaves too little of them.
const FRESH_MS: f64 = 6000.0;

/// The ticket's id, while the round on show has one, and what the server has been told of its clock.
type TimedRound = Rc<RefCell<Option<(String, Stretches)>>>;

/// Asks for a ticket in each countdown, and tells the server when that round's clock stops.
pub fn follow(net: &'static Net) {
    let timed = TimedRound::default();
    // A countdown may have begun while this code was downloading.
    if let Some(countdown) = state::session(Session::awaits_ticket).flatten() {
        request(net, countdown, timed.clone());
    }
    state::listen(Rc::new(move |effect| match effect {
        Effect::Enter => drop(timed.take()),
        Effect::WantTicket(countdown) => request(net, *countdown, timed.clone()),
        Effect::Show(_) => {
            if let Some((ticket, stretches)) = &mut *timed.borrow_mut()
                && let Some(stretch) =
                    state::session(|session| stretches.follow(&session.round)).flatten()
            {
                let path = format!("tickets/{ticket}/stretches");
                spawn_local(async move {
                    // If this fails, the round is untimed, and the results say so.
                    let _: Result = net.client.send("POST", &path, &stretch).await;
                });
            }
        }
        _ => {}
    }));
}

fn request(net: &'static Net, countdown: u32, timed: TimedRound) {
    let Some(stage) = state::session(|session| session.round.stage().clone()) else {
        return;
    };
    let board = board_of(&stage, &untracked::<Rc<_>>(&state::online));
    let Some(board) = board.filter(|_| net.client.account().is_some()) else {
        return state::send(Message::PlayUnranked);
    };
    state::send(Message::TicketRequested(countdown));
    let asked_at = platform::now();
    spawn_local(async move {
        let answer = match net.client.ticket(board).await {
            Ok(ticket) => Ok(ticket),
            Err(failure) => Err(net.client.explain_no_ticket(&stage, failure).await),
        };
        if state::session(Session::awaits_ticket) != Some(Some(countdown)) {
            return;
        }
        let is_stale = platform::now() - asked_at > FRESH_MS;
        match answer {
            Ok(_) if is_stale && stage.mode() != Mode::Daily => request(net, countdown, timed),
            Ok(ticket) => {
                // A Daily has only one ticket, so no fresher one can be had.
                if is_stale {
                    notice::toast(MAY_BE_UNRANKED.t());
                }
                timed.replace(Some((ticket.id, Stretches::default())));
                state::send(Message::Seeds {
                    session: countdown,
                    seed: ticket.seed,
                    grid_seed: ticket.grid_seed,
                });
            }
            Err(why) => {
                state::send(why.message());
                notice::toast(&explanation(&why));
            }
        }
    });
}

fn explanation(why: &NoTicket) -> String {
    match why {
        NoTicket::DateIsOver => DATE_IS_OVER.t().into(),
        NoTicket::DayHasNotCome => DAY_HAS_NOT_COME.t().into(),
        NoTicket::WeekHasNotCome => WEEK_HAS_NOT_COME.t().into(),
        NoTicket::Failed(failure) => UNRANKED.fill(&[&describe(failure)]),
    }
}
