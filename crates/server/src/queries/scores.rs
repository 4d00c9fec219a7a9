//! The scores of the rounds that players have sent.

use crate::database::{Connection, RowsChanged, run_batch};
use chefdash_formats::wire::Ghost;

#[derive(Clone, Copy)]
pub enum ScoreState {
    Listed,
    /// The round was too fast for a person, so it waits for the operator.
    Held,
    /// The operator has taken the score off its board.
    Hidden,
}

impl ScoreState {
    /// The state as the `scores` table has it.
    pub fn id(self) -> &'static str {
        ["listed", "held", "hidden"][self as usize]
    }
}

read_columns_into!(Ghost { name, replay });

row_structs! {
    /// A score as a board shows it.
    pub struct BoardRow {
        pub score: i64,
        pub player: String,
        pub name: String,
        pub orders: i64,
        pub coins: i64,
        pub last_serve_ms: i64,
        pub is_timed: bool,
    }

    pub struct ScoreOwner {
        pub player: String,
        pub list: String,
    }

    pub struct InsertedScore {
        pub id: i64,
        pub player: String,
    }

    /// What the database already holds that decides whether a new score is accepted.
    pub struct Precedents {
        /// This is `None` if the player has been deleted.
        pub is_banned: Option<bool>,
        /// The hash of the replay that was sent under the permit. It is empty if the permit is
        /// unused, and `None` if there is no such permit.
        pub permit_replay_hash: Option<String>,
        /// The verdict that was given for that replay, as JSON.
        pub permit_verdict: String,
        /// Whether another player has sent a score or a proof with the same timing of taps.
        pub are_taps_copied: bool,
        /// Whether the player has a score that is at least as good, or has sent this very round
        /// before and the operator has hidden it.
        pub is_redundant: bool,
        /// The number of the player's scores on the list with the same state and the same timing.
        pub similar_scores: i64,
    }
}

/// Builds a statement that selects [`BoardRow`]s, best first, for the entries of the list `$1` that
/// the `$condition` picks.
macro_rules! select_entries {
    ($condition:literal) => {
        concat!(
            "SELECT s.id, p.id, p.name, s.orders, s.coins, s.last_serve_ms, s.timed
             FROM (SELECT place, score FROM entries WHERE list = $1 ", $condition, ") e
             JOIN scores s ON s.id = e.score JOIN players p ON p.id = s.player ORDER BY e.place, e.score"
        )
    };
}

queries! {
    pub fn top(list: &str, limit: i64) -> Vec<BoardRow> =
        select_entries!("ORDER BY place, score LIMIT $2");

    /// Lists the entries just above the one with this place and score.
    pub fn above(list: &str, place: i64, score: i64, limit: i64) -> Vec<BoardRow> =
        select_entries!("AND (place, score) < ($2, $3) ORDER BY place DESC, score DESC LIMIT $4");

    /// Lists the entry with this place and score, and those just below it.
    pub fn starting_at(list: &str, place: i64, score: i64, limit: i64) -> Vec<BoardRow> =
        select_entries!("AND (place, score) >= ($2, $3) ORDER BY place, score LIMIT $4");

    /// Lists every visible score of a club's members, timed or not, best first.
    pub fn of_club(list: &str, club: &str) -> Vec<BoardRow> =
        "SELECT s.id, p.id, p.name, s.orders, s.coins, s.last_serve_ms, s.timed FROM members m
         JOIN players p ON p.id = m.player JOIN scores s ON s.player = m.player AND s.list = $1
         WHERE m.club = $2 AND s.state = 'listed' AND p.banned = 0 ORDER BY s.place, s.id";

    /// Finds a listed score. An untimed one is found only for its player and for their clubmates.
    pub fn find_visible(score: i64, viewer: &str) -> Option<Ghost> =
        "SELECT p.name, s.replay FROM scores s JOIN players p ON p.id = s.player
         WHERE s.id = $1 AND s.state = 'listed' AND p.banned = 0 AND (s.timed = 1 OR p.id = $2 OR EXISTS (
             SELECT 1 FROM members a JOIN members b ON a.club = b.club WHERE a.player = $2 AND b.player = p.id
         ))";

    pub fn owner(score: i64) -> Option<ScoreOwner> = "SELECT player, list FROM scores WHERE id = $1";

    pub fn state(score: i64) -> Option<String> = "SELECT state FROM scores WHERE id = $1";

    pub fn set_state(score: i64, state: &str) -> () = "UPDATE scores SET state = $2 WHERE id = $1";

    pub fn players_in_period(list: &str, from: i64, until: i64) -> Vec<String> =
        "SELECT DISTINCT player FROM scores WHERE list = $1 AND sent >= $2 AND sent < $3";

    pub fn hide_in_period(player: &str, list: &str, from: i64, until: i64) -> RowsChanged =
        "UPDATE scores SET state = 'hidden'
         WHERE player = $1 AND list = $2 AND sent >= $3 AND sent < $4 AND state <> 'hidden'";

    pub fn keep_only_best(player: &str, list: &str, is_timed: bool, state: &str, count: i64) -> () =
        "DELETE FROM scores WHERE id IN (
             SELECT id FROM scores WHERE player = $1 AND list = $2 AND timed = $3 AND state = $4
             ORDER BY place, id LIMIT 100 OFFSET $5
         )";

    pub fn delete_if_owned_by(player: &str) -> () = "DELETE FROM scores WHERE player = $1";

    /// Returns the players of up to `limit` of the list's scores. A player may be listed twice.
    pub fn some_players(list: &str, limit: i64) -> Vec<String> =
        "SELECT player FROM scores WHERE list = $1 LIMIT $2";

    pub fn delete_of_player_on_list(player: &str, list: &str) -> () =
        "DELETE FROM scores WHERE player = $1 AND list = $2";

    pub fn delete_of_list(list: &str) -> () = "DELETE FROM scores WHERE list = $1";
}

