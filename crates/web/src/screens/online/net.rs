//! The page's client of the server, and what it has heard.

use crate::platform::http;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{Watched, untracked};
use chefdash_app::online::{Client, Failure, Link, Request, Result};
use chefdash_app::store::{Change, Command};
use chefdash_formats::v2::save::Online;
use chefdash_formats::wire::{Club, Verdict};
use chefdash_texts::online::{AWAY, REFUSED};
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

pub struct Browser;

impl Link for Browser {
    fn server(&self) -> String {
        state::network().server.peek().unwrap_or_default()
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
    pub contact: Watched<Option<Result>>,
    /// The player's id, while they are joined to this copy's server.
    player: Watched<Option<String>>,
}

impl Net {
    pub fn new() -> &'static Self {
        let player = crate::ui::derived(|| {
            let (server, online) = (state::network().server.get(), state::online());
            let account = online
                .account
                .as_ref()
                .filter(|own| Some(&own.server) == server.as_ref());
            account.map(|own| own.id.clone())
        });
        Box::leak(Box::new(Self {
            client: Client(Browser),
            changes: Watched::default(),
            clubs: Watched::default(),
            among: Watched::default(),
            answered: Watched::default(),
            contact: Watched::default(),
            player,
        }))
    }

    pub fn player(&self) -> Option<String> {
        self.player.get()
    }

    pub fn changed(&self) {
        self.changes.set(self.changes.peek().wrapping_add(1));
    }
}

pub fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Away => AWAY.t().into(),
        Failure::Refused(own) => match chefdash_texts::online_error::BY_ID.find(&own.error) {
            Some(known) => known.t().into(),
            None => REFUSED.fill(&[&own.message]),
        },
    }
}
