//! Sending the outbox and syncing the save. Rounds, progress and works each get through without the
//! others, and a page that is too large is tried again at half the size.

use super::{Client, Failure, Result, Transport, read_answer};
use crate::store::{Offer, SyncOutcome};
use chefdash_formats::save::Unsent;
use chefdash_formats::wire::endpoints::{ShowSaveRevisions, SyncSave};
use chefdash_formats::wire::{Error, ErrorCode, SavePart, SaveRevisions, SyncAnswer, Verdict};

/// A connection of 50 KB/s moves a page of this size in each direction in under three seconds.
const PAGE_BYTES: usize = 64 << 10;

/// How each part of a sync ended.
#[derive(Clone, Debug, PartialEq)]
pub struct SyncReport {
    pub rounds: Result,
    pub progress: Result,
    pub works: Result,
    /// Whether another device had reset or replaced the save.
    pub was_replaced: bool,
    /// Whether a round began during the sync, so that the save has to be synced again after it.
    pub was_interrupted: bool,
}

impl SyncReport {
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        let parts = [&self.rounds, &self.progress, &self.works];
        parts
            .into_iter()
            .filter_map(|outcome| outcome.as_ref().err())
    }
}

/// What the server, or a proxy, has refused in this visit. It is not sent again at every sync.
#[derive(Clone, Default)]
pub(super) struct Refused {
    pub fingerprints: Vec<u64>,
    pub cause: Option<Failure>,
}

/// What has been refused of the rounds, of the career, and of the packs and drafts.
#[derive(Default)]
pub(super) struct RefusedParts {
    pub rounds: Refused,
    career: Refused,
    works: Refused,
}

impl RefusedParts {
    fn of(&mut self, part: SavePart) -> &mut Refused {
        match part {
            SavePart::Career => &mut self.career,
            SavePart::Works => &mut self.works,
        }
    }
}

/// The state of one sync of the save.
struct SaveSync<'a, T> {
    client: &'a Client<T>,
    token: String,
    /// The revisions that the server last named in this sync.
    revisions: Option<SaveRevisions>,
    /// The parts whose last page has been received.
    fetched: Vec<SavePart>,
    was_replaced: bool,
    was_interrupted: bool,
}

impl<T: Transport> Client<T> {
    /// Sends what has changed here, and takes in what has changed elsewhere. It calls `answered`
    /// with each round that the server takes or refuses.
    pub async fn sync(&self, answered: &dyn Fn(&Unsent, Result<Verdict>)) -> SyncReport {
        let rounds = self.deliver(answered).await;
        let mut sync = SaveSync::new(self);
        let [progress, works] = sync.sync_both_parts().await;
        SyncReport {
            rounds,
            progress,
            works,
            was_replaced: sync.was_replaced,
            was_interrupted: sync.was_interrupted,
        }
    }

    /// Lets the next sync try again what was refused as too large, or for want of room.
    pub fn retry_refused(&self) {
        self.refused.take();
    }

