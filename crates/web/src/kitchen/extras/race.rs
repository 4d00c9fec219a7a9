//! Draws a race: the rival's ghost on the track, and who is leading.

use super::KitchenElements;
use crate::kitchen::extra::Extra;
use crate::ui::words::{self, Say};
use crate::ui::{el, icon};
use chefdash_app::play::{Rival, Session};
use chefdash_rules::round::{Event, Round};
use chefdash_rules::units::Ms;
use chefdash_texts::kitchen_race::*;
use std::cmp::Ordering;

struct Race {
    parts: KitchenElements,
    /// The ghost's position and the text about the lead, as they were last shown.
    last_shown: Option<(u32, String)>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    session.request.rival()?;
    // In the Food Truck the track shows the quota, so the race is described only in words.
    if session.round.run().is_none() {
        parts
            .track
            .append(&el("span.runner.ghost").child(icon("ghost")));
    }
    Some(Box::new(Race {
        parts: parts.clone(),
        last_shown: None,
    }))
}

impl Extra for Race {
    fn play(&mut self, session: &Session, _: &[Event]) {
        let (round, Some(rival)) = (&session.round, session.request.rival()) else {
            return;
        };
        let (ours, theirs) = (round.score(), rival.round.score());
        if round.run().is_none() {
            if round.level().endless {
                self.parts.run_to(ours.coins().0, theirs.coins().0);
            } else {
                let length = theirs.orders().max(round.level().target);
                self.parts.run_to(ours.orders(), length);
            }
        }
        self.last_shown = None;
        self.tick(session);
    }

    fn tick(&mut self, session: &Session) {
        let Some(rival) = session.request.rival() else {
            return;
        };
        let standing = if session.round.level().endless {
            standing_in_coins(&session.round, rival)
        } else {
            standing(&session.round, rival)
        };
        if self.last_shown.as_ref() != Some(&standing) {
            let (ghost_position, lead_text) = &standing;
            self.parts.track.set_var("--ghost", ghost_position);
            self.parts.goal.set_text(lead_text);
            self.last_shown = Some(standing);
        }
    }
}

/// Returns the ghost's coins so far, and a text that says who leads. Those decide a Rush, and
/// in the Food Truck they are the takings.
fn standing_in_coins(round: &Round, rival: &Rival) -> (u32, String) {
    let serves = rival.round.score().serves.iter();
    let so_far = serves.take_while(|serve| serve.at <= round.now());
    let (ours, ghost) = (round.points().0, so_far.map(|serve| serve.points.0).sum());
    let gap = words::earnings(round.stage().mode(), ours.abs_diff(ghost));
    let words = match ours.cmp(&ghost) {
        Ordering::Greater => AHEAD.fill(&[&gap]),
        Ordering::Less => BEHIND.fill(&[&gap]),
        Ordering::Equal => LEVEL.t().into(),
    };
    (ghost, words)
}

/// Returns the ghost's orders so far, and a text that says who leads.
fn standing(round: &Round, rival: &Rival) -> (u32, String) {
    let (our_serves, theirs) = (&round.score().serves, &rival.round.score().serves);
    let ghost = theirs
        .iter()
        .take_while(|serve| serve.at <= round.now())
        .count();
    // This pairs the player's latest serve with the rival's serve of the same number. The lead is
    // told as the time between the two, or in orders once the player has passed the rival's total.
    let last_shared = our_serves.last().zip(
        our_serves
            .len()
            .checked_sub(1)
            .and_then(|index| theirs.get(index)),
    );
    let lag_at_last = last_shared.map_or(Ms(0), |(our, their)| our.at - their.at);
    let words = match last_shared {
        _ if ghost > our_serves.len() => BEHIND.fill(&[&words::seconds(
            lag_at_last.max(round.now() - theirs[our_serves.len()].at),
        )]),
        _ if our_serves.len() > theirs.len() => {
            AHEAD.fill(&[&words::orders((our_serves.len() - ghost) as u32)])
        }
        Some((our, their)) if our.at < their.at => {
            AHEAD.fill(&[&words::seconds(their.at - our.at)])
        }
        _ if lag_at_last > Ms(0) => BEHIND.fill(&[&words::seconds(lag_at_last)]),
        _ => LEVEL.t().into(),
    };
    (ghost as u32, words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use chefdash_rules::modes::campaign;
    use chefdash_rules::round::{Input, Options};

    fn served_at(times: &[u32], now: u32) -> Round {
        let mut round = Round::new(campaign::stage(1), Options::seeded(7));
        for &at in times {
            round.advance(Ms(at));
            for layer in round.order().layers.clone() {
                round.input(Ms(at), Input::Tap(layer));
            }
        }
        round.advance(Ms(now));
        round
    }

    #[test]
    fn the_race_compares_the_times_of_the_same_serve() {
        words::set_built_in_language("en", '.');
        let rival = Rival {
            name: None,
            regular: None,
            round: served_at(&[3000, 6000], 40_000),
        };
        let standing_at = |times: &[u32], now| standing(&served_at(times, now), &rival);
        assert_eq!(standing_at(&[], 1000), (0, "Neck and neck".into()));
        assert_eq!(standing_at(&[], 4500), (1, "1.5\u{a0}s behind".into()));
        assert_eq!(standing_at(&[2000], 2500), (0, "1\u{a0}s ahead".into()));
        assert_eq!(standing_at(&[5000], 6100), (2, "2\u{a0}s behind".into()));
        assert_eq!(
            standing_at(&[2000, 4000, 7000], 7000),
            (2, "1 order ahead".into())
        );
    }
}
