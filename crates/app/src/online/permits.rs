//! Asks for a permit in each countdown, and tells the server whenever that round's clock stops for
//! a choice or goes on. With both, the server can time the round and rank it.

use super::tasks::{TaskResult, Tasks};
use super::{NoPermit, OnlineEffect, account, emit};
use crate::child::Context;
use crate::play::{PlayMessage, Session};
use crate::store::board_of;
use chefdash_formats::save::HeldPermit;
use chefdash_formats::wire::Stretch;
use chefdash_formats::wire::endpoints::NoteStretch;
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Phase, Round};

/// A permit's clock starts when the server issues it, and a round may arrive at most ten seconds
/// behind that clock. A permit that took longer than this to arrive leaves too few of those seconds.
const MAX_PERMIT_DELAY_MS: f64 = 6000.0;

pub(super) struct PermitAnswer {
    countdown: u32,
    asked_at: f64,
    permit: Result<HeldPermit, NoPermit>,
}

/// The round in play, while it has a permit.
struct TimedRound {
    session_id: u32,
    permit: String,
    /// The round time at which the clock stopped, while the server knows it to be stopped.
    stopped_at_ms: Option<u32>,
}

#[derive(Default)]
pub(super) struct Permits {
    /// The countdown for which a permit was last asked.
    countdown: Option<u32>,
    timed: Option<TimedRound>,
}

impl Permits {
    pub fn follow_round(&mut self, context: &mut Context, tasks: &mut Tasks) {
        let countdown = context.session.and_then(Session::countdown_needing_permit);
        if std::mem::replace(&mut self.countdown, countdown) != countdown {
            ask_for_permit(context, tasks);
        }
        if let (Some(session), Some(timed)) = (context.session, &mut self.timed)
            && session.id == timed.session_id
            && let Some(stretch) = timed.next_stretch(&session.round)
        {
            let endpoint = NoteStretch {
                permit: timed.permit.clone(),
            };
            // If this request fails, the round is not timed, and its results say so.
            tasks.spawn(async move |client| _ = client.call(&endpoint, &stretch).await);
        }
    }

    pub fn take_answer(&mut self, context: &mut Context, tasks: &mut Tasks, answer: PermitAnswer) {
        let PermitAnswer {
            countdown,
            asked_at,
            permit,
        } = answer;
        let is_waiting = |session: &&Session| session.countdown_needing_permit() == Some(countdown);
        let Some(session) = context.session.filter(is_waiting) else {
            return;
        };
        let is_stale = context.now - asked_at > MAX_PERMIT_DELAY_MS;
        match permit {
            // A Daily has only one permit, so no fresher one can be had for it.
            Ok(_) if is_stale && session.round.stage().mode() != Mode::Daily => {
                ask_for_permit(context, tasks);
            }
            Ok(HeldPermit {
                id,
                seed,
                grid_seed,
                ..
            }) => {
                if is_stale {
                    emit(context, OnlineEffect::LatePermit);
                }
                self.timed = Some(TimedRound {
                    session_id: session.id,
                    permit: id,
                    stopped_at_ms: None,
                });
                context.tell_solo(PlayMessage::Seeds {
                    countdown,
                    seed,
                    grid_seed,
                });
            }
            Err(reason) => {
                context.tell_solo(match reason {
                    NoPermit::DayHasNotCome => PlayMessage::Practise,
                    _ => PlayMessage::PlayUnranked,
                });
                emit(context, OnlineEffect::NoPermit(reason));
            }
        }
    }
}

fn ask_for_permit(context: &mut Context, tasks: &mut Tasks) {
    let Some(session) = context.session else {
        return;
    };
    let Some(countdown) = session.countdown_needing_permit() else {
        return;
    };
    let stage = session.round.stage().clone();
    let (Some(board), Some(_)) = (board_of(&stage, &context.saved.online), account(context)) else {
        return context.tell_solo(PlayMessage::PlayUnranked);
    };
    context.tell_solo(PlayMessage::PermitRequested(countdown));
    let asked_at = context.now;
    tasks.spawn(async move |client| {
        let permit = match client.permit(board).await {
            Ok(permit) => Ok(permit),
            Err(failure) => Err(client.explain_no_permit(&stage, failure).await),
        };
        client.transport.report(TaskResult::Permit(PermitAnswer {
            countdown,
            asked_at,
            permit,
        }));
    });
}

impl TimedRound {
    /// What to tell the server, if the round's clock has just stopped or has just gone on.
    fn next_stretch(&mut self, round: &Round) -> Option<Stretch> {
        let is_stopped = matches!(round.phase(), Phase::Choosing(_) | Phase::Shopping);
        if is_stopped == self.stopped_at_ms.is_some() {
            return None;
        }
        // When the clock goes on, the server is told the time at which it had stopped.
        let at_ms = self.stopped_at_ms.unwrap_or(round.now().0);
        self.stopped_at_ms = is_stopped.then_some(at_ms);
        Some(Stretch {
            at_ms,
            running: !is_stopped,
        })
    }
}
