//! Holds what the app has heard from the server, in a form that screens can watch.

use crate::ui::words::Say;
use crate::ui::{Watched, derived, notice, untracked};
use crate::widgets::menu::server_info;
use crate::{platform, state};
use chefdash_app::online::{
    CONTENT_TOO_LARGE, Failure, NoPermit, OnlineEffect, OnlineMessage, OnlinePlay, QueryId, Result,
    SyncReport,
};
use chefdash_app::{Effect, Loaded, Message};
use chefdash_formats::save::Account;
use chefdash_formats::wire::endpoints::Endpoint;
use chefdash_formats::wire::{Club, ErrorCode, Member, Verdict};
use chefdash_texts::online::{AWAY, PROXY_REFUSED, REFUSED, REPLACED, TOO_LARGE_FOR_PROXY};
use chefdash_texts::{closed_server, online_error, ranking};
use std::cell::Cell;
use std::rc::Rc;

/// The state of online play. There is one such value, which lasts for the rest of the visit.
pub struct Net {
    pub clubs: Watched<Vec<Club>>,
    /// The id of the club that boards are narrowed to. It is empty when they show everyone.
    pub club_filter_id: Watched<String>,
    /// The code of the last round that the server answered, and its answer.
    pub answered: Watched<Option<(String, Result<Verdict>)>>,
    /// How the last sync ended, or `None` until the account's first sync has ended.
    pub last_sync: Watched<Option<SyncReport>>,
    /// The players whom the server offers back to this browser, while it has no account.
    pub remembered: Watched<Vec<Member>>,
    /// Whether the player joined on the screen that is visible. If so, that screen shows their
    /// recovery code.
    pub has_just_joined: Watched<bool>,
    /// The player's id, while they are joined to this copy's server.
    player: Watched<Option<String>>,
    last_query_id: Cell<QueryId>,
}

pub fn send(message: OnlineMessage) {
    state::send(Message::Online(message));
}

/// Calls one route of the API.
pub async fn call<E: Endpoint + 'static>(endpoint: E, body: E::Body) -> Result<E::Answer> {
    state::with_client(async move |client| client.call(&endpoint, &body).await).await
}

impl Net {
    pub fn start() -> &'static Self {
        let player = derived(|| {
            let (server, online) = (state::network().server.get(), state::online());
            Some(online.account(&server?)?.id.clone())
        });
        let net: &Self = Box::leak(Box::new(Self {
            clubs: Watched::default(),
            club_filter_id: Watched::default(),
            answered: Watched::default(),
            last_sync: Watched::default(),
            remembered: Watched::default(),
            has_just_joined: Watched::default(),
            player,
            last_query_id: Cell::new(0),
        }));
        state::listen(Rc::new(move |effect| {
            if let Effect::Online(effect) = effect {
                net.show(effect);
            }
        }));
        let wake = |_: &_| {
            send(OnlineMessage::VisibilityOrNetworkChanged {
                is_hidden: platform::document().hidden(),
            })
        };
        platform::on_window("online", wake);
        platform::listen(&platform::document(), "visibilitychange", Box::new(wake));
        state::send(Message::GoOnline(Loaded::new(OnlinePlay::new(
            platform::origin(),
        ))));
        net
    }

    fn show(&self, effect: &OnlineEffect) {
        match effect {
            OnlineEffect::Synced(report) => {
                // The message about a ban says how to reach the operator, so the server's contact
                // details are fetched.
                if report
                    .iter()
                    .flat_map(SyncReport::failures)
                    .any(|failure| failure.is(ErrorCode::Banned))
                {
                    server_info::fetch();
                }
                self.last_sync.update(report.clone());
            }
            OnlineEffect::SaveReplaced => notice::toast(REPLACED.t()),
            OnlineEffect::RoundAnswered(code, verdict) => {
                self.answered.set(Some((code.clone(), verdict.clone())))
            }
            OnlineEffect::Clubs(clubs) => self.clubs.update(clubs.clone()),
            OnlineEffect::Remembered(players) => self.remembered.update(players.clone()),
            OnlineEffect::NoPermit(reason) => notice::toast(&describe_no_permit(reason)),
            OnlineEffect::LatePermit => notice::toast(ranking::MAY_BE_UNRANKED.t()),
            // The region that watches the query handles this effect itself.
            OnlineEffect::Fetched(..) => {}
        }
    }

    pub fn new_query_id(&self) -> QueryId {
        self.last_query_id.update(|id| id + 1);
        self.last_query_id.get()
    }

    pub fn player(&self) -> Option<String> {
        self.player.get()
    }

    /// Returns the player's account on this copy's server. Calling this inside a `live` element
    /// subscribes to it.
    pub fn account(&self) -> Option<Account> {
        let (server, online) = (state::network().server.get(), state::online());
        online.account(&server?).cloned()
    }

    /// Reads the account without subscribing to it.
    pub fn peek_account(&self) -> Option<Account> {
        untracked(&|| self.account())
    }

    /// Whether the server has said that it does not know this device.
    pub fn is_removed(&self) -> bool {
        let is_unknown = |failure: &Failure| failure.is(ErrorCode::UnknownToken);
        self.last_sync
            .get()
            .is_some_and(|report| report.failures().any(is_unknown))
    }
}

pub fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Away => AWAY.t().into(),
        Failure::Proxy(CONTENT_TOO_LARGE) => TOO_LARGE_FOR_PROXY.t().into(),
        Failure::Proxy(status) => PROXY_REFUSED.fill(&[status]),
        Failure::Refused(_)
            if failure.is(ErrorCode::Banned)
                && let Some(contact) = &state::network().server_info.peek().contact =>
        {
            format!(
                "{} {}",
                online_error::BANNED.t(),
                closed_server::CONTACT.fill(&[contact])
            )
        }
        Failure::Refused(refusal) => match online_error::BY_ID.find(refusal.error.name()) {
            Some(known) => known.t().into(),
            None => REFUSED.fill(&[&refusal.message]),
        },
    }
}

fn describe_no_permit(reason: &NoPermit) -> String {
    match reason {
        NoPermit::DateIsOver => ranking::DATE_IS_OVER.t().into(),
        NoPermit::DayHasNotCome => ranking::DAY_HAS_NOT_COME.t().into(),
        NoPermit::WeekHasNotCome => ranking::WEEK_HAS_NOT_COME.t().into(),
        NoPermit::Failed(failure) => ranking::UNRANKED.fill(&[&describe(failure)]),
    }
}
