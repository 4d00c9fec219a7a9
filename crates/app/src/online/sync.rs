//! Sending the outbox and syncing the save. Rounds, progress and works each get through without the
//! others, and a page that is too large is tried again at half the size.

use super::{Client, Failure, Link, Result, body_of, read};
use crate::store::{Offer, Taken};
use chefdash_formats::v2::save::Unsent;
use chefdash_formats::wire::{Error, SavePart, SaveRevisions, SyncAnswer, Verdict};

/// A link of 50 KB/s moves such a page in each direction in under three seconds.
const PAGE_BYTES: usize = 64 << 10;

/// How each part of a sync ended.
#[derive(Clone, Debug, PartialEq)]
pub struct SyncReport {
    pub rounds: Result,
    pub progress: Result,
    pub works: Result,
    /// Another device had reset or replaced the save.
    pub was_replaced: bool,
    /// A round began, so the save is to be synced again once it is over.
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

/// One of [`Refused`] for each part.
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
struct SaveSync<'a, L> {
    client: &'a Client<L>,
    token: String,
    /// As the server last gave them in this sync.
    revisions: Option<SaveRevisions>,
    /// The parts that have had their last page.
    fetched: Vec<SavePart>,
    was_replaced: bool,
    was_interrupted: bool,
}

impl<L: Link> Client<L> {
    /// Sends what has changed here, and takes in what has changed elsewhere. It tells `answered` of
    /// each round that the server takes or refuses.
    pub async fn sync(&self, answered: &dyn Fn(&Unsent, Result<Verdict>)) -> SyncReport {
        let rounds = self.deliver(answered).await;
        let mut sync = SaveSync::new(self);
        let [progress, works] = sync.both_parts().await;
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

    /// Succeeds once this device has all of the server's save, even if the server lacks some of its.
    pub(super) async fn fetch_whole_save(&self) -> Result {
        let mut sync = SaveSync::new(self);
        let outcomes = sync.both_parts().await;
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

impl<'a, L: Link> SaveSync<'a, L> {
    fn new(client: &'a Client<L>) -> Self {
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

    async fn both_parts(&mut self) -> [Result; 2] {
        let outcomes = [
            self.part(SavePart::Career).await,
            self.part(SavePart::Works).await,
        ];
        let starts_over = |outcome: &Result| {
            outcome
                .as_ref()
                .is_err_and(|failure| failure.is("start_over"))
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
            self.part(SavePart::Career).await,
            self.part(SavePart::Works).await,
        ]
    }

    /// Exchanges pages until neither end has anything more that the other will take.
    async fn part(&mut self, part: SavePart) -> Result {
        let mut page_bytes = PAGE_BYTES;
        let mut refused = self.client.refused.borrow_mut().of(part).clone();
        loop {
            // Merging a page could hold up a tap.
            if self.client.link.is_playing() {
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
            let body = serde_json::to_string(&offer.request).ok();
            let answer = self.client.exchange("POST", "me/save", body).await;
            let status = answer.as_ref().map(|(status, _)| *status);
            let answer = answer.ok_or(Failure::Away).and_then(body_of);
            let failure = match answer.and_then(|text| read(&text)) {
                Ok(answer) => {
                    if self.take(part, offer, answer).await? {
                        refused = Refused::default();
                        *self.client.refused.borrow_mut().of(part) = Refused::default();
                    }
                    continue;
                }
                Err(failure) => failure,
            };
            let is_refused = status == Some(413) || failure.is("full") || failure.is("bad_save");
            // A slow link, or a proxy that drops what is too large, looks like a server that is away.
            let may_be_too_large = status.is_none() && self.ask_for_revisions(&offer).await.is_ok();
            if offer.sent.is_empty() || !(is_refused || may_be_too_large) {
                return Err(failure);
            }
            if offer.sent.len() > 1 {
                page_bytes = offer.sent.iter().map(|item| item.bytes).sum::<usize>() / 2;
                continue;
            }
            // If one item is too large, so are the larger ones that wait behind it.
            let larger = offer.waiting.iter().filter(|_| !failure.is("bad_save"));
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
        let path = format!("me/save?revision={}", offer.request.revision);
        Ok(*self.revisions.insert(self.client.get(&path).await?))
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

    /// Takes in an answer. True if something has been deleted, so that the server may have room for
    /// what it refused.
    async fn take(&mut self, part: SavePart, offer: Offer, answer: SyncAnswer) -> Result<bool> {
        let mut works = offer.request.works.values().chain(answer.works.values());
        let has_deleted = works.any(|work| work.json.is_none());
        let is_last_page = answer.page.as_ref().is_some_and(|page| !page.has_more);
        let token = self.token.clone();
        let taken = self
            .client
            .change(move |save, at| save.take_answer(&token, &offer, &answer, at));
        self.fetched.retain(|fetched| *fetched != part);
        match taken.await {
            Some(Taken::Outdated) => return Ok(false),
            Some(Taken::Replaced) => self.was_replaced = true,
            Some(Taken::Merged) => {}
            Some(Taken::Unreadable) | None => {
                return Err(Failure::Refused(Error {
                    error: chefdash_formats::wire::ErrorCode::NewerSave,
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
