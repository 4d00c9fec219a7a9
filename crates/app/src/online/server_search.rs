//! Finds out whether this copy of the game has a server. The code for playing online is downloaded
//! only if it has, so this is a child of its own, in an earlier download.

use crate::Effect;
use crate::child::{Child, ChildInput, Context};
use crate::play::{PlayMessage, Session};
use crate::request::{HttpRequest, Reply, Request, RequestId};
use crate::route::Route;
use chefdash_formats::save::Online;
use chefdash_formats::wire::ServerConfig;
use chefdash_formats::wire::endpoints::Method;
use std::rc::Rc;

/// The file beside the page that names its server.
const CONFIG_FILE: &str = "online.json";
/// The waits after each failed request for that file. The last one is repeated.
const RETRY_DELAYS_MS: [f64; 5] = [1000.0, 2000.0, 4000.0, 8000.0, 30_000.0];

/// Turns an address that may be relative to the page into a whole one.
type Resolve = fn(&str) -> Option<String>;

pub struct ServerSearch {
    /// The server's whole address. Until `online.json` has been read, this is the address of a
    /// server that the player has joined, so that a site that cannot be reached does not hide the
    /// player's account.
    pub server: Option<String>,
    /// Where other devices reach the site, if this page may be on a loopback address.
    pub invite_address: Option<String>,
    /// Whether the site's operator can open it to the local network from the page.
    pub can_open_lan: bool,
    has_config: bool,
    failed_requests: usize,
    retry_timer: Option<RequestId>,
    resolve: Resolve,
    /// The accounts that `server` was last chosen from.
    accounts_seen: Option<Rc<Online>>,
    /// The number of the countdown that was last seen to be waiting for a permit.
    countdown_seen: Option<u32>,
}

impl Child for ServerSearch {
    type Message = ();

    fn update(&mut self, context: &mut Context, input: ChildInput<()>) {
        match input {
            ChildInput::Opened | ChildInput::Visited => self.request_config(context),
            ChildInput::Reply(id, _) if Some(id) == self.retry_timer => {
                self.request_config(context)
            }
            ChildInput::Reply(_, Reply::Http(response)) => {
                match response.and_then(|response| serde_json::from_str(&response.body).ok()) {
                    Some(config) => self.take_config(context, config),
                    None => self.retry_later(context),
                }
            }
            ChildInput::Changed => {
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
            can_open_lan: false,
            has_config: false,
            failed_requests: 0,
            retry_timer: None,
            resolve,
            accounts_seen: None,
            countdown_seen: None,
        }
    }

    fn request_config(&mut self, context: &mut Context) {
        self.retry_timer = None;
        // The request waits for a round to end, so that it takes no time from a tap.
        if !self.has_config && *context.route != Route::Kitchen {
            context.request(Request::Http(HttpRequest {
                method: Method::Get,
                url: CONFIG_FILE.into(),
                token: None,
                body: None,
            }));
        }
    }

    fn retry_later(&mut self, context: &mut Context) {
        let delay = RETRY_DELAYS_MS[self.failed_requests.min(RETRY_DELAYS_MS.len() - 1)];
        self.failed_requests += 1;
        self.retry_timer = Some(context.request(Request::Timer(delay)));
    }

    fn take_config(&mut self, context: &mut Context, config: ServerConfig) {
        self.has_config = true;
        self.server = config.server.as_deref().and_then(self.resolve);
        self.invite_address = config.invite;
        self.can_open_lan = config.can_open_lan;
        context.emit(Effect::ServerChanged);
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
