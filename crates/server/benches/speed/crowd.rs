//! A million simulated players, written straight into the database, and their requests. A player's
//! number is their id, their token and their rank.

use crate::load::Load;
use crate::node::{NOW, Node};
use chefdash_formats::ReplayFile;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Input, Options, Round};
use chefdash_rules::units::Ms;
use sha2::{Digest, Sha256};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use std::ops::Range;
use std::time::Duration;

/// A level of the campaign, and the rows on its board.
pub type Board = (u32, usize);
pub const LARGE: Board = (19, 1_000_000);
pub const SMALL: Board = (20, 10_000);
/// Among the players who are not on the small board, one in this many has a device.
const SPARSE: usize = 20;

#[derive(Clone)]
pub struct Call {
    pub method: &'static str,
    pub path: String,
    pub player: usize,
    pub body: String,
    /// A text that the answer has to contain.
    pub expected: &'static str,
}

/// A request for the top 50, and for the rows around a player who is this share of the way down.
pub fn read((level, rows): Board, share: &Range<f64>) -> Call {
    let rank =
        fastrand::usize((share.start * rows as f64) as usize..(share.end * rows as f64) as usize);
    let player = if rank < SMALL.1 {
        rank + 1
    } else {
        rank - rank % SPARSE
    };
    Call {
        method: "GET",
        path: format!("/api/v1/boards/campaign/{level}"),
        player,
        body: String::new(),
        expected: r#""around":[{"#,
    }
}

async fn run(connection: &mut AnyConnection, sql: String) {
    sqlx::raw_sql(AssertSqlSafe(sql))
        .execute(connection)
        .await
        .unwrap();
}

async fn insert(connection: &mut AnyConnection, into: &str, rows: Vec<String>) {
    for some in rows.chunks(5000) {
        run(
            connection,
            format!("INSERT INTO {into} VALUES {}", some.join(",")),
        )
        .await;
    }
}

/// Fills the boards. Returns requests that each send a whole round of level 20 from a player who is
/// new to that board.
pub async fn gather(url: &str, node: &Node, rounds: usize) -> Vec<Call> {
    fastrand::seed(1);
    sqlx::any::install_default_drivers();
    let connection = &mut AnyConnection::connect(url).await.unwrap();
    let up_to = |count| {
        format!("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})")
    };
    let players = "INSERT INTO players (id, name, recovery, joined) SELECT '' || i, 'Jolly Mango ' || i, '' || i, 0 FROM n";
    run(
        connection,
        format!(
            "CREATE TABLE bare (body TEXT); {} {players}",
            up_to(LARGE.1)
        ),
    )
    .await;
    for (level, rows) in [LARGE, SMALL] {
        let list = format!("'campaign/{level} plain'");
        // Bands are cut in half when full, so they are three quarters full on average.
        let band = chefdash_server::limits::band_size(rows as i64) * 3 / 4;
        let sql = format!(
            "{} INSERT INTO scores (player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay)
                 SELECT '' || i, {list}, i, 9, 900, 50000, 1, 'listed', 0, '', '{}' FROM n;
             INSERT INTO entries SELECT list, player, place, id, orders FROM scores WHERE list = {list};
             INSERT INTO bands SELECT list, CASE WHEN MIN(place) = 1 THEN -1 ELSE MIN(place) END, 0, COUNT(*)
                 FROM entries WHERE list = {list} GROUP BY list, place / {band}",
            up_to(rows),
            "x".repeat(200),
        );
        run(connection, sql).await;
    }
    let with_device =
        Vec::from_iter((1..=LARGE.1).filter(|player| *player <= SMALL.1 || player % SPARSE == 0));
    let device = |player: &usize| {
        format!(
            "('{player}', '{player}', '{}', 0)",
            hex::encode(Sha256::digest(player.to_string()))
        )
    };
    insert(
        connection,
        "devices (id, player, token, added)",
        with_device.iter().map(device).collect(),
    )
    .await;

    let first = Call {
        method: "POST",
        path: "/api/v1/tickets".into(),
        player: 1,
        body: r#"{"board":"campaign/20"}"#.into(),
        expected: "",
    };
    Load {
        port: node.port,
        calls: vec![first],
        connections: 1,
        limit: Duration::MAX,
    }
    .run()
    .await;
    let level: String = sqlx::query_scalar("SELECT level FROM tickets")
        .fetch_one(&mut *connection)
        .await
        .unwrap();
    let (permits, calls) = with_device[SMALL.1..][..rounds]
        .iter()
        .map(|&player| {
            let round = play(player as u32);
            let permit = format!(
                "('{player}', '{player}', 'campaign/20', '{level}', {player}, -1, {})",
                NOW - i64::from(round.now().0)
            );
            let path = format!("/api/v1/tickets/{player}/replay");
            (
                permit,
                Call {
                    method: "PUT",
                    path,
                    player,
                    body: round.replay().to_json(),
                    expected: r#""timed":true"#,
                },
            )
        })
        .unzip();
    insert(
        connection,
        "tickets (id, player, board, level, seed, grid_seed, issued)",
        permits,
    )
    .await;
    run(
        connection,
        if url.starts_with("sqlite") {
            "PRAGMA wal_checkpoint(TRUNCATE)"
        } else {
            "VACUUM ANALYZE"
        }
        .into(),
    )
    .await;
    calls
}

fn play(seed: u32) -> Round {
    let (mut round, pace) = (
        Round::new(campaign::stage(20), Options::seeded(seed)),
        fastrand::u32(300..800),
    );
    while !round.is_over() {
        match round.next_layer() {
            Some(layer) => round.input(
                round.now() + Ms(pace + fastrand::u32(..200)),
                Input::Tap(layer),
            ),
            None => round.advance(round.next_event().unwrap()),
        };
    }
    round
}
