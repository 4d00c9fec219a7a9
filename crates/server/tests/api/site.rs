//! A server for one test, with its own database and a clock that the test moves, and clients of it.

use crate::postgres::Postgres;
use axum::body::Body;
use axum::http::Request;
use chefdash_formats::ReplayFile;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::{Input, Options, Phase, Round};
use chefdash_rules::units::Ms;
use chefdash_server::admin::Operator;
use chefdash_server::{Config, Database, Peer, Server};
pub use serde_json::{Value, json};
use std::sync::atomic::{AtomicI64, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use tower::ServiceExt;

/// Noon in Greenwich on Tuesday 5 January 2027: Daily 370, in week 54.
pub const NOON: i64 = 1_799_150_400_000;
pub const HOUR: i64 = 3_600_000;
/// The proxy that every request comes through.
pub const PROXY: [u8; 4] = [10, 0, 0, 1];

#[derive(Clone)]
pub struct Site {
    pub url: String,
    pub server: Arc<Server>,
    routes: axum::Router,
    clock: Arc<AtomicI64>,
    _folder: Option<Arc<tempfile::TempDir>>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: axum::http::HeaderMap,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{self:?}");
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    #[track_caller]
    pub fn refused(self, status: u16, error: &str) {
        let body: Value = serde_json::from_str(&self.text).unwrap_or_default();
        assert_eq!(
            (self.status, body["error"].as_str()),
            (status, Some(error)),
            "{}",
            self.text
        );
        assert!(
            body["message"]
                .as_str()
                .is_some_and(|message| !message.is_empty())
        );
    }
}

/// A device that calls the API. One with no token is a stranger.
#[derive(Clone)]
pub struct Chef {
    site: Site,
    pub id: String,
    pub token: String,
    pub recovery: String,
    pub address: String,
}

impl Site {
    pub async fn on_sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite:{}/a b?c%20.sqlite", folder.path().display());
        Self {
            _folder: Some(folder.into()),
            ..Self::open(url).await
        }
    }

    pub async fn on_postgres() -> Self {
        Self::open(empty_postgres()).await
    }

    pub async fn open(url: String) -> Self {
        Self::open_with(url, Config::default()).await
    }

    /// Starts another node on the same database at the same time, with other settings.
    pub async fn with_config(&self, config: Config) -> Self {
        let node = Self::open_with(self.url.clone(), config).await;
        node.clock.store(self.clock.load(Relaxed), Relaxed);
        Self {
            _folder: self._folder.clone(),
            ..node
        }
    }

    async fn open_with(url: String, config: Config) -> Self {
        let clock = Arc::new(AtomicI64::new(NOON));
        let read = clock.clone();
        let config = Config {
            clock: Box::new(move || read.load(Relaxed)),
            trusted_proxies: vec!["10.0.0.1/32".parse().unwrap()],
            origins: vec!["https://friend.example".parse().unwrap()],
            ..config
        };
        let server = Server::new(Database::open(&url).await.unwrap(), config);
        Self {
            url,
            routes: server.router(),
            server,
            clock,
            _folder: None,
        }
    }

    pub fn wait(&self, ms: i64) {
        self.clock.fetch_add(ms, Relaxed);
    }

    /// Opens the site's database a second time, as another process would.
    pub async fn database(&self) -> Database {
        Database::open(&self.url).await.unwrap()
    }

    /// The operator at the command line, at the time that the site's clock shows now.
    pub fn admin(&self) -> Operator<'_> {
        self.server.operator()
    }

    /// Runs statements straight on the database, without the server's knowledge.
    pub async fn sql(&self, statements: &str) {
        run_sql(&self.url, statements).await;
    }

    /// Makes the database look as if a newer release had upgraded it.
    pub async fn pretend_newer_schema(&self) {
        self.sql("INSERT INTO _sqlx_migrations SELECT 999, description, installed_on, success, checksum, 0 FROM _sqlx_migrations LIMIT 1").await;
    }

    pub async fn send(&self, mut request: Request<Body>) -> Answer {
        request.extensions_mut().get_or_insert(Peer(PROXY.into()));
        let (head, body) = self
            .routes
            .clone()
            .oneshot(request)
            .await
            .unwrap()
            .into_parts();
        let text = String::from_utf8(axum::body::to_bytes(body, usize::MAX).await.unwrap().into())
            .unwrap();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text,
        }
    }

    pub fn stranger(&self) -> Chef {
        let (id, token, recovery) = Default::default();
        Chef {
            site: self.clone(),
            id,
            token,
            recovery,
            address: "192.0.2.1".into(),
        }
    }

    fn chef_from(&self, joined: &Value) -> Chef {
        Chef {
            id: text(&joined["id"]),
            token: text(&joined["token"]),
            recovery: text(&joined["recovery_code"]),
            ..self.stranger()
        }
    }

    pub async fn join(&self, name: &str) -> Chef {
        self.chef_from(
            &self
                .stranger()
                .post("players", json!({"name": name}))
                .await
                .ok(),
        )
    }

    pub async fn enter_code(&self, code: &str) -> Chef {
        self.chef_from(
            &self
                .stranger()
                .post("devices", json!({"code": code}))
                .await
                .ok(),
        )
    }

    /// The names on a board, best first.
    pub async fn names(&self, board: &str) -> Vec<String> {
        column(
            &self.stranger().get(&format!("boards/{board}")).await.ok()["entries"],
            "name",
        )
    }
}