    /// Succeeds once this device has all of the server's save, even if the server lacks some of the
    /// device's.
    pub(super) async fn fetch_whole_save(&self) -> Result {
        let mut sync = SaveSync::new(self);
        let outcomes = sync.sync_both_parts().await;
        if sync.was_interrupted {
            return Err(Failure::Away);
        }
        for (part, outcome) in [SavePart::Career, SavePart::Works]
            .into_iter()
            .zip(outcomes)
        {
            match outcome {
                Err(failure) if !failure.shuts_out() && !sync.fetched.contains(&part) => {
                    return Err(failure);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl<'a, T: Transport> SaveSync<'a, T> {
    fn new(client: &'a Client<T>) -> Self {
        Self {
            client,
            token: client
                .account()
                .map(|account| account.token)
                .unwrap_or_default(),
            revisions: None,
            fetched: Vec::new(),
            was_replaced: false,
            was_interrupted: false,
        }
    }

    async fn sync_both_parts(&mut self) -> [Result; 2] {
        let outcomes = [
            self.sync_part(SavePart::Career).await,
            self.sync_part(SavePart::Works).await,
        ];
        let starts_over = |outcome: &Result| {
            outcome
                .as_ref()
                .is_err_and(|failure| failure.is(ErrorCode::StartOver))
        };
        if !outcomes.iter().any(starts_over) {
            return outcomes;
        }
        // The server has gone back to a backup, so it is offered everything.
        let token = self.token.clone();
        self.client
            .change(move |save, _| save.start_sync_over(&token))
            .await;
        (self.revisions, self.fetched) = (None, Vec::new());
        [
            self.sync_part(SavePart::Career).await,
            self.sync_part(SavePart::Works).await,
        ]
    }

    /// Exchanges pages until neither end has anything more that the other will take.
    async fn sync_part(&mut self, part: SavePart) -> Result {
        let mut page_bytes = PAGE_BYTES;
        let mut refused = self.client.refused.borrow_mut().of(part).clone();
        loop {
            // The sync stops during a round, because merging a page could delay a tap.
            if self.client.transport.is_playing() {
                self.was_interrupted = true;
                return Ok(());
            }
            let (token, held_back) = (self.token.clone(), refused.fingerprints.clone());
            let offer = self
                .client
                .change(move |save, _| save.offer(&token, part, page_bytes, &held_back));
            let Some(offer) = offer.await.flatten() else {
                return Ok(());
            };
            if !offer.has_news() && !self.server_has_news(part, &offer).await? {
                self.fetched.push(part);
                return refused
                    .cause
                    .filter(|_| offer.holds_back)
                    .map_or(Ok(()), Err);
            }
            let response = self.client.exchange(&SyncSave, &offer.request).await;
            let status = response.as_ref().map(|response| response.status);
            let failure = match read_answer::<SyncSave>(response) {
                Ok(answer) => {
                    if self.merge_answer(part, offer, answer).await? {
                        refused = Refused::default();
                        *self.client.refused.borrow_mut().of(part) = Refused::default();
                    }
                    continue;
                }
                Err(failure) => failure,
            };
            let is_refused = status == Some(super::CONTENT_TOO_LARGE)
                || failure.is(ErrorCode::Full)
                || failure.is(ErrorCode::BadSave);
            // A slow connection, or a proxy that drops large requests, looks like a server that is
            // away. A small request tells them apart.
            let may_be_too_large = status.is_none() && self.ask_for_revisions(&offer).await.is_ok();
            if offer.sent.is_empty() || !(is_refused || may_be_too_large) {
                return Err(failure);
            }
            // The page is halved until it holds one item. That item is then left out of later
            // pages.
            if offer.sent.len() > 1 {
                page_bytes = offer.sent.iter().map(|item| item.bytes).sum::<usize>() / 2;
                continue;
            }
            // If one item is too large, so are the larger ones that wait behind it.
            let larger = offer
                .waiting
                .iter()
                .filter(|_| !failure.is(ErrorCode::BadSave));
            refused
                .fingerprints
                .extend(offer.sent.iter().chain(larger).map(|item| item.fingerprint));
            refused.cause = Some(failure.clone());
            if is_refused {
                *self.client.refused.borrow_mut().of(part) = refused.clone();
            }
        }
    }

    async fn ask_for_revisions(&mut self, offer: &Offer) -> Result<SaveRevisions> {
        let revision = Some(offer.request.revision);
        let revisions = self
            .client
            .call(&ShowSaveRevisions { revision }, &())
            .await?;
        Ok(*self.revisions.insert(revisions))
    }

    async fn server_has_news(&mut self, part: SavePart, offer: &Offer) -> Result<bool> {
        if self.fetched.contains(&part) {
            return Ok(false);
        }
        let revisions = match self.revisions {
            Some(revisions) => revisions,
            None => self.ask_for_revisions(offer).await?,
        };
        let latest = match part {
            SavePart::Career => revisions.career,
            SavePart::Works => revisions.works,
        };
        Ok(latest >= offer.cursor().revision)
    }

    /// Merges the server's answer into the save. Returns true if a pack or draft has been deleted,
    /// because the server may then have room for what it refused.
    async fn merge_answer(
        &mut self,
        part: SavePart,
        offer: Offer,
        answer: SyncAnswer,
    ) -> Result<bool> {
        let mut works = offer.request.works.values().chain(answer.works.values());
        let has_deleted = works.any(|work| work.json.is_none());
        let is_last_page = answer.page.as_ref().is_some_and(|page| !page.has_more);
        let token = self.token.clone();
        let taken = self
            .client
            .change(move |save, at| save.take_answer(&token, &offer, &answer, at));
        self.fetched.retain(|fetched| *fetched != part);
        match taken.await {
            Some(SyncOutcome::Outdated) => return Ok(false),
            Some(SyncOutcome::Replaced) => self.was_replaced = true,
            Some(SyncOutcome::Merged) => {}
            Some(SyncOutcome::Unreadable) | None => {
                return Err(Failure::Refused(Error {
                    error: ErrorCode::NewerSave,
                    message: String::new(),
                }));
            }
        }
        if is_last_page {
            self.fetched.push(part);
        } else {
            // The revisions that were fetched before may be older than this page.
            self.revisions = None;
        }
        Ok(has_deleted)
    }
}
