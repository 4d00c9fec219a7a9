//! The parts of the app whose code is in a later download, and what each is given to work with.

use crate::play::{PlayMessage, Session};
use crate::request::{Owner, Reply, Request, RequestId};
use crate::route::Route;
use crate::store::Saved;
use crate::{Effect, online::ServerSearch};
use std::collections::VecDeque;
use std::ops::Deref;

/// Something that a child has to respond to.
pub enum ChildInput<M> {
    /// The child has just been added to the app.
    Opened,
    Message(M),
    Reply(RequestId, Reply),
    /// The page is about to show [`Context::route`].
    Visited,
    /// The app has handled a message, so anything in the [`Context`] may have changed. This comes
    /// after every tap, and so it must cost little when nothing has changed.
    Changed,
    /// The child is about to be dropped.
    Closing,
}

pub trait Child {
    type Message;

    fn update(&mut self, context: &mut Context, input: ChildInput<Self::Message>);
}

/// A child together with a pointer to its code.
///
/// The build puts a function in a later download if only that download refers to it. The app is in
/// the first download, so it calls a child only through this pointer, which the later download
/// supplies by calling [`Loaded::new`].
pub struct Loaded<C: Child> {
    child: Box<C>,
    update: fn(&mut C, &mut Context, ChildInput<C::Message>),
}

impl<C: Child> Loaded<C> {
    pub fn new(child: C) -> Self {
        Self {
            child: Box::new(child),
            update: C::update,
        }
    }

    pub(crate) fn update(&mut self, context: &mut Context, input: ChildInput<C::Message>) {
        (self.update)(&mut self.child, context, input);
    }
}

impl<C: Child> Deref for Loaded<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.child
    }
}

/// What the app's parts have asked for while it handles one message.
#[derive(Default)]
pub(crate) struct Output {
    pub effects: Vec<Effect>,
    /// The messages that children have sent to solo play. The app delivers them before its update
    /// returns.
    pub for_solo: VecDeque<PlayMessage>,
    /// How many requests the app has ever made.
    request_count: u32,
}

impl Output {
    pub fn request(&mut self, owner: Owner, request: Request) -> RequestId {
        self.request_count = self.request_count.wrapping_add(1);
        let id = RequestId {
            owner,
            number: self.request_count,
        };
        self.effects.push(Effect::Request(id, request));
        id
    }
}

/// What one part of the app may see of the rest, and its way to ask for effects.
pub struct Context<'a> {
    /// The page's time, in milliseconds.
    pub(crate) now: f64,
    pub(crate) saved: &'a Saved,
    pub(crate) route: &'a Route,
    /// The round that the player is playing alone or watching.
    pub(crate) session: Option<&'a Session>,
    pub(crate) server_search: Option<&'a ServerSearch>,
    /// Whether the code for online play has been downloaded and started.
    pub(crate) has_online_code: bool,
    pub(crate) owner: Owner,
    pub(crate) output: &'a mut Output,
}

impl<'a> Context<'a> {
    /// The whole address of the server, if this copy of the game is known to have one.
    pub(crate) fn server(&self) -> Option<&'a str> {
        self.server_search?.server.as_deref()
    }

    pub(crate) fn request(&mut self, request: Request) -> RequestId {
        self.output.request(self.owner, request)
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.output.effects.push(effect);
    }

    /// Sends a message to the round that the player plays alone, before the app's update returns.
    pub(crate) fn tell_solo(&mut self, message: PlayMessage) {
        self.output.for_solo.push_back(message);
    }
}
