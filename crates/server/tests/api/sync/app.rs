//! The whole app against the real router. The test stands in for the page, and carries out the app's
//! requests for storage, HTTP and timers.

use super::device::send_to_router;
use crate::site::{NOON, Site};
use chefdash_app::online::{OnlineEffect, OnlineMessage, OnlinePlay, Query, ServerSearch};
use chefdash_app::play::{Exit, PlayMessage, RoundRequest};
use chefdash_app::request::{HttpResponse, Reply, Request, RequestId};
use chefdash_app::route::Route;
use chefdash_app::store::{Command, MemoryDatabase, MemoryStorage, Moment, Store};
use chefdash_app::{App, Effect, Loaded, Message};
use chefdash_formats::wire::endpoints::BrowsePacks;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, rush};
use chefdash_rules::round::Tile;
use std::collections::VecDeque;

const ORIGIN: &str = "http://chefdash.example";
const SERVER: &str = "http://chefdash.example/";
const TODAY: Day = Day(370);
const TICK_MS: u32 = 50;

struct Page {
    app: App,
    site: Site,
    store: Store<MemoryDatabase>,
    now: f64,
    timers: Vec<(f64, RequestId)>,
    is_offline: bool,
    /// The time of each request to the API, whether it got through or not.
    requested_at: Vec<f64>,
    shown: Vec<OnlineEffect>,
}

impl Page {
    async fn open(site: &Site) -> Self {
        let mut page = Self {
            app: App::new(7),
            site: site.clone(),
            store: Store::new(MemoryDatabase::default(), MemoryStorage::default()),
            now: 0.0,
            timers: Vec::new(),
            is_offline: false,
            requested_at: Vec::new(),
            shown: Vec::new(),
        };
        page.send(Message::Command(Command::Load)).await;
        let search = ServerSearch::new(|_| Some(SERVER.into()));
        page.send(Message::SearchForServer(Loaded::new(search)))
            .await;
        page.send(Message::GoOnline(Loaded::new(OnlinePlay::new(
            ORIGIN.into(),
        ))))
        .await;
        page
    }

    async fn joined(site: &Site) -> Self {
        let mut page = Self::open(site).await;
        let join = OnlineMessage::Run(Box::new(|client| {
            Box::pin(async move { client.join(None).await.unwrap() })
        }));
        page.send(Message::Online(join)).await;
        page.wait(2000).await;
        page
    }

    async fn send(&mut self, message: impl Into<Message>) {
        let mut effects = VecDeque::from(self.app.update(self.now, message));
        while let Some(effect) = effects.pop_front() {
            match effect {
                Effect::Request(id, request) => {
                    if let Some(reply) = self.run(id, request).await {
                        effects.extend(self.app.update(self.now, Message::Reply(id, reply)));
                    }
                }
                Effect::Online(effect) => self.shown.push(effect),
                _ => {}
            }
        }
    }

    async fn run(&mut self, id: RequestId, request: Request) -> Option<Reply> {
        match request {
            Request::Store(command) => {
                let unix_ms = NOON as u64 + self.now as u64;
                let at = Moment {
                    today: TODAY,
                    unix_ms,
                    random: unix_ms,
                };
                Some(Reply::Stored(self.store.run(command, at).await.into()))
            }
            Request::Http(request) if request.url == "online.json" => {
                let body = r#"{"server": "./"}"#.into();
                Some(Reply::Http(Some(HttpResponse { status: 200, body })))
            }
            Request::Http(request) => {
                self.requested_at.push(self.now);
                if self.is_offline {
                    return Some(Reply::Http(None));
                }
                Some(Reply::Http(Some(
                    send_to_router(&self.site, SERVER, &request).await,
                )))
            }
            Request::Timer(ms) => {
                self.timers.push((self.now + ms, id));
                None
            }
            Request::SpareTime | Request::Socket(_) => panic!("nothing online asks for this"),
        }
    }

