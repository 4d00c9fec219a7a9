//! The server in a process of its own, with one more route that only inserts its body.

use axum::routing::put;
use chefdash_server::{Config, Database, Server};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

/// The variable that makes this program a node.
pub const DATABASE: &str = "CHEFDASH_BENCH_DATABASE";
/// The node's clock stands still at this time, so that permits can be made beforehand.
pub const NOW: i64 = 1_799_150_400_000;

pub struct Node {
    child: Child,
    pub port: u16,
}

impl Node {
    pub fn start(url: &str) -> Self {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .env(DATABASE, url)
            .envs(chefdash_server::limits::GLIBC_VARIABLES)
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

    /// The node's resident memory.
    pub fn megabytes(&self) -> f64 {
        self.status_megabytes("VmRSS:")
    }

    /// The most that has been resident since it started.
    pub fn peak_megabytes(&self) -> f64 {
        self.status_megabytes("VmHWM:")
    }

    /// Limits the memory of the node, which aborts if an allocation would take it past the limit.
    pub fn limit_memory(&self, bytes: u64) {
        let (process, limit) = (self.child.id().to_string(), format!("--data={bytes}"));
        let ran = Command::new("prlimit")
            .args(["--pid", &process, &limit])
            .status();
        assert!(ran.expect("util-linux has prlimit").success());
    }

    fn status_megabytes(&self, field: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kilobytes = status
            .split_whitespace()
            .skip_while(|word| *word != field)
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
    let routes = server.router().route("/insert", put(insert));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap().port());
    tokio::spawn(async move { server.run_upkeep().await });
    let (listener, never) = (listener.into_std().unwrap(), std::future::pending());
    chefdash_server::serve(listener, routes, never)
        .await
        .unwrap();
}
