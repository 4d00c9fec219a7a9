//! Finds out whether this copy of the game has a server. The code for playing online is downloaded
//! only if it has, so this is a child of its own, in an earlier download.

use crate::Effect;
use crate::child::{Child, Context, Input};
use crate::play::{PlayMessage, Session};
use crate::request::{HttpRequest, Reply, Request};
use crate::route::Route;
use chefdash_formats::save::Online;
use chefdash_formats::wire::ServerConfig;
use chefdash_formats::wire::endpoints::Method;
use std::rc::Rc;

/// The file beside the page that names its server.
const CONFIG_FILE: &str = "online.json";

/// Turns an address that may be relative to the page into a whole one.
type Resolve = fn(&str) -> Option<String>;

pub struct ServerSearch {
    /// The server's whole address. Until the site has said, it is that of a server which the player
    /// has joined, so that a site that cannot be reached does not hide the player's account.
    pub server: Option<String>,
    /// Where other devices reach the site, if this page may be on a loopback address.
    pub invite_address: Option<String>,
    has_config: bool,
    resolve: Resolve,
    /// The accounts that `server` was last chosen from.
    accounts_seen: Option<Rc<Online>>,
    /// The number of the countdown that was last seen to be waiting for a permit.
    countdown_seen: Option<u32>,
}

impl Child for ServerSearch {
    type Message = ();

    fn update(&mut self, context: &mut Context, input: Input<()>) {
        match input {
            // The request waits for a round to end, so that it takes no time from a tap.
            Input::Opened | Input::Visited
                if !self.has_config && *context.route != Route::Kitchen =>
            {
                context.request(Request::Http(HttpRequest {
                    method: Method::Get,
                    url: CONFIG_FILE.into(),
                    token: None,
                    body: None,
                }));
            }
            Input::Reply(_, Reply::Http(Some(response))) => {
                self.take_config(context, &response.body)
            }
            Input::Changed => {
                self.follow_accounts(context);
                self.hold_countdown(context);
            }
            _ => {}
        }
    }
}

impl ServerSearch {
    pub fn new(resolve: Resolve) -> Self {
        Self {
            server: None,
            invite_address: None,
            has_config: false,
            resolve,
            accounts_seen: None,
            countdown_seen: None,
        }
    }

    fn take_config(&mut self, context: &mut Context, json: &str) {
        if let Ok(ServerConfig { server, invite }) = serde_json::from_str(json) {
            self.has_config = true;
            self.server = server.as_deref().and_then(self.resolve);
            self.invite_address = invite;
            context.emit(Effect::ServerChanged);
        }
    }

    /// Chooses the page's own server if the player has joined that, and else the last that they joined.
    fn follow_accounts(&mut self, context: &mut Context) {
        let online = &context.saved.online;
        if self.has_config
            || self
                .accounts_seen
                .as_ref()
                .is_some_and(|seen| Rc::ptr_eq(seen, online))
        {
            return;
        }
        self.accounts_seen = Some(online.clone());
        let beside_page = (self.resolve)("./").and_then(|server| online.account(&server));
        let account = beside_page.or(online.accounts.joined.last());
        self.server = account.and_then(|account| (self.resolve)(&account.server));
        context.emit(Effect::ServerChanged);
    }

    /// A player who has joined can start a round before the code that asks for permits has been
    /// downloaded. The countdown then waits for that code.
    fn hold_countdown(&mut self, context: &mut Context) {
        let countdown = context.session.and_then(Session::countdown_needing_permit);
        if std::mem::replace(&mut self.countdown_seen, countdown) != countdown
            && !context.has_online_code
            && let (Some(countdown), Some(server)) = (countdown, &self.server)
            && context.saved.online.account(server).is_some()
        {
            context.tell_solo(PlayMessage::PermitRequested(countdown));
            context.emit(Effect::NeedOnlineCode);
        }
    }
}