    /// Moves the page's clock and the server's together.
    async fn wait(&mut self, ms: u32) {
        for _ in 0..ms / TICK_MS {
            self.now += f64::from(TICK_MS);
            self.site.wait(TICK_MS.into());
            self.send(PlayMessage::Tick).await;
            while let Some(index) = self.timers.iter().position(|&(due, _)| due <= self.now) {
                let (_, id) = self.timers.remove(index);
                self.send(Message::Reply(id, Reply::TimeUp)).await;
            }
        }
    }

    /// Serves one order, leaves the round, and shows its results.
    async fn play(&mut self, stage: Stage) {
        self.send(PlayMessage::Start(RoundRequest::counted(
            stage,
            Default::default(),
        )))
        .await;
        self.send(Message::Visited(Route::Kitchen)).await;
        self.wait(2000).await;
        while let Some(place) = self.next_place() {
            self.send(PlayMessage::Touch(place)).await;
            self.wait(400).await;
        }
        self.send(PlayMessage::Leave(Exit::Results)).await;
        self.send(Message::Visited(Route::Results)).await;
    }

    fn next_place(&self) -> Option<usize> {
        let round = &self.app.session()?.round;
        Some(round.place_of(Tile::Fresh(round.next_layer()?)))
    }

    /// The rank of each round that the server has taken.
    fn ranks(&self) -> Vec<Option<i64>> {
        let rank = |effect: &OnlineEffect| match effect {
            OnlineEffect::RoundAnswered(_, Ok(verdict)) => Some(verdict.rank),
            _ => None,
        };
        self.shown.iter().filter_map(rank).collect()
    }
}

#[tokio::test]
async fn a_player_who_has_not_joined_sends_the_server_nothing() {
    let mut page = Page::open(&Site::on_sqlite().await).await;
    page.play(rush::stage()).await;
    page.wait(10_000).await;
    assert_eq!(
        page.app.server_search().unwrap().server.as_deref(),
        Some(SERVER)
    );
    assert_eq!(
        (
            page.app.saved().progress.totals.orders,
            page.requested_at.len()
        ),
        (1, 0)
    );
}

#[tokio::test]
async fn a_round_gets_a_permit_in_its_countdown_and_is_ranked_as_soon_as_it_ends() {
    let site = Site::on_sqlite().await;
    let mut page = Page::joined(&site).await;
    page.play(rush::stage()).await;
    assert_eq!(page.ranks(), [Some(1)]);
    assert_eq!(site.names("rush/1").await.len(), 1);
}

#[tokio::test]
async fn a_round_played_offline_is_retried_less_and_less_often_and_arrives_unranked() {
    let mut page = Page::joined(&Site::on_sqlite().await).await;
    page.is_offline = true;
    page.play(rush::stage()).await;
    assert!(
        page.shown
            .iter()
            .any(|effect| matches!(effect, OnlineEffect::NoPermit(_)))
    );
    page.wait(2000).await;
    page.requested_at.clear();
    page.wait(300_000).await;
    page.requested_at.dedup();
    let gaps = Vec::from_iter(page.requested_at.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(
        gaps.is_sorted() && gaps[0] < 60_000.0 && gaps.last() == Some(&60_000.0),
        "{gaps:?}"
    );

    page.is_offline = false;
    page.send(Message::Online(OnlineMessage::VisibilityOrNetworkChanged {
        is_hidden: false,
    }))
    .await;
    assert_eq!(page.ranks(), [None]);
}

#[tokio::test]
async fn a_watched_query_is_asked_again_until_it_is_answered_and_not_after_it_is_dropped() {
    let mut page = Page::open(&Site::on_sqlite().await).await;
    page.is_offline = true;
    for id in [1, 2] {
        page.send(Message::Online(OnlineMessage::Watch(
            id,
            Query::of(&BrowsePacks {
                sort: None,
                search: None,
                page: None,
            }),
        )))
        .await;
    }
    page.send(Message::Online(OnlineMessage::Unwatch(2))).await;
    page.is_offline = false;
    page.wait(20_000).await;
    assert_eq!(page.requested_at, [0.0, 0.0, 5000.0]);
    assert!(matches!(
        page.shown.last(),
        Some(OnlineEffect::Fetched(1, Ok(_)))
    ));
}