pub async fn run_sql(url: &str, statements: &str) {
    use sqlx::Connection;
    sqlx::any::install_default_drivers();
    let mut connection = sqlx::AnyConnection::connect(&url.replace('%', "%25").replace('?', "%3F"))
        .await
        .unwrap();
    sqlx::raw_sql(sqlx::AssertSqlSafe(statements.to_owned()))
        .execute(&mut connection)
        .await
        .unwrap();
}

pub fn empty_postgres() -> String {
    static POSTGRES: LazyLock<Postgres> = LazyLock::new(Postgres::start);
    static COUNT: AtomicU32 = AtomicU32::new(0);
    POSTGRES.database(&format!("test{}", COUNT.fetch_add(1, Relaxed)))
}

pub fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

/// Returns ASCII letters as a Japanese keyboard types them.
pub fn full_width(code: &str) -> String {
    let widen = |letter| char::from_u32(u32::from(letter) + 0xfee0).unwrap();
    code.chars().map(widen).collect()
}

pub fn url_encoded(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

pub fn column(rows: &Value, field: &str) -> Vec<String> {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| text(&row[field]))
        .collect()
}

impl Chef {
    pub async fn ask(&self, method: &str, path: &str, body: impl Into<Body>) -> Answer {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("/api/v1/{path}"))
            .header("x-forwarded-for", &self.address);
        if !self.token.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.token));
        }
        self.site.send(request.body(body.into()).unwrap()).await
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.ask("GET", path, "").await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        self.ask("DELETE", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        self.ask("POST", path, body.to_string()).await
    }

    pub async fn second_device(&self) -> Self {
        self.site
            .enter_code(&text(
                &self.post("me/pairing", json!({})).await.ok()["code"],
            ))
            .await
    }

    /// Gets a permit, and returns its id and the options that it fixes.
    pub async fn permit(&self, board: &str) -> (String, Options) {
        let permit = self.post("tickets", json!({"board": board})).await.ok();
        let [seed, grid_seed] =
            ["seed", "grid_seed"].map(|field| permit[field].as_u64().map(|seed| seed as u32));
        (
            text(&permit["id"]),
            Options {
                grid_seed,
                ..Options::seeded(seed.unwrap())
            },
        )
    }

    pub async fn send_round(&self, permit: &str, round: &Round) -> Answer {
        self.ask(
            "PUT",
            &format!("tickets/{permit}/replay"),
            round.replay().to_json(),
        )
        .await
    }

    pub async fn send_without_permit(&self, board: &str, round: &Round) -> Answer {
        self.ask(
            "POST",
            &format!("boards/{board}/replays"),
            round.replay().to_json(),
        )
        .await
    }

    /// Plays and sends a timed round of this many orders, at `pace` milliseconds a tap.
    pub async fn play(&self, board: &str, stage: Stage, orders: u32, pace: u32) -> Value {
        let (permit, options) = self.permit(board).await;
        let round = cook(stage, options, orders, pace);
        self.site.wait(i64::from(round.now().0) + 1500);
        self.send_round(&permit, &round).await.ok()
    }

    /// Plays and sends a timed round on level 1. Its last serve depends only on `orders` and
    /// `pace`, and not on what is ordered.
    pub async fn level_1(&self, orders: u32, pace: u32) -> Value {
        let (permit, options) = self.permit("campaign/1").await;
        let round = level_1(options, orders, pace);
        self.site.wait(i64::from(round.now().0) + 1500);
        self.send_round(&permit, &round).await.ok()
    }
}

/// Plays level 1 so that every order takes as long as four taps, although some have only three
/// layers.
pub fn level_1(options: Options, orders: u32, pace: u32) -> Round {
    let mut round = Round::new(campaign::stage(1), options);
    for served in 0..orders {
        round.advance(Ms(served * (4 * pace + 800)));
        round.advance(round.now() + Ms(pace * (4 - round.order().layers.len() as u32)));
        while let Some(layer) = round.next_layer() {
            round.input(round.now() + Ms(pace), Input::Tap(layer));
        }
    }
    round.leave(round.now());
    round
}

/// Serves this many orders, picks the first of any perks on offer, and then leaves the round.
pub fn cook(stage: Stage, options: Options, orders: u32, pace: u32) -> Round {
    let mut round = Round::new(stage, options);
    while round.score().orders() < orders && !round.is_over() {
        match (round.phase(), round.next_layer()) {
            (_, Some(layer)) => round.input(round.now() + Ms(pace), Input::Tap(layer)),
            (Phase::Choosing(offer), _) => round.input(round.now(), Input::Pick(offer[0])),
            _ => round.advance(round.next_event().unwrap()),
        };
    }
    round.leave(round.now());
    round
}
