//! Playing online: the account, syncing the save, permits for ranked rounds, and what screens ask
//! of the server. [`Client`] makes the requests, and [`OnlinePlay`] decides when to make them.

mod client;
mod permits;
mod queries;
mod returning;
mod server_search;
mod sync_scheduler;
mod tasks;

pub use client::{
    CONTENT_TOO_LARGE, Client, Failure, NoPermit, Result, SyncReport, Transport, proof, remix_of,
};
pub use queries::{Query, QueryId};
pub use server_search::ServerSearch;
pub use tasks::{AppClient, Task};

use crate::Effect;
use crate::child::{Child, ChildInput, Context};
use chefdash_formats::save::Account;
use chefdash_formats::wire::{Club, Member, Verdict};
use permits::Permits;
use queries::Queries;
use returning::Returning;
use std::rc::Rc;
use sync_scheduler::SyncScheduler;
use tasks::{TaskResult, Tasks};

pub enum OnlineMessage {
    /// Does something that the player has asked for, such as joining a club.
    Run(Box<dyn FnOnce(Rc<AppClient>) -> Task>),
    /// Keeps a screen supplied with the server's answer to this query, in place of any other query
    /// with this id. Each answer comes as [`OnlineEffect::Fetched`].
    Watch(QueryId, Query),
    Unwatch(QueryId),
    /// Something has changed on the server, so every watched query is asked again.
    Refresh,
    /// The page was hidden or shown, or the device has a network again.
    VisibilityOrNetworkChanged {
        is_hidden: bool,
    },
}

pub enum OnlineEffect {
    /// The body of the answer to a watched query.
    Fetched(QueryId, Result<String>),
    /// How the last sync ended. It is `None` until the first sync of an account has ended.
    Synced(Option<SyncReport>),
    /// Another device has reset or replaced the save, and this one has followed.
    SaveReplaced,
    /// The server has taken or refused the round with this code.
    RoundAnswered(String, Result<Verdict>),
    /// The clubs that the player is in.
    Clubs(Vec<Club>),
    /// The players who joined from this browser before. While it has no account, it may go on as one.
    Remembered(Vec<Member>),
    /// The round that is about to start has no permit, so no public board will list it.
    NoPermit(NoPermit),
    /// The round's permit came so late that the round may not be ranked.
    LatePermit,
}

pub struct OnlinePlay {
    tasks: Tasks,
    scheduler: SyncScheduler,
    permits: Permits,
    queries: Queries,
    returning: Returning,
}

impl OnlinePlay {
    /// `origin` is the page's, such as `https://example.org`.
    pub fn new(origin: String) -> Self {
        Self {
            tasks: Tasks::new(origin),
            scheduler: SyncScheduler::default(),
            permits: Permits::default(),
            queries: Queries::default(),
            returning: Returning::default(),
        }
    }

    fn handle(&mut self, context: &mut Context, message: OnlineMessage) {
        let tasks = &mut self.tasks;
        match message {
            OnlineMessage::Run(task) => tasks.spawn(task),
            OnlineMessage::Watch(id, query) => self.queries.watch(tasks, id, query),
            OnlineMessage::Unwatch(id) => self.queries.unwatch(id),
            OnlineMessage::Refresh => self.queries.refresh(tasks),
            OnlineMessage::VisibilityOrNetworkChanged { is_hidden } => {
                self.scheduler.wake(context, tasks, is_hidden)
            }
        }
    }

    fn handle_task_result(&mut self, context: &mut Context, result: TaskResult) {
        let tasks = &mut self.tasks;
        match result {
            TaskResult::Synced(report) => self.scheduler.finish(context, tasks, report),
            TaskResult::RoundAnswered(code, verdict) => {
                emit(context, OnlineEffect::RoundAnswered(code, verdict));
                self.queries.refresh(tasks);
            }
            TaskResult::Clubs(clubs) => emit(context, OnlineEffect::Clubs(clubs)),
            TaskResult::Permit(answer) => self.permits.take_answer(context, tasks, answer),
            TaskResult::Fetched(fetch, answer) => self.queries.take_answer(context, fetch, answer),
            TaskResult::Remembered(players) => self.returning.take_answer(context, players),
        }
    }
}

impl Child for OnlinePlay {
    type Message = OnlineMessage;

    fn update(&mut self, context: &mut Context, input: ChildInput<OnlineMessage>) {
        let tasks = &mut self.tasks;
        match input {
            ChildInput::Message(message) => self.handle(context, message),
            ChildInput::Reply(id, reply) => {
                tasks.take_reply(id, reply);
                self.scheduler.check_timer(context, tasks, id);
                self.queries.check_timer(tasks, id);
                self.returning.check_timer(context, tasks, id);
            }
            ChildInput::Opened | ChildInput::Visited => self.scheduler.follow_route(context, tasks),
            ChildInput::Changed => {
                self.scheduler.follow_save(context, tasks);
                self.permits.follow_round(context, tasks);
                self.returning.follow_account(context, tasks);
            }
            ChildInput::Closing => {}
        }
        // A task's result can start another task, so this goes on until every task is waiting for
        // the page.
        while let Some(result) = self.tasks.next_result(context) {
            self.handle_task_result(context, result);
        }
    }
}

fn emit(context: &mut Context, effect: OnlineEffect) {
    context.emit(Effect::Online(effect));
}

/// The player's account on this copy's server, if they have joined it.
fn account<'a>(context: &Context<'a>) -> Option<&'a Account> {
    context.saved.online.account(context.server()?)
}
