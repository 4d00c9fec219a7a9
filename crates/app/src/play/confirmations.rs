//! Finds out what a message would end, so that the player is asked before losing it.

use super::{Exit, PlayMessage, Session};
use crate::store::{CurrentRound, Saved};
use chefdash_formats::save::Control;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;

/// If `message` would give up a Daily's first try, returns its day and its orders so far. Finishing
/// a try that has served something gives up nothing.
pub fn first_try_at_stake(
    message: &PlayMessage,
    saved: &Saved,
    session: Option<&Session>,
) -> Option<(Day, u32)> {
    let paused_try = saved.daily_under_way();
    let in_play = session.and_then(Session::first_try);
    let has_no_orders = |&(_, orders): &(Day, u32)| orders == 0;
    match message {
        PlayMessage::Start(request) if request.changes_save() => paused_try,
        PlayMessage::ResumeParked | PlayMessage::StartEndless(_) => paused_try,
        PlayMessage::EndCurrent => paused_try.filter(has_no_orders),
        PlayMessage::Leave(Exit::Again) | PlayMessage::Press(Control::Retry) => in_play,
        PlayMessage::Leave(_) => in_play.filter(has_no_orders),
        _ => None,
    }
}

/// Whether `message` would, as a side effect, end the current round that has served something.
///
/// A level is short and keeps what it has earned, so starting another round just replaces it. A
/// Rush has no fixed length, so the player is asked before it ends. The player is always asked
/// before resuming a parked run, because that does not look like starting a new round.
pub fn ends_paused_round(message: &PlayMessage, saved: &Saved) -> bool {
    let Some(paused) = saved
        .current_round
        .as_ref()
        .filter(|round| round.orders > 0)
    else {
        return false;
    };
    match message {
        PlayMessage::Start(request) => request.changes_save() && paused.stage.mode() == Mode::Rush,
        PlayMessage::StartEndless(_) => paused.stage.mode() == Mode::Rush,
        PlayMessage::ResumeParked => true,
        _ => false,
    }
}

/// Whether `message` would give up a Food Truck run. That is a run in play that has cleared a shift,
/// a paused one that has served an order, a parked one, or a challenge that has been begun.
pub fn ends_run(message: &PlayMessage, saved: &Saved, session: Option<&Session>) -> bool {
    let is_run = |round: &CurrentRound| round.stage.mode() == Mode::Truck && round.orders > 0;
    let in_play = session.is_some_and(Session::has_truck_progress);
    let has_run_under_way = in_play || saved.current_round.as_ref().is_some_and(is_run);
    match message {
        PlayMessage::Start(request)
            if request.changes_save() && request.stage.mode() == Mode::Truck =>
        {
            has_run_under_way || saved.parked.is_some()
        }
        PlayMessage::Start(request) if request.is_truck_challenge() => {
            saved.notes.truck_challenge.is_some()
        }
        PlayMessage::StartEndless(_) => has_run_under_way || saved.parked.is_some(),
        PlayMessage::EndCurrent => has_run_under_way,
        PlayMessage::Leave(_) | PlayMessage::Press(Control::Retry) => in_play,
        _ => false,
    }
}
