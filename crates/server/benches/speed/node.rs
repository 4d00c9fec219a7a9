//! The server in a process of its own, with one more route that only inserts its body.

use axum::routing::put;
use chefdash_server::{Config, Database, Peer, Server};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

/// The variable that makes this program a node.
pub const DATABASE: &str = "CHEFDASH_BENCH_DATABASE";
/// The node's clock stands still, so that tickets can be made beforehand.
pub const NOW: i64 = 1_799_150_400_000;

pub struct Node {
    child: Child,
    pub port: u16,
}

impl Node {
    pub fn start(url: &str) -> Self {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .env(DATABASE, url)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap();
        Self {
            child,
            port: line.unwrap().parse().unwrap(),
        }
    }

    /// Resident.
    pub fn megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kilobytes = status
            .split_whitespace()
            .skip_while(|own| *own != "VmRSS:")
            .nth(1);
        kilobytes.unwrap().parse::<f64>().unwrap() * 1.024e-3
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[tokio::main]
pub async fn serve(url: String) {
    let config = Config {
        clock: Box::new(|| NOW),
        ..Config::default()
    };
    let server = Server::new(Database::open(&url).await.unwrap(), config);
    let database = Arc::new(Database::open(&url).await.unwrap());
    let insert = async move |body: String| {
        let mut writer = database.writer().await.unwrap();
        sqlx::query("INSERT INTO bare VALUES ($1)")
            .bind(body)
            .execute(&mut *writer)
            .await
            .unwrap();
    };
    let routes = server
        .router()
        .route("/insert", put(insert))
        .layer(axum::Extension(Peer([127, 0, 0, 1].into())));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap().port());
    axum::serve(listener, routes).await.unwrap();
}
