//! Keeps screens supplied with the server's answers. A query is asked again after the player has
//! changed something, and for as long as the server is away.

use super::tasks::{TaskResult, Tasks};
use super::{Failure, OnlineEffect, Result, emit};
use crate::child::Context;
use crate::request::{Request, RequestId};
use chefdash_formats::wire::endpoints::{Endpoint, Method};

const RETRY_MS: f64 = 5000.0;

/// The page chooses this number, and uses each for one place on a screen.
pub type QueryId = u32;

/// A request that has no body.
#[derive(Clone)]
pub struct Query {
    method: Method,
    path: String,
}

impl Query {
    pub fn of<E: Endpoint<Body = ()>>(endpoint: &E) -> Self {
        Self {
            method: E::METHOD,
            path: endpoint.path(),
        }
    }
}

/// Numbers each time that a query is asked, so that an answer which has been overtaken is ignored.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fetch(u32);

struct WatchedQuery {
    id: QueryId,
    query: Query,
    latest_fetch: Fetch,
    retry_timer: Option<RequestId>,
}

#[derive(Default)]
pub(super) struct Queries {
    watched: Vec<WatchedQuery>,
    fetch_count: u32,
}

impl Queries {
    pub fn watch(&mut self, tasks: &mut Tasks, id: QueryId, query: Query) {
        self.unwatch(id);
        self.fetch_count += 1;
        let latest_fetch = Fetch(self.fetch_count);
        let Query { method, path } = query.clone();
        tasks.spawn(async move |client| {
            let answer = client.fetch_text(method, &path).await;
            client
                .transport
                .report(TaskResult::Fetched(latest_fetch, answer));
        });
        self.watched.push(WatchedQuery {
            id,
            query,
            latest_fetch,
            retry_timer: None,
        });
    }

    pub fn unwatch(&mut self, id: QueryId) {
        self.watched.retain(|watched| watched.id != id);
    }

    pub fn refresh(&mut self, tasks: &mut Tasks) {
        for WatchedQuery { id, query, .. } in std::mem::take(&mut self.watched) {
            self.watch(tasks, id, query);
        }
    }

    pub fn check_timer(&mut self, tasks: &mut Tasks, timer: RequestId) {
        if let Some(due) = self
            .watched
            .iter()
            .find(|watched| watched.retry_timer == Some(timer))
        {
            self.watch(tasks, due.id, due.query.clone());
        }
    }

    pub fn take_answer(&mut self, context: &mut Context, fetch: Fetch, answer: Result<String>) {
        let Some(watched) = self
            .watched
            .iter_mut()
            .find(|watched| watched.latest_fetch == fetch)
        else {
            return;
        };
        if answer == Err(Failure::Away) {
            watched.retry_timer = Some(context.request(Request::Timer(RETRY_MS)));
        }
        emit(context, OnlineEffect::Fetched(watched.id, answer));
    }
}
