//! The career's half of a sync.

use super::{Offer, SyncItem, SyncOutcome};
use crate::store::save::{Moment, Save};
use chefdash_career::progress::{Career, Piece};
use chefdash_formats::save::{Bundle, Record, SyncState, fingerprint};
use chefdash_formats::wire::SyncAnswer;
use serde_json::value::RawValue;

fn items_of(career: &Career) -> Vec<(SyncItem, Piece)> {
    let with_item = |piece: Piece| {
        // A piece is plain data, which always serialises.
        let text = serde_json::to_string(&piece).unwrap_or_default();
        let item = SyncItem {
            fingerprint: fingerprint(&text),
            bytes: text.len(),
        };
        (item, piece)
    };
    career.pieces().into_values().map(with_item).collect()
}

fn fingerprints_of(career: &Career) -> impl Iterator<Item = u64> {
    items_of(career)
        .into_iter()
        .map(|(item, _)| item.fingerprint)
}

impl Save {
    pub(super) fn unsent_pieces(&self, state: &SyncState) -> Vec<(SyncItem, Piece)> {
        let mut items = items_of(&self.career);
        items.retain(|(item, _)| state.pieces.binary_search(&item.fingerprint).is_err());
        items
    }

    /// A `career` record that holds just these pieces.
    pub(super) fn career_record(&self, pieces: Vec<Piece>) -> Option<Box<RawValue>> {
        RawValue::from_string(Career::from_pieces(self.career.generation, pieces).write()).ok()
    }

    pub(super) fn take_career(
        &mut self,
        state: &mut SyncState,
        offer: &Offer,
        answer: &SyncAnswer,
        at: Moment,
    ) -> SyncOutcome {
        let Some(Ok(theirs)) = answer.career.as_ref().map(|text| Career::read(text.get())) else {
            return SyncOutcome::Unreadable;
        };
        // The server has not carried out this device's replacement, because it holds progress that
        // the device had not seen. That progress is kept for an undo, and the device asks again.
        if answer.behind {
            self.add_to_earlier(&Bundle {
                career: theirs,
                ..self.bundle().reset()
            });
            return SyncOutcome::Merged;
        }
        let follows_replacement = answer.replaced && !theirs.is_generation_of(&self.career);
        // This collects the fingerprints of the pieces that the server is known to have.
        let mut known = Vec::from_iter(fingerprints_of(&theirs));
        if follows_replacement {
            self.follow_replacement(theirs, at);
        } else {
            self.merge_from_server(state, &theirs);
            known.extend(offer.sent.iter().map(|item| item.fingerprint));
            // A replacement empties the server's career, even if it is undone later. After one, the
            // server no longer has the pieces that were sent before.
            if !answer.replaced {
                known.append(&mut state.pieces);
            }
        }
        known.sort_unstable();
        let is_known = |fingerprint: &u64| known.binary_search(fingerprint).is_ok();
        state.pieces = fingerprints_of(&self.career).filter(is_known).collect();
        state.pieces.sort_unstable();
        state.replaces = false;
        if follows_replacement {
            SyncOutcome::Replaced
        } else {
            SyncOutcome::Merged
        }
    }

    fn merge_from_server(&mut self, state: &SyncState, theirs: &Career) {
        let mut merged = Career::clone(&self.career);
        merged.merge(theirs);
        merged.generation = theirs.generation;
        // A device that removed a pack had not seen the stars that this one had yet to send, so
        // those stars stay.
        let unsent = self
            .unsent_pieces(state)
            .into_iter()
            .map(|(_, piece)| piece);
        merged.absorb(&Career::from_pieces(theirs.generation, unsent));
        self.put_career(merged);
    }
}
