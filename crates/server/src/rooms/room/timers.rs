//! What a room does as time passes: it starts and ends rounds, and sends the standings.

use super::Room;
use crate::limits::{LONGEST_ROUND_MS, STANDINGS_MS};
use crate::rooms::match_formats::Ranking;
use chefdash_formats::room::{
    FromRoom, LATEST_TAP_MS, LOBBY_BEAT_MS, ROUND_BEAT_MS, Standing, Step,
};

/// Rooms time their standings from multiples of this, so that the node wakes once for many rooms.
const ALIGNMENT_MS: i64 = 20;

impl Room {
    /// Does everything that is due by `now`.
    pub fn tick(&mut self, now: i64) {
        let has_freed_seats = self.free_vacated_seats(now);
        let has_new_host = self.update_host(now);
        let is_view_due = self.transient.view_due.take_if(|due| now >= *due).is_some();
        if has_freed_seats || has_new_host || is_view_due {
            self.publish_view();
        }
        match (self.view.step, self.view.starts) {
            (Step::Round, Some(starts)) => self.follow_round(now, starts),
            (Step::Lobby, Some(starts)) if now >= starts => self.start_scheduled_match(now),
            (Step::Break, Some(starts)) if now >= starts => self.start_round(now),
            _ => {}
        }
        if now >= self.standings_due() {
            self.send_standings(now);
        }
    }

    /// The time at which [`Room::tick`] has to be called next, unless a message comes first.
    pub fn next_tick(&self, now: i64) -> i64 {
        let mut next_event = self.view.starts;
        let mut next_read = None;
        if self.is_in_round() {
            let next_move = self
                .cooking_chefs()
                .filter_map(|(_, cooking)| cooking.next_move())
                .min();
            next_event = next_event
                .zip(next_move)
                .map(|(starts, at)| starts + i64::from(at.0));
            // Taps are read on ticks, so there is a tick whenever new standings could be sent.
            let since_standings = now - self.transient.standings_sent;
            next_read = Some(now + STANDINGS_MS - since_standings.rem_euclid(STANDINGS_MS));
        }
        let times = [next_event, next_read, self.transient.view_due];
        times
            .into_iter()
            .flatten()
            .fold(self.standings_due(), i64::min)
    }

    /// Moves the stand-ins on, and ends the round once nobody's taps can still arrive.
    fn follow_round(&mut self, now: i64, starts: i64) {
        let round_ms = now - starts;
        let is_lenient = now < self.transient.lenient_until;
        let mut is_anyone_cooking = false;
        let in_match = self.chefs.iter_mut().filter(|chef| chef.is_in_match);
        for cooking in in_match.filter_map(|chef| chef.cooking.as_mut()) {
            self.transient.have_standings_changed |= cooking.follow_script(round_ms);
            let last_tap_ms = i64::from(cooking.ends().0).min(LONGEST_ROUND_MS) + LATEST_TAP_MS;
            is_anyone_cooking |= !cooking.done && (round_ms < last_tap_ms || is_lenient);
        }
        if !is_anyone_cooking {
            self.end_round(now);
        }
    }

    pub(super) fn note_standings_changed(&mut self) {
        self.transient.have_standings_changed = self.is_in_round();
    }

    fn standings_due(&self) -> i64 {
        let interval_ms = if !self.is_in_round() {
            LOBBY_BEAT_MS
        } else if self.transient.have_standings_changed {
            STANDINGS_MS
        } else {
            ROUND_BEAT_MS
        };
        self.transient.standings_sent + interval_ms
    }

    pub(super) fn send_standings(&mut self, now: i64) {
        let mut cooks = Vec::new();
        if self.is_in_round() {
            cooks = super::rounds::cooks_among(&self.chefs);
        }
        let Ranking {
            cooks,
            places,
            survivors,
        } = self.format.rank(cooks);
        let rows = Vec::from_iter(cooks.iter().map(|cook| {
            let plate = cook.round.right_layers().iter().map(|layer| layer.0);
            Standing(cook.id, cook.round.score().orders(), plate.collect())
        }));
        // `tied` lists the rows that share a place with the row above. `safe` is the number of rows
        // that would stay in the match, and is `None` if all of them would.
        let tied = (1..places.len())
            .filter(|&row| places[row] == places[row - 1])
            .collect();
        let safe = (survivors < rows.len()).then_some(survivors);
        self.send_to_all(FromRoom::Standings {
            now,
            rows,
            tied,
            safe,
        });
        self.transient.standings_sent = now - now % ALIGNMENT_MS;
        self.transient.have_standings_changed = false;
    }
}
