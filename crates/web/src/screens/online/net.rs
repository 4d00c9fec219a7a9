//! The page's client of the server, and what it has heard.

use crate::platform::{http, window};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{Watched, untracked};
use chefdash_app::online::{Client, Failure, Link, Request, Result, SyncReport};
use chefdash_app::store::{Change, Command};
use chefdash_formats::v2::save::{Account, Online};
use chefdash_formats::wire::{Club, Member, Verdict};
use chefdash_texts::online::{AWAY, PROXY_REFUSED, REFUSED, TOO_LARGE_FOR_PROXY};
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

pub struct Browser;

impl Link for Browser {
    fn server(&self) -> String {
        state::network().server.peek().unwrap_or_default()
    }

    fn origin(&self) -> String {
        window().location().origin().unwrap_or_default()
    }

    fn is_playing(&self) -> bool {
        state::session(|_| ()).is_some()
    }

    async fn send(&self, request: Request<'_>) -> Option<(u16, String)> {
        let url = format!("{}api/v1/{}", state::network().server.peek()?, request.path);
        http::request(request.method, &url, request.token, request.body.as_deref()).await
    }

    async fn change(&self, change: Change) {
        let mut command = Some(Command::Change(change));
        let done = Promise::new(&mut |wake, _| {
            if let Some(command) = command.take() {
                state::ask(command, move |_| drop(wake.call0(&JsValue::UNDEFINED)));
            }
        });
        let _ = JsFuture::from(done).await;
    }

    fn online(&self) -> Rc<Online> {
        untracked(&state::online)
    }
}

/// There is one, for the rest of the visit.
pub struct Net {
    pub client: Client<Browser>,
    /// Whatever shows the server's answers asks again when this rises.
    pub changes: Watched<u32>,
    pub clubs: Watched<Vec<Club>>,
    /// The club that boards are narrowed to, or none.
    pub among: Watched<String>,
    /// The code of the last round that was answered, and the answer.
    pub answered: Watched<Option<(String, Result<Verdict>)>>,
    /// How the last go at the outbox and the save ended. `None` before the first.
    pub last_sync: Watched<Option<SyncReport>>,
    /// The players that the server offers back to this browser, while it has joined as none.
    pub remembered: Watched<Vec<Member>>,
    /// The player has joined on the screen that is on show, which therefore has their recovery code.
    pub has_just_joined: Watched<bool>,
    /// The player's id, while they are joined to this copy's server.
    player: Watched<Option<String>>,
}

impl Net {
    pub fn new() -> &'static Self {
        let player = crate::ui::derived(|| {
            let (server, online) = (state::network().server.get(), state::online());
            Some(online.account(&server?)?.id.clone())
        });
        Box::leak(Box::new(Self {
            client: Client::new(Browser),
            changes: Watched::default(),
            clubs: Watched::default(),
            among: Watched::default(),
            answered: Watched::default(),
            last_sync: Watched::default(),
            remembered: Watched::default(),
            has_just_joined: Watched::default(),
            player,
        }))
    }

    pub fn player(&self) -> Option<String> {
        self.player.get()
    }

    /// As the client's, but reading it inside a live region subscribes to it.
    pub fn account(&self) -> Option<Account> {
        let (server, online) = (state::network().server.get(), state::online());
        online.account(&server?).cloned()
    }

    /// Whether the server has said that it does not know this device.
    pub fn is_removed(&self) -> bool {
        let report = self.last_sync.get();
        report.is_some_and(|report| report.failures().any(|failure| failure.is("unknown_token")))
    }

    pub fn changed(&self) {
        self.changes.set(self.changes.peek().wrapping_add(1));
    }
}

pub fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Away => AWAY.t().into(),
        Failure::Proxy(413) => TOO_LARGE_FOR_PROXY.t().into(),
        Failure::Proxy(status) => PROXY_REFUSED.fill(&[status]),
        Failure::Refused(own) => match chefdash_texts::online_error::BY_ID.find(own.error.name()) {
            Some(known) => known.t().into(),
            None => REFUSED.fill(&[&own.message]),
        },
    }
}
