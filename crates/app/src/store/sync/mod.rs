//! Keeping the save in step with a server's, and so with the player's other devices.
//!
//! The career and the works (packs and drafts) sync apart from each other, a page at a time. A page
//! is an [`Offer`] of what the server lacks, and its answer has what this device lacks.

mod career;
mod works;

use super::save::{Moment, Save};
use chefdash_formats::save::SyncState;
use chefdash_formats::wire::{Cursor, PageWanted, SavePart, SyncAnswer, SyncRequest};

/// One version of a piece of the career, a pack or a draft, which the server lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyncItem {
    pub fingerprint: u64,
    pub bytes: usize,
}

pub struct Offer {
    pub request: SyncRequest,
    /// The items in the request.
    pub sent: Vec<SyncItem>,
    /// The items that did not fit in the request. Each is at least as large as every item that did.
    pub waiting: Vec<SyncItem>,
    /// Whether any item was left out because the server has refused it before.
    pub holds_back: bool,
    part: SavePart,
    /// How often the career had been reset or replaced when the offer was made.
    replacements: u32,
}

/// What came of taking in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncOutcome {
    Merged,
    /// Another device has reset or replaced the save, and this one has followed.
    Replaced,
    /// Another tab has synced, or the player has replaced the save, since the offer was made.
    Outdated,
    /// The answer is from a newer release, or is not from a ChefDash server.
    Unreadable,
}

impl Offer {
    /// Whether the request tells the server something, and so must be sent even if there is nothing
    /// to fetch.
    pub fn has_news(&self) -> bool {
        !self.sent.is_empty() || self.request.replaces
    }

    /// Where the answer's page is to start.
    pub fn cursor(&self) -> Cursor {
        let page = self.request.page.as_ref();
        page.map(|page| page.from.clone()).unwrap_or_default()
    }

    /// Fills the page with the smallest of `unsent`, so that no large item holds up the rest.
    /// Returns the contents of the items that it took.
    fn fill<T>(&mut self, mut unsent: Vec<(SyncItem, T)>, bytes: usize, refused: &[u64]) -> Vec<T> {
        unsent.sort_by_key(|(item, _)| item.bytes);
        let (mut contents, mut total) = (Vec::new(), 0);
        for (item, content) in unsent {
            if refused.contains(&item.fingerprint) {
                self.holds_back = true;
                continue;
            }
            total += item.bytes;
            if total <= bytes || self.sent.is_empty() {
                self.sent.push(item);
                contents.push(content);
            } else {
                self.waiting.push(item);
            }
        }
        contents
    }
}

fn cursor_of(state: &SyncState, part: SavePart) -> &Cursor {
    match part {
        SavePart::Career => &state.career_cursor,
        SavePart::Works => &state.works_cursor,
    }
}

impl Save {
    /// Makes the next page for the server of the account with `token`. The page is about `bytes`
    /// long, and leaves out the items whose fingerprints are in `refused`. Returns `None` if the
    /// device has left that server.
    pub fn offer(
        &self,
        token: &str,
        part: SavePart,
        bytes: usize,
        refused: &[u64],
    ) -> Option<Offer> {
        let account = self.account(token)?;
        let state = &account.sync;
        let page = PageWanted {
            part,
            from: cursor_of(state, part).clone(),
            bytes: bytes as u32,
        };
        let mut offer = Offer {
            request: SyncRequest {
                revision: state.revision,
                copy: account.copy,
                page: Some(page),
                ..SyncRequest::default()
            },
            sent: Vec::new(),
            waiting: Vec::new(),
            holds_back: false,
            part,
            replacements: self.device.replacements,
        };
        match part {
            SavePart::Career => {
                let pieces = offer.fill(self.unsent_pieces(state), bytes, refused);
                offer.request.career = self.career_record(pieces);
                offer.request.replaces = state.replaces;
            }
            SavePart::Works => {
                let works = offer.fill(self.unsent_works(state), bytes, refused);
                offer.request.works = works.into_iter().collect();
            }
        }
        Some(offer)
    }

    /// Takes in the server's answer to `offer`. The save may have changed since that was made.
    pub fn take_answer(
        &mut self,
        token: &str,
        offer: &Offer,
        answer: &SyncAnswer,
        at: Moment,
    ) -> SyncOutcome {
        let Some(mut state) = self.account(token).map(|account| account.sync.clone()) else {
            return SyncOutcome::Outdated;
        };
        if *cursor_of(&state, offer.part) != offer.cursor()
            || self.device.replacements != offer.replacements
        {
            return SyncOutcome::Outdated;
        }
        let Some(page) = &answer.page else {
            return SyncOutcome::Unreadable;
        };
        let taken = match offer.part {
            SavePart::Career => {
                state.career_cursor = page.next.clone();
                self.take_career(&mut state, offer, answer, at)
            }
            SavePart::Works => {
                state.works_cursor = page.next.clone();
                self.take_works(&mut state, &offer.request.works, &answer.works);
                SyncOutcome::Merged
            }
        };
        if taken != SyncOutcome::Unreadable {
            state.revision = state.revision.max(answer.revision);
            self.change_account(token, &mut |account| account.sync = state.clone());
        }
        taken
    }

    /// Makes the next sync offer everything. Call it when the server has gone back to a backup.
    pub fn start_sync_over(&mut self, token: &str) {
        self.change_account(token, &mut |account| {
            account.sync = SyncState {
                replaces: account.sync.replaces,
                ..SyncState::default()
            }
        });
    }
}
