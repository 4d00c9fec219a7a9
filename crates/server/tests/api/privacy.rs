//! What a server keeps from other sites, from strangers and from its own files.

use crate::site::*;
use axum::http::{Request, Version};
use chefdash_server::{Config, Database, Peer, Server};
use sha2::{Digest, Sha256};
use sqlx::Connection;
use tower::ServiceExt;

async fn status(site: &Site, config: Config, request: axum::http::request::Builder) -> u16 {
    let routes = Server::new(site.database().await, config).router();
    let request = request.body(axum::body::Body::empty()).unwrap();
    routes.oneshot(request).await.unwrap().status().as_u16()
}

#[tokio::test]
async fn only_this_site_and_the_named_ones_may_post_or_open_a_socket() {
    let site = Site::on_sqlite().await;
    let config = || Config {
        public_url: Some("https://Play.example:443/game/".into()),
        origins: vec!["https://friend.example".parse().unwrap()],
        ..Config::default()
    };
    for (origin, host, is_allowed) in [
        ("http://127.0.0.1:7420", "127.0.0.1:7420", true),
        ("http://[::1]:7420", "[::1]:7420", true),
        ("https://game.example", "Game.example", true),
        ("https://game.example", "game.example:443", true),
        ("https://play.example", "chefdash", true),
        ("https://friend.example", "chefdash", true),
        ("http://friend.example", "chefdash", false),
        ("http://127.0.0.1:8000", "127.0.0.1:7420", false),
        ("https://game.example.evil.example", "game.example", false),
        ("null", "game.example", false),
        ("", "", false),
    ] {
        let from_page = |request: axum::http::request::Builder| {
            let request = request.header("origin", origin).header("host", host);
            request.extension(Peer(PROXY.into()))
        };
        let join = from_page(Request::post("/api/v1/players"));
        let socket = from_page(Request::get("/api/v1/rooms/AAAA/socket"));
        let statuses = [
            status(&site, config(), join).await,
            status(&site, config(), socket).await,
        ];
        // A socket that is let through fails later, as this request is no WebSocket handshake.
        let expected = if is_allowed { [201, 400] } else { [403, 403] };
        assert_eq!(statuses, expected, "{origin} on {host}");
    }
}

#[tokio::test]
async fn the_metrics_are_for_this_machine_or_for_whoever_has_the_token() {
    let site = Site::on_sqlite().await;
    let request = |peer: [u8; 4], host: &str| {
        let request = Request::get("/metrics").header("host", host);
        request.extension(Peer(peer.into()))
    };
    let local = || request([127, 0, 0, 1], "127.0.0.1:7420");
    assert_eq!(status(&site, Config::default(), local()).await, 200);
    for outsider in [
        request([192, 168, 1, 9], "127.0.0.1:7420"),
        request([127, 0, 0, 1], "game.example"),
        local().header("x-forwarded-for", "192.0.2.1"),
        local().version(Version::HTTP_10),
    ] {
        assert_eq!(status(&site, Config::default(), outsider).await, 403);
    }
    let public = Config {
        public_url: Some("https://game.example/".into()),
        ..Config::default()
    };
    assert_eq!(status(&site, public, local()).await, 403);

    for (token, expected) in [("Bearer sesame", 200), ("Bearer other", 403)] {
        let config = Config {
            metrics_token: Some("sesame".into()),
            ..Config::default()
        };
        let remote = request([10, 1, 2, 3], "node:7420").header("authorization", token);
        assert_eq!(status(&site, config, remote).await, expected);
    }
}

async fn guessers_after_a_wrong_code(site: &Site) -> Vec<String> {
    let answer = site
        .stranger()
        .post("devices", json!({"code": "AAAA-AAAA"}))
        .await;
    answer.refused(404, "unknown_code");
    let mut read = site.database().await.read().await.unwrap();
    let guessers = sqlx::query_scalar("SELECT guesser FROM wrong_guesses");
    guessers.fetch_all(&mut *read).await.unwrap()
}

on_both! {
    async fn an_address_is_hashed_with_a_salt_that_only_the_nodes_of_one_database_share(site: Site) {
        let guessers = guessers_after_a_wrong_code(&site).await;
        assert_ne!(guessers, [hex::encode(Sha256::digest(site.stranger().address))]);
        assert_ne!(guessers, guessers_after_a_wrong_code(&Site::on_sqlite().await).await);
        assert_eq!(guessers, guessers_after_a_wrong_code(&Site::open(site.url.clone()).await).await);
    }
}

fn files_hold(folder: &tempfile::TempDir, text: &str) -> bool {
    folder.path().read_dir().unwrap().any(|file| {
        // The folder of backups is skipped, because the manual says that deleted players stay in those.
        let path = Some(file.unwrap().path()).filter(|path| path.is_file());
        let bytes = path.map_or(Vec::new(), |path| std::fs::read(path).unwrap());
        String::from_utf8_lossy(&bytes).contains(text)
    })
}

#[tokio::test]
async fn no_name_is_left_in_the_file_when_a_crowd_deletes_itself() {
    let folder = tempfile::tempdir().unwrap();
    let site = Site::open(format!("sqlite:{}/game", folder.path().display())).await;
    let mut crowd = Vec::new();
    for number in 0..200 {
        let name = if number % 10 == 0 { "Stays" } else { "Zebulon" };
        crowd.push((name, site.join(name).await));
    }
    fastrand::Rng::with_seed(1).shuffle(&mut crowd);
    for (_, chef) in crowd.iter().filter(|(name, _)| *name == "Zebulon") {
        chef.delete("me").await.ok();
    }
    site.server.close().await;
    assert!(files_hold(&folder, "Stays") && !files_hold(&folder, "Zebulon"));
}

#[tokio::test]
async fn an_upgrade_clears_what_the_first_release_left_of_deleted_players() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite:{}/game", folder.path().display());
    sqlx::any::install_default_drivers();
    let mut old = sqlx::AnyConnection::connect(&format!("{url}?mode=rwc"))
        .await
        .unwrap();
    for statements in [
        include_str!("../fixtures/schema-1.sqlite.sql"),
        "INSERT INTO players VALUES ('gone', 'Zebulon', '', 'code', 0, 0); DELETE FROM players WHERE id = 'gone'",
    ] {
        sqlx::raw_sql(statements).execute(&mut old).await.unwrap();
    }
    old.close().await.unwrap();
    assert!(files_hold(&folder, "Zebulon"));
    Database::open(&url).await.unwrap().close().await;
    assert!(!files_hold(&folder, "Zebulon"));
}