pub struct NewScore {
    pub player: String,
    /// The id of the permit that the round was played under.
    pub permit: String,
    pub list: String,
    /// The key that the list is sorted by. A lower place is better.
    pub place: i64,
    pub orders: i64,
    pub coins: i64,
    pub last_serve_ms: i64,
    pub is_timed: bool,
    pub state: ScoreState,
    pub sent: i64,
    /// The hash of the taps' timing. It is empty if the round has too few taps to be recognised.
    pub taps_hash: String,
    /// The code of the replay.
    pub replay: String,
}

/// Returns an item for each score, in order.
pub async fn precedents(
    connection: &mut Connection,
    scores: &[&NewScore],
) -> sqlx::Result<Vec<Precedents>> {
    let mut tuples = Vec::new();
    for score in scores {
        let timed = i64::from(score.is_timed);
        tuples.push((
            &score.player,
            &score.permit,
            &score.list,
            score.place,
            timed,
            score.state.id(),
            &score.taps_hash,
        ));
    }
    run_batch(
        connection,
        "player TEXT, ticket TEXT, list TEXT, place BIGINT, timed BIGINT, state TEXT, taps TEXT",
        tuples,
        "SELECT (SELECT banned FROM players WHERE id = b.player), t.replay, COALESCE(t.answer, ''),
             (SELECT COUNT(*) FROM scores s WHERE s.taps = NULLIF(b.taps, '') AND s.player <> b.player)
                 + (SELECT COUNT(*) FROM proofs f JOIN packs k ON k.id = f.pack WHERE f.taps = b.taps AND k.author <> b.player),
             (SELECT COUNT(*) FROM scores s WHERE s.player = b.player AND s.list = b.list
              AND (s.place <= b.place AND s.timed >= b.timed AND s.state IN ('listed', b.state)
                   OR s.state = 'hidden' AND s.place = b.place AND s.taps = b.taps)),
             (SELECT COUNT(*) FROM scores s WHERE s.player = b.player AND s.list = b.list
              AND s.timed = b.timed AND s.state = b.state)
         FROM batch b LEFT JOIN tickets t ON t.id = b.ticket ORDER BY n",
    )
    .await
}

pub async fn insert_all(
    connection: &mut Connection,
    scores: &[&NewScore],
) -> sqlx::Result<Vec<InsertedScore>> {
    let mut tuples = Vec::new();
    for score in scores {
        tuples.push((
            &score.player,
            &score.list,
            score.place,
            score.orders,
            score.coins,
            score.last_serve_ms,
            i64::from(score.is_timed),
            score.state.id(),
            score.sent,
            &score.taps_hash,
            &score.replay,
        ));
    }
    run_batch(
        connection,
        "player TEXT, list TEXT, place BIGINT, orders BIGINT, coins BIGINT, last_serve_ms BIGINT,
         timed BIGINT, state TEXT, sent BIGINT, taps TEXT, replay TEXT",
        tuples,
        "INSERT INTO scores (player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay)
         SELECT player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay FROM batch
         ORDER BY n RETURNING id, player",
    )
    .await
}
