//! The largest legal requests, many at once, on a node that may have 512 MB. Meanwhile other
//! players read a board and ask for tickets.

use crate::large_saves::{VETERAN_LEVELS, padded, save};
use crate::load::percentile;
use crate::node::Node;
use axum::body::{Body, Bytes, to_bytes};
use axum::http::Request;
use chefdash_formats::ReplayFile;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Options, Round};
use futures_util::future::join_all;
use hyper_util::rt::TokioIo;
use serde_json::Value;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::Instant;

const CAP_BYTES: u64 = 512_000_000;
/// A bystander's request begins this often, whether or not the last one has ended.
const BYSTANDER_EVERY: Duration = Duration::from_millis(10);
const TRIES: usize = 20;
const IDLE_TIME: Duration = Duration::from_secs(5);
/// This gives a career with the most pieces that a career may have.
const MOST_LEVELS: u32 = 19_900;

#[derive(Clone)]
struct Call {
    method: &'static str,
    path: &'static str,
    token: String,
    body: Bytes,
}

/// The status and the body of the answer.
async fn send(port: u16, call: Call) -> (u16, Bytes) {
    let stream = TcpStream::connect(("127.0.0.1", port)).await;
    let stream = TokioIo::new(stream.expect("the node is alive"));
    let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await.unwrap();
    tokio::spawn(connection);
    let request = Request::builder()
        .method(call.method)
        .uri(format!("/api/v1/{}", call.path))
        .header("authorization", format!("Bearer {}", call.token));
    let response = sender.send_request(request.body(Body::from(call.body)).unwrap());
    let (head, body) = response.await.expect("the node is alive").into_parts();
    let body = to_bytes(Body::new(body), usize::MAX).await.unwrap();
    (head.status.as_u16(), body)
}

fn calls(tokens: &[String], method: &'static str, path: &'static str, body: &str) -> Vec<Call> {
    let body = Bytes::from(body.to_owned());
    let call = |token: &String| Call {
        method,
        path,
        token: token.clone(),
        body: body.clone(),
    };
    tokens.iter().map(call).collect()
}

/// Creates players, and returns their tokens.
async fn join(port: u16, players: usize) -> Vec<String> {
    let mut tokens = Vec::new();
    for call in calls(&vec![String::new(); players], "POST", "players", "") {
        let joined: Value = serde_json::from_slice(&send(port, call).await.1).unwrap();
        tokens.push(joined["token"].as_str().unwrap().to_owned());
    }
    tokens
}

/// The 99th percentiles of all the bystanders' requests, of their reads and of their writes, until
/// `load` ends. A request of theirs that fails counts as endless.
async fn watch(port: u16, tokens: &[String], load: impl Future<Output = ()>) -> [f64; 3] {
    let reads = calls(tokens, "GET", "boards/campaign/1", "");
    let writes = calls(tokens, "POST", "tickets", r#"{"board":"campaign/1"}"#);
    let (mut load, mut requests) = (std::pin::pin!(load), JoinSet::new());
    let mut ticks = tokio::time::interval(BYSTANDER_EVERY);
    for number in 0.. {
        tokio::select! {
            () = &mut load => break,
            _ = ticks.tick() => {}
        }
        let is_write = number % 5 == 0;
        let call = if is_write { &writes } else { &reads }[number / 5 % tokens.len()].clone();
        requests.spawn(async move {
            let started = Instant::now();
            let (status, _) = send(port, call).await;
            let ms = started.elapsed().as_secs_f64() * 1000.0;
            (is_write, if status < 300 { ms } else { f64::INFINITY })
        });
    }
    let done = requests.join_all().await;
    [None, Some(false), Some(true)].map(|wanted| {
        let times = done
            .iter()
            .filter(|(is_write, _)| wanted.is_none_or(|wanted| *is_write == wanted));
        percentile(times.map(|(_, ms)| *ms).collect(), 99)
    })
}

/// Sends all the requests at once, and repeats each for as long as the node is busy, as the API's
/// guide asks. It runs on another thread, so that it does not delay the bystanders.
#[tokio::main(flavor = "current_thread")]
async fn flood(port: u16, calls: Vec<Call>) {
    let sent = calls.into_iter().map(async |call| {
        for _ in 0..TRIES {
            let (status, body) = send(port, call.clone()).await;
            if status == 200 {
                return;
            }
            assert!(
                [408, 503].contains(&status),
                "{}",
                String::from_utf8_lossy(&body)
            );
        }
        panic!("{} was turned away {TRIES} times", call.path);
    });
    join_all(sent).await;
}

/// Prints a table, and gives whether the goals hold.
pub async fn measure(database: &str, url: &str) -> bool {
    let node = Node::start(url);
    node.limit_memory(CAP_BYTES);
    let port = node.port;
    let bystanders = join(port, 20).await;
    let (hoarders, veterans) = (join(port, 40).await, join(port, 100).await);
    let one_player = vec![veterans[0].clone(); 50];

    let mut round = Round::new(campaign::stage(1), Options::seeded(1));
    round.leave(round.now());
    let replay = padded(&round.replay().to_json(), 1 << 20);
    let largest_save = padded(&save(MOST_LEVELS, 10), 12 << 20);
    let largest = calls(&hoarders, "POST", "me/save", &largest_save);
    let ordinary = calls(&veterans, "POST", "me/save", &save(VETERAN_LEVELS, 0));
    let replays = calls(&one_player, "POST", "boards/campaign/1/replays", &replay);
    let fetches = [
        calls(&hoarders, "POST", "me/save", &save(0, 0)),
        calls(&hoarders, "GET", "me/data", ""),
    ];
    let everything = [&largest, &ordinary, &replays, &fetches[0], &fetches[1]];
    let everything = Vec::from_iter(everything.into_iter().flatten().cloned());
    let loads = [
        ("40 saves of 12 MiB", largest),
        ("100 veterans' saves", ordinary),
        ("50 replays of 1 MiB from one player", replays),
        ("80 downloads of a whole save", fetches.concat()),
        ("All of these", everything),
    ];

    println!(
        "| At once, on {database} | All answered after | Peak memory so far | Bystanders' requests, 99th percentile | Their reads | Their writes |\n|---|---|---|---|---|---|"
    );
    let idle = watch(port, &bystanders, tokio::time::sleep(IDLE_TIME)).await;
    let memory = node.peak_megabytes();
    let idle_cells = idle.map(|ms| format!("{ms:.1} ms")).join(" | ");
    println!("| Nothing | | {memory:.0} MB | {idle_cells} |");
    let mut holds = true;
    for (name, calls) in loads {
        let started = Instant::now();
        let flooding = tokio::task::spawn_blocking(move || flood(port, calls));
        let busy = watch(port, &bystanders, async { flooding.await.unwrap() }).await;
        holds &= busy[0] <= 10.0 * idle[0];
        let cell = |kind: usize| format!("{:.1} ms ({:.1} ×)", busy[kind], busy[kind] / idle[kind]);
        println!(
            "| {name} | {:.0} s | {:.0} MB | {} |",
            started.elapsed().as_secs_f64(),
            node.peak_megabytes(),
            [0, 1, 2].map(cell).join(" | ")
        );
    }
    holds
}
