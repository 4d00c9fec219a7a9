//! Runs the [`Client`]'s `async` functions inside the app.
//!
//! A sync is many requests in a row, which reads best as one `async` function. Here, each `await`
//! in such a function becomes a [`Request`] to the page, and the function goes on when the reply
//! comes. No task touches the network or the save by itself.

use super::permits::PermitAnswer;
use super::queries::Fetch;
use super::{Client, Result, SyncReport, Transport};
use crate::child::Context;
use crate::request::{HttpRequest, HttpResponse, Reply, Request, RequestId};
use crate::store::{Change, Command};
use chefdash_formats::save::Online;
use chefdash_formats::wire::{Club, Member, Verdict};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};

pub type AppClient = Client<EffectTransport>;
pub type Task = Pin<Box<dyn Future<Output = ()>>>;

/// What a task in the background has found out.
pub(super) enum TaskResult {
    Synced(SyncReport),
    /// The round's code, and the server's answer to it.
    RoundAnswered(String, Result<Verdict>),
    Clubs(Vec<Club>),
    Permit(PermitAnswer),
    Fetched(Fetch, Result<String>),
    Remembered(Result<Vec<Member>>),
}

/// The place in which a waiting task finds its reply.
type ReplySlot = Rc<Cell<Option<Reply>>>;

/// The [`Transport`] whose requests are the app's effects.
#[derive(Default)]
pub struct EffectTransport {
    origin: String,
    /// These three are copied from the app before the tasks run.
    server: RefCell<String>,
    online: RefCell<Rc<Online>>,
    is_playing: Cell<bool>,
    new_requests: RefCell<Vec<(Request, ReplySlot)>>,
    results: RefCell<VecDeque<TaskResult>>,
}

impl EffectTransport {
    pub(super) fn report(&self, result: TaskResult) {
        self.results.borrow_mut().push_back(result);
    }

    async fn request(&self, request: Request) -> Reply {
        let slot = ReplySlot::default();
        self.new_requests.borrow_mut().push((request, slot.clone()));
        std::future::poll_fn(|_| slot.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

impl Transport for EffectTransport {
    fn server(&self) -> String {
        self.server.borrow().clone()
    }

    fn origin(&self) -> String {
        self.origin.clone()
    }

    fn is_playing(&self) -> bool {
        self.is_playing.get()
    }

    fn online(&self) -> Rc<Online> {
        self.online.borrow().clone()
    }

    async fn send(&self, request: HttpRequest) -> Option<HttpResponse> {
        if self.server.borrow().is_empty() {
            return None;
        }
        match self.request(Request::Http(request)).await {
            Reply::Http(response) => response,
            _ => None,
        }
    }

    async fn change(&self, change: Change) {
        self.request(Request::Store(Command::Change(change))).await;
    }
}

pub(super) struct Tasks {
    pub client: Rc<AppClient>,
    running: Vec<Task>,
    waiting: Vec<(RequestId, ReplySlot)>,
    /// Whether a task has been started, or has had a reply, since the tasks last ran.
    can_progress: bool,
}

impl Tasks {
    pub fn new(origin: String) -> Self {
        let transport = EffectTransport {
            origin,
            ..EffectTransport::default()
        };
        Self {
            client: Rc::new(Client::new(transport)),
            running: Vec::new(),
            waiting: Vec::new(),
            can_progress: false,
        }
    }

    pub fn spawn<F: Future<Output = ()> + 'static>(
        &mut self,
        task: impl FnOnce(Rc<AppClient>) -> F,
    ) {
        self.running.push(Box::pin(task(self.client.clone())));
        self.can_progress = true;
    }

    /// Does nothing if no task is waiting for this reply.
    pub fn take_reply(&mut self, id: RequestId, reply: Reply) {
        if let Some(index) = self.waiting.iter().position(|(request, _)| *request == id) {
            let (_, slot) = self.waiting.swap_remove(index);
            slot.set(Some(reply));
            self.can_progress = true;
        }
    }

    /// Runs every task as far as it can go, and returns the oldest [`TaskResult`] that has not been
    /// handled.
    pub fn next_result(&mut self, context: &mut Context) -> Option<TaskResult> {
        let transport = &self.client.transport;
        if std::mem::take(&mut self.can_progress) {
            transport
                .server
                .replace(context.server().unwrap_or_default().into());
            transport.online.replace(context.saved.online.clone());
            transport.is_playing.set(context.session.is_some());
            // There are only a few tasks, so all are polled and none needs to be woken.
            let mut polling = task::Context::from_waker(Waker::noop());
            self.running
                .retain_mut(|task| task.as_mut().poll(&mut polling).is_pending());
            for (request, slot) in transport.new_requests.take() {
                self.waiting.push((context.request(request), slot));
            }
        }
        transport.results.borrow_mut().pop_front()
    }
}
