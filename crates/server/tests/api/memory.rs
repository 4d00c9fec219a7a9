//! Large requests wait their turn, and nobody else waits for them.

use crate::large_saves::{padded, save};
use crate::site::*;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::Request;
use chefdash_server::{Peer, limits};
use futures_util::StreamExt;
use std::convert::Infallible;
use std::time::Duration;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tower::ServiceExt;

/// A save of unstated length, which the test sends when it chooses.
struct Upload {
    /// This fires when the server begins to read the body.
    admitted: oneshot::Receiver<()>,
    body: oneshot::Sender<String>,
    answer: JoinHandle<Answer>,
}

impl Upload {
    fn begin(chef: &Chef) -> Self {
        let (admit, admitted) = oneshot::channel();
        let (body, sent) = oneshot::channel::<String>();
        let stream = futures_util::stream::once(async move {
            _ = admit.send(());
            sent.await.map(Bytes::from)
        });
        let chef = chef.clone();
        let request = async move { chef.ask("POST", "me/save", Body::from_stream(stream)).await };
        Self {
            admitted,
            body,
            answer: tokio::spawn(request),
        }
    }

    async fn is_kept_waiting(&mut self) -> bool {
        let wait = tokio::time::timeout(Duration::from_millis(200), &mut self.admitted);
        wait.await.is_err()
    }

    async fn finish(self) {
        self.body.send(save(1, 0)).unwrap();
        self.answer.await.unwrap().ok();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn only_so_many_large_bodies_are_read_at_once_and_smaller_ones_pass_them() {
    let site = Site::on_sqlite().await;
    let mut uploads = Vec::new();
    for _ in 0..limits::LARGE_LANE.receiving_bytes / limits::SYNC_BYTES {
        let mut upload = Upload::begin(&site.join("Ana").await);
        (&mut upload.admitted).await.unwrap();
        uploads.push(upload);
    }
    let mut next = Upload::begin(&site.join("Ben").await);
    assert!(next.is_kept_waiting().await);

    let cy = site.join("Cy").await;
    let page = padded(&save(1, 0), 64 << 10);
    cy.ask("POST", "me/save", page).await.ok();
    cy.level_1(2, 300).await;
    assert!(next.is_kept_waiting().await);

    for upload in uploads.into_iter().chain([next]) {
        upload.finish().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_has_one_large_request_in_hand_and_another_player_need_not_wait_for_it() {
    let site = Site::on_sqlite().await;
    let ana = site.join("Ana").await;
    let mut first = Upload::begin(&ana);
    (&mut first.admitted).await.unwrap();
    let mut second = Upload::begin(&ana);
    assert!(second.is_kept_waiting().await);
    Upload::begin(&site.join("Ben").await).finish().await;
    first.finish().await;
    second.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_large_answer_keeps_its_memory_until_it_has_been_read() {
    let site = Site::on_sqlite().await;
    let ana = site.join("Ana").await;
    ana.ask("POST", "me/save", save(1, 1)).await.ok();
    let request = Request::post("/api/v1/me/save")
        .extension(Peer(PROXY.into()))
        .header("authorization", format!("Bearer {}", ana.token))
        .body(Body::from(padded(&save(1, 0), 1 << 20)));
    let unread = site.server.router().oneshot(request.unwrap()).await;
    let unread = unread.unwrap().into_body();
    assert!(!unread.is_end_stream());

    let mut next = Upload::begin(&ana);
    assert!(next.is_kept_waiting().await);
    let answer = axum::body::to_bytes(unread, usize::MAX).await.unwrap();
    assert!(answer.len() > 1_000_000);
    next.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_body_that_would_swell_past_the_budget_is_refused_before_it_is_parsed() {
    let ana = Site::on_sqlite().await.join("Ana").await;
    let tiny_objects = r#"{"a":0},"#.repeat(250_000);
    let body = format!(r#"{{"revision":0,"career":[{tiny_objects}0]}}"#);
    let answer = ana.ask("POST", "me/save", body).await;
    answer.refused(413, "too_large");

    let draft = json!({"changed": 1, "added": 1, "json": tiny_objects});
    let mut as_text: Value = save(1, 0).parse().unwrap();
    as_text["works"]["draft/d"] = draft;
    ana.post("me/save", as_text).await.ok();
}

#[tokio::test]
async fn a_body_that_stops_coming_is_given_up() {
    let ana = Site::on_sqlite().await.join("Ana").await;
    let start = futures_util::stream::once(async {
        // From here on, the clock jumps to the next deadline whenever nothing else can happen.
        tokio::time::pause();
        Ok::<_, Infallible>("{")
    });
    let body = Body::from_stream(start.chain(futures_util::stream::pending()));
    let answer = ana.ask("POST", "me/save", body).await;
    assert!(answer.text.contains("stopped coming"), "{answer:?}");
    answer.refused(408, "too_slow");
}
