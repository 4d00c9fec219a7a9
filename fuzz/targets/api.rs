//! An input is `METHOD PATH`, with its body from the next line on. In the path, `TICKET` and `CLUB`
//! stand for the ids of the player's permit and club.
#![no_main]

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use chefdash_server::{Config, Database, Peer, Server};
use serde_json::Value;
use std::sync::{LazyLock, Mutex};
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

/// A server is replaced after this many requests, before the player would reach their rate limit.
const REQUESTS_A_SERVER: u32 = 500;

struct Site {
    routes: Router,
    token: String,
    permit: String,
    club: String,
    requests: u32,
    _folder: tempfile::TempDir,
}

impl Site {
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite:{}/game.sqlite", folder.path().display());
        let server = Server::new(Database::open(&url).await.unwrap(), Config::default());
        let (token, permit, club) = Default::default();
        let mut site = Self {
            routes: server.router(),
            token,
            permit,
            club,
            requests: 0,
            _folder: folder,
        };
        site.token = site.make("players", "", "token").await;
        site.permit = site
            .make("tickets", r#"{"board":"campaign/1"}"#, "id")
            .await;
        site.club = site.make("clubs", r#"{"name":"Lunch"}"#, "id").await;
        site
    }

    async fn make(&mut self, path: &str, body: &str, field: &str) -> String {
        let made = self.ask("POST", path, body.as_bytes()).await.unwrap();
        made[field].as_str().unwrap().into()
    }

    /// Returns `None` if the input is not a valid HTTP request.
    async fn ask(&mut self, method: &str, path: &str, body: &[u8]) -> Option<Value> {
        let path = path
            .replace("TICKET", &self.permit)
            .replace("CLUB", &self.club);
        let request = Request::builder()
            .method(method)
            .uri(format!("/api/v1/{path}"))
            .header("authorization", format!("Bearer {}", self.token))
            .extension(Peer([127, 0, 0, 1].into()))
            .body(Body::from(body.to_vec()))
            .ok()?;
        let (head, body) = self
            .routes
            .clone()
            .oneshot(request)
            .await
            .unwrap()
            .into_parts();
        let answer: Value =
            serde_json::from_slice(&to_bytes(body, usize::MAX).await.unwrap()).unwrap_or_default();
        assert!(!head.status.is_server_error(), "{answer}");
        let is_of_the_api = head.headers.contains_key("cache-control") && method != "HEAD";
        assert!(
            head.status.is_success() || !is_of_the_api || answer["error"].is_string(),
            "{head:?}"
        );
        // Once the player has deleted themselves, the server is replaced at once.
        self.requests += if answer["error"] == "unknown_token" {
            REQUESTS_A_SERVER
        } else {
            1
        };
        Some(answer)
    }
}

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_current_thread().enable_all().build().unwrap());
static SITE: Mutex<Option<Site>> = Mutex::new(None);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
    let line = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let Some((method, path)) = line.split_once(' ') else {
        return;
    };
    let (mut kept, _within) = (SITE.lock().unwrap(), RUNTIME.enter());
    kept.take_if(|site| site.requests >= REQUESTS_A_SERVER);
    let site = kept.get_or_insert_with(|| RUNTIME.block_on(Site::new()));
    RUNTIME.block_on(site.ask(method, path, parts.next().unwrap_or_default()));
});
