//! Sends requests over loopback, until they or their time run out.

use crate::crowd::Call;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use hyper_util::rt::TokioIo;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

pub struct Load {
    pub port: u16,
    pub calls: Vec<Call>,
    pub connections: usize,
    pub limit: Duration,
}

pub struct Done {
    /// The milliseconds that each request took.
    pub ms: Vec<f64>,
    /// The number of requests that were answered in a second.
    pub rate: f64,
}

pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

impl Load {
    pub async fn run(self) -> Done {
        let (calls, started) = (Arc::new(Mutex::new(self.calls)), Instant::now());
        let connections = (0..self.connections).map(|_| {
            let calls = calls.clone();
            send(self.port, move || {
                calls
                    .lock()
                    .unwrap()
                    .pop()
                    .filter(|_| started.elapsed() < self.limit)
            })
        });
        let ms = JoinSet::from_iter(connections).join_all().await.concat();
        Done {
            rate: ms.len() as f64 / started.elapsed().as_secs_f64(),
            ms,
        }
    }
}

async fn send(port: u16, next: impl Fn() -> Option<Call>) -> Vec<f64> {
    let stream = TokioIo::new(TcpStream::connect(("127.0.0.1", port)).await.unwrap());
    let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await.unwrap();
    tokio::spawn(connection);
    let mut ms = Vec::new();
    while let Some(Call {
        method,
        path,
        player,
        body,
        expected,
    }) = next()
    {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header("authorization", format!("Bearer {player}"));
        sender.ready().await.unwrap();
        let started = Instant::now();
        let (head, answer) = sender
            .send_request(request.body(Body::from(body)).unwrap())
            .await
            .unwrap()
            .into_parts();
        let answer = to_bytes(Body::new(answer), usize::MAX).await.unwrap();
        ms.push(started.elapsed().as_secs_f64() * 1000.0);
        let answer = String::from_utf8_lossy(&answer);
        assert!(
            head.status.is_success() && answer.contains(expected),
            "{answer}"
        );
    }
    ms
}
