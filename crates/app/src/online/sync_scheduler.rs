//! Decides when to send the outbox and sync the save, for a player who has joined.

use super::tasks::{TaskResult, Tasks};
use super::{Failure, OnlineEffect, SyncReport, account, emit};
use crate::child::Context;
use crate::request::{Request, RequestId};
use crate::route::Route;
use chefdash_career::progress::Progress;
use chefdash_formats::save::{Library, Unsent};
use chefdash_formats::wire::endpoints::ListClubs;
use std::rc::Rc;

/// A sync waits this long after a change, so that changes that come close together go as one.
const AFTER_CHANGE_MS: f64 = 1500.0;
/// Going to another screen starts a sync if the last one is older than this.
const STALE_MS: f64 = 30_000.0;
/// A page that is visible syncs this often even if nothing happens.
const IDLE_MS: f64 = 300_000.0;
/// The wait after a failure starts at the first of these, and doubles up to the second.
const FIRST_RETRY_MS: f64 = 2000.0;
const LONGEST_RETRY_MS: f64 = 60_000.0;

#[derive(Default)]
pub(super) struct SyncScheduler {
    timer: Option<RequestId>,
    is_syncing: bool,
    /// Whether something changed during the last sync, or a round kept that sync from finishing.
    needs_another: bool,
    is_page_hidden: bool,
    last_synced_at: Option<f64>,
    failures_in_a_row: i32,
    /// These three are the save as it was last seen here, so that changes to it can be noticed.
    token: Option<String>,
    newest_unsent: Option<Unsent>,
    synced_parts: Option<(Rc<Progress>, Rc<Library>)>,
}

impl SyncScheduler {
    /// A new account or a finished round is sent at once. Other changes wait a moment.
    pub fn follow_save(&mut self, context: &mut Context, tasks: &mut Tasks) {
        let account = account(context);
        let token = account.map(|account| &account.token);
        let newest_unsent = account.and_then(|account| account.outbox.last());
        let is_new_account = token != self.token.as_ref();
        if is_new_account && token.is_some() {
            emit(context, OnlineEffect::Synced(None));
        }
        if is_new_account || newest_unsent != self.newest_unsent.as_ref() {
            self.token = token.cloned();
            self.newest_unsent = newest_unsent.cloned();
            self.start(context, tasks);
        }
        let (progress, library) = (&context.saved.progress, &context.saved.library);
        let is_unchanged = |(seen_progress, seen_library): &(Rc<Progress>, Rc<Library>)| {
            Rc::ptr_eq(seen_progress, progress) && Rc::ptr_eq(seen_library, library)
        };
        if account.is_some() && !self.synced_parts.as_ref().is_some_and(is_unchanged) {
            self.synced_parts = Some((progress.clone(), library.clone()));
            self.start_after(context, AFTER_CHANGE_MS);
        }
    }

    /// The account's screens show how syncing stands, so opening one tries everything again.
    pub fn follow_route(&mut self, context: &mut Context, tasks: &mut Tasks) {
        let is_account_visible = matches!(context.route, Route::Online(_));
        if is_account_visible {
            tasks.client.retry_refused();
        }
        if is_account_visible || self.needs_another || self.is_stale(context) {
            self.start(context, tasks);
        }
    }

    pub fn wake(&mut self, context: &mut Context, tasks: &mut Tasks, is_page_hidden: bool) {
        self.is_page_hidden = is_page_hidden;
        self.start(context, tasks);
    }

    pub fn check_timer(&mut self, context: &mut Context, tasks: &mut Tasks, id: RequestId) {
        if self.timer == Some(id) {
            self.start(context, tasks);
        }
    }

    /// Takes the report of a sync that has ended, and schedules the next sync.
    pub fn finish(&mut self, context: &mut Context, tasks: &mut Tasks, report: SyncReport) {
        self.is_syncing = false;
        if report.was_replaced {
            emit(context, OnlineEffect::SaveReplaced);
        }
        if report.was_interrupted {
            self.needs_another = true;
        } else if report.progress != Err(Failure::Away) {
            if self.is_stale(context) {
                fetch_clubs(tasks);
            }
            self.last_synced_at = Some(context.now);
        }
        let failures_before = std::mem::take(&mut self.failures_in_a_row);
        if report.failures().any(Failure::is_temporary) {
            self.failures_in_a_row = failures_before + 1;
            let delay = FIRST_RETRY_MS * 2f64.powi(failures_before);
            self.start_after(context, delay.min(LONGEST_RETRY_MS));
        } else if self.needs_another && context.session.is_none() {
            self.start(context, tasks);
        } else if !self.is_page_hidden {
            self.start_after(context, IDLE_MS);
        }
        emit(context, OnlineEffect::Synced(Some(report)));
    }

    fn is_stale(&self, context: &Context) -> bool {
        self.last_synced_at
            .is_none_or(|at| context.now - at > STALE_MS)
    }

    /// Replaces the timer that was set before.
    fn start_after(&mut self, context: &mut Context, delay_ms: f64) {
        self.timer = Some(context.request(Request::Timer(delay_ms)));
    }

    fn start(&mut self, context: &Context, tasks: &mut Tasks) {
        if account(context).is_none() {
            return;
        }
        self.needs_another = self.is_syncing;
        if std::mem::replace(&mut self.is_syncing, true) {
            return;
        }
        tasks.spawn(async |client| {
            let answered = |round: &Unsent, verdict| {
                client
                    .transport
                    .report(TaskResult::RoundAnswered(round.replay.clone(), verdict));
            };
            client
                .transport
                .report(TaskResult::Synced(client.sync(&answered).await));
        });
    }
}

fn fetch_clubs(tasks: &mut Tasks) {
    tasks.spawn(async |client| {
        if let Ok(answer) = client.call(&ListClubs, &()).await {
            client.transport.report(TaskResult::Clubs(answer.clubs));
        }
    });
}
