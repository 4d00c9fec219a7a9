//! Syncs as the game sends them after a round: one new level's record, and a request for whatever
//! else has changed.

use crate::crowd::Call;
use crate::large_saves::{VETERAN_LEVELS, save};
use crate::load::Load;
use chefdash_career::progress::{Career, LevelRecord};
use chefdash_formats::save::Record as _;
use chefdash_formats::wire::{Cursor, PageWanted, SavePart, SyncRequest};
use futures_util::future::join_all;
use serde_json::value::RawValue;
use sqlx::{AnyConnection, Connection};
use std::ops::Range;
use std::time::{Duration, Instant};

/// The numbers of the simulated players who sync. Each has a connection of their own.
const VETERANS: Range<usize> = 100..132;
const NEWCOMERS: Range<usize> = 200..232;
/// How often each player syncs in a turn.
const SYNCS_A_TURN: i64 = 50;
const PAGE_BYTES: u32 = 64 << 10;

fn sync_call(player: usize, body: String, expected: &'static str) -> Call {
    Call {
        method: "POST",
        path: "/api/v1/me/save".into(),
        player,
        body,
        expected,
    }
}

/// Sends one player's requests in order.
async fn send_in_order(port: u16, mut calls: Vec<Call>) {
    // A load takes its calls from the end.
    calls.reverse();
    let load = Load {
        port,
        calls,
        connections: 1,
        limit: Duration::MAX,
    };
    load.run().await;
}

/// The sync of a device that is at this revision and has just won a new level.
fn after_a_round(player: usize, revision: i64) -> Call {
    let mut progress = Career::default().progress();
    progress.records = vec![LevelRecord {
        pack: format!("new-pack-{revision}"),
        level: 1,
        stars: 3,
        ..LevelRecord::default()
    }];
    let request = SyncRequest {
        revision,
        career: Some(RawValue::from_string(Career::opening(&progress).write()).unwrap()),
        page: Some(PageWanted {
            part: SavePart::Career,
            from: Cursor::past(revision),
            bytes: PAGE_BYTES,
        }),
        ..SyncRequest::default()
    };
    let body = serde_json::to_string(&request).unwrap();
    sync_call(player, body, r#""has_more":false"#)
}

async fn revision_of(connection: &mut AnyConnection, player: usize) -> i64 {
    let query = sqlx::query_scalar("SELECT revision FROM saves WHERE player = $1");
    let revision = query.bind(player.to_string()).fetch_one(connection);
    revision.await.unwrap()
}

/// Has all of the players sync at once, and returns the syncs a second.
async fn take_turn(connection: &mut AnyConnection, port: u16, players: Range<usize>) -> f64 {
    let first_revision = revision_of(connection, players.start).await;
    let revisions = first_revision..first_revision + SYNCS_A_TURN;
    let calls_of = |player| revisions.clone().map(move |at| after_a_round(player, at));
    let calls = Vec::from_iter(players.clone().map(|player| calls_of(player).collect()));

    let started = Instant::now();
    join_all(calls.into_iter().map(|calls| send_in_order(port, calls))).await;
    let seconds = started.elapsed().as_secs_f64();

    let last_revision = revision_of(connection, players.start).await;
    assert_eq!(last_revision, revisions.end, "each sync stores a change");
    players.len() as f64 * SYNCS_A_TURN as f64 / seconds
}

/// Returns each turn's syncs a second, for the veterans and for the newcomers.
pub async fn measure(url: &str, port: u16, turns: usize) -> [Vec<f64>; 2] {
    for (players, levels) in [(VETERANS, VETERAN_LEVELS), (NEWCOMERS, 1)] {
        let first_sync = save(levels, 0);
        for player in players {
            send_in_order(port, vec![sync_call(player, first_sync.clone(), "")]).await;
        }
    }
    let connection = &mut AnyConnection::connect(url).await.unwrap();
    let mut rates = [Vec::new(), Vec::new()];
    for _ in 0..turns {
        rates[0].push(take_turn(connection, port, VETERANS).await);
        rates[1].push(take_turn(connection, port, NEWCOMERS).await);
    }
    rates
}
