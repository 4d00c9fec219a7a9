//! Notes the challenges that were sent or are under way, the matches that were played, and the
//! honours that were announced.

use super::edit;
use super::{Moment, Save};
use chefdash_career::honours::Honour;
use chefdash_formats::save::TruckChallenge;
use chefdash_formats::{ReplayFile, matches};
use chefdash_rules::modes::together::{Kind, Match};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Replay, Round};

/// The codes of sent challenges take about this many bytes at most. Past it, the oldest are
/// dropped.
const SENT_BUDGET: usize = 30_000;

pub const KEPT_MATCHES: usize = 10;

impl Save {
    /// Keeps the match's replay, and co-op's stars. Doing it again changes nothing.
    pub fn note_match(&mut self, game: &Match, at: Moment) {
        let code = matches::code(game.replay());
        edit(&mut self.notes, |notes| {
            notes.matches.retain(|kept| *kept != code);
            notes.matches.push(code);
            notes
                .matches
                .drain(..notes.matches.len().saturating_sub(KEPT_MATCHES));
        });
        if game.replay().kind == Kind::Coop {
            self.change_progress(at, |progress| {
                progress.raise_stars_for_two(&game.kitchen(0))
            });
        }
    }

    pub fn change_partner_assists(&mut self, change: &dyn Fn(&mut Assists)) {
        edit(&mut self.notes, |notes| change(&mut notes.partner_assists));
    }

    /// Remembers a round that was sent as a challenge, so that it can be shown beside the friend's
    /// answer.
    pub fn note_sent(&mut self, replay: &Replay) {
        let code = replay.code();
        edit(&mut self.notes, |notes| {
            // An earlier release may have written this round as a different code, so the rounds are
            // compared after reading them.
            let is_same =
                |sent: &String| Replay::from_code(sent).is_ok_and(|sent| sent.code() == code);
            notes.sent.retain(|sent| !is_same(sent));
            notes.sent.push(code);
            while notes.sent[1..].iter().map(String::len).sum::<usize>() > SENT_BUDGET {
                notes.sent.remove(0);
            }
        });
    }

    /// Keeps a Food Truck challenge as it stands, or forgets it once it is over.
    pub fn keep_truck_challenge(
        &mut self,
        rival_name: Option<String>,
        rival: &Replay,
        round: &Round,
    ) {
        edit(&mut self.notes, |notes| {
            if round.is_over() {
                // Another tab may have begun a different challenge since, which must stay.
                notes.truck_challenge.take_if(|kept| {
                    kept.round()
                        .is_none_or(|kept| kept.options() == round.options())
                });
            } else {
                notes.truck_challenge = Some(TruckChallenge {
                    rival_name,
                    rival_code: rival.code(),
                    code: round.replay().code(),
                    at_ms: round.now(),
                });
            }
        });
    }

    /// Returns the honours that have not been announced, however long ago they were won, and notes
    /// them as announced.
    pub fn take_new_honours(&mut self) -> Vec<Honour> {
        let mut honours = Honour::all(&self.progress());
        let ids = honours.iter().map(Honour::id).collect();
        let told = edit(&mut self.notes, |notes| notes.told.replace(ids));
        honours.retain(|honour| {
            told.as_ref()
                .is_some_and(|told| !told.contains(&honour.id()))
        });
        honours
    }

    /// Marks the honours that the save already had before its first round on this device as
    /// announced, so that this round's results do not list them.
    pub(crate) fn note_old_honours(&mut self) {
        if self.notes.told.is_none() {
            self.take_new_honours();
        }
    }
}
