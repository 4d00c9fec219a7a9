//! Looks for an account that this browser had before, such as one that the server's cookie
//! remembers, whenever the server or the account changes.

use super::tasks::{TaskResult, Tasks};
use super::{Failure, OnlineEffect, Result, account, emit};
use crate::child::Context;
use crate::request::{Request, RequestId};
use chefdash_formats::wire::Member;

const RETRY_MS: f64 = 30_000.0;

#[derive(Default)]
pub(super) struct Returning {
    /// The server and the token that were in use at the last search.
    server: Option<String>,
    token: Option<String>,
    retry_timer: Option<RequestId>,
}

impl Returning {
    pub fn follow_account(&mut self, context: &mut Context, tasks: &mut Tasks) {
        let (server, token) = (
            context.server(),
            account(context).map(|account| &account.token),
        );
        if (server, token) != (self.server.as_deref(), self.token.as_ref()) {
            self.server = server.map(String::from);
            self.token = token.cloned();
            search_for_earlier_account(context, tasks);
        }
    }

    pub fn check_timer(&mut self, context: &mut Context, tasks: &mut Tasks, id: RequestId) {
        if self.retry_timer == Some(id) {
            search_for_earlier_account(context, tasks);
        }
    }

    pub fn take_answer(&mut self, context: &mut Context, players: Result<Vec<Member>>) {
        match players {
            Ok(players) => emit(context, OnlineEffect::Remembered(players)),
            Err(Failure::Away) => {
                self.retry_timer = Some(context.request(Request::Timer(RETRY_MS)))
            }
            Err(_) => {}
        }
    }
}

fn search_for_earlier_account(context: &mut Context, tasks: &mut Tasks) {
    if context.server().is_some() {
        emit(context, OnlineEffect::Remembered(Vec::new()));
        tasks.spawn(async |client| {
            client
                .transport
                .report(TaskResult::Remembered(client.find_ways_back().await));
        });
    }
}
