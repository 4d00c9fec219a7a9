//! Prints the server's figures in `docs/developers/speed.md`, on each database or on those that are named:
//! `sqlite`, `postgres`. With `heavy` it measures only the largest requests, and with `light` it
//! leaves them out. It needs Linux.

mod crowd;
mod heavy;
#[path = "../../tests/api/large_saves.rs"]
mod large_saves;
mod load;
mod node;
#[cfg(unix)]
#[path = "../../tests/api/postgres.rs"]
mod postgres;
mod syncs;

use crowd::{Call, LARGE, SMALL};
use load::{Load, percentile};
use node::Node;
use std::process::ExitCode;
use std::time::Duration;

/// The number of connections that are open at once under full load.
const FULL_LOAD: usize = 128;
const TURNS: usize = 5;
const TURN: Duration = Duration::from_secs(3);
const ROUNDS_A_TURN: usize = 8000;
const READS: usize = 2000;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    if let Ok(url) = std::env::var(node::DATABASE) {
        std::thread::spawn(|| node::serve(url)).join().unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let is_named = |name| std::env::args().any(|argument| argument == name);
    let mut holds = true;
    if is_named("sqlite") || !is_named("postgres") {
        let url = |name| format!("sqlite:{}/{name}.sqlite", folder.path().display());
        holds &= is_named("heavy") || measure("SQLite", &url("game")).await;
        holds &= is_named("light") || heavy::measure("SQLite", &url("heavy")).await;
    }
    #[cfg(unix)]
    if is_named("postgres") || !is_named("sqlite") {
        let postgres = postgres::Postgres::start();
        holds &= is_named("heavy") || measure("PostgreSQL", &postgres.database("game")).await;
        holds &=
            is_named("light") || heavy::measure("PostgreSQL", &postgres.database("heavy")).await;
    }
    ExitCode::from(u8::from(!holds))
}

async fn measure(database: &str, url: &str) -> bool {
    println!(
        "| Figure | Database | ChefDash | Baseline | Goal | Holds |\n|---|---|---|---|---|---|"
    );
    let mut all_hold = true;
    let mut show = |name: &str,
                    unit: &str,
                    [ours, baseline]: [f64; 2],
                    goal: &str,
                    holds: fn(f64) -> bool| {
        let ratio = ours / baseline;
        all_hold &= holds(ratio);
        let verdict = if holds(ratio) { "yes" } else { "NO" };
        println!(
            "| {name} | {database} | {ours:.1} {unit} ({ratio:.2} ×) | {baseline:.1} {unit} | {goal} | {verdict} |"
        );
    };
    let node = Node::start(url);
    let rounds = crowd::gather(url, &node, (TURNS + 1) * ROUNDS_A_TURN).await;
    let mut turns = rounds.chunks(ROUNDS_A_TURN);
    let load = |calls: Vec<Call>, connections, limit| {
        Load {
            port: node.port,
            calls,
            connections,
            limit,
        }
        .run()
    };
    let reads = |board, share| {
        load(
            Vec::from_iter((0..READS).map(|_| crowd::read(board, share))),
            1,
            10 * TURN,
        )
    };

    let mut medians = [Vec::new(), Vec::new()];
    for share in [0.0..0.01, 0.5..0.51, 0.99..1.0].iter() {
        for (board, times) in [LARGE, SMALL].into_iter().zip(&mut medians) {
            times.push(percentile(reads(board, share).await.ms, 50));
        }
    }
    let worst = medians.map(|times| percentile(times, 100));
    show(
        "A read of 1,000,000 rows, at the slowest rank",
        "ms",
        worst,
        "3 × that of 10,000",
        |ratio| ratio <= 3.0,
    );

    let mut rates = [Vec::new(), Vec::new()];
    for calls in turns.by_ref().take(TURNS) {
        let inserts = calls.iter().map(|call| Call {
            path: "/insert".into(),
            expected: "",
            ..call.clone()
        });
        rates[0].push(load(calls.to_vec(), FULL_LOAD, TURN).await.rate);
        rates[1].push(load(inserts.collect(), FULL_LOAD, TURN).await.rate);
    }
    let rates = rates.map(|rates| percentile(rates, 50));
    show(
        "Level 20 replays checked and stored",
        "a second",
        rates,
        "0.3 × a bare insert",
        |ratio| ratio >= 0.3,
    );

    let idle = reads(LARGE, &(0.0..1.0)).await;
    let (writes, anywhere) = (
        load(turns.next().unwrap().to_vec(), FULL_LOAD, 2 * TURN),
        (0..ROUNDS_A_TURN).map(|_| crowd::read(LARGE, &(0.0..1.0))),
    );
    let (_, busy) = tokio::join!(writes, load(anywhere.collect(), 1, TURN));
    show(
        "Reads under that load, 99th percentile",
        "ms",
        [busy, idle].map(|done| percentile(done.ms, 99)),
        "10 × idle",
        |ratio| ratio <= 10.0,
    );

    let rates = syncs::measure(url, node.port, TURNS).await;
    show(
        "Syncs with a career of 430 KB",
        "a second",
        rates.map(|rates| percentile(rates, 50)),
        "0.5 × those with a new one",
        |ratio| ratio >= 0.5,
    );

    let node = Node::start(url);
    let mut sizes = [0.0; 2];
    for (count, size) in [10_000, 90_000].into_iter().zip(sizes.iter_mut().rev()) {
        let calls = Vec::from_iter((0..count).map(|index| match index % 10 {
            0 => rounds[fastrand::usize(..rounds.len())].clone(),
            _ => crowd::read(SMALL, &(0.0..1.0)),
        }));
        let done = Load {
            port: node.port,
            calls,
            connections: FULL_LOAD,
            limit: 200 * TURN,
        }
        .run()
        .await;
        assert_eq!(done.ms.len(), count);
        *size = node.megabytes();
    }
    show(
        "Memory after 100,000 requests",
        "MB",
        sizes,
        "1.1 × after 10,000",
        |ratio| ratio <= 1.1,
    );
    all_hold
}
