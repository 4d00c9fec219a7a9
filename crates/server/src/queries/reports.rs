//! Players' reports, and the lists that the operator reviews.

use crate::database::RowsChanged;
use serde::Serialize;

row_structs! {
    /// Something for the operator to review: a reported score, name or pack, or a held score.
    #[derive(Debug, Serialize)]
    pub struct Case {
        pub kind: String,
        pub id: String,
        /// The id of the player whose score, name or pack it is.
        pub player: String,
        pub name: String,
        /// The list of a score, or the name of a pack.
        pub what: String,
        /// The code of a score's replay.
        #[serde(skip_serializing_if = "String::is_empty")]
        pub replay: String,
        pub reports: i64,
        /// One of the reasons that the reporters gave.
        pub reason: String,
    }
}

queries! {
    pub fn count_by(player: &str) -> i64 = "SELECT COUNT(*) FROM reports WHERE player = $1";

    /// Changes nothing if the player has reported this subject already.
    pub fn insert(player: &str, kind: &str, subject: &str, reason: &str, now: i64) -> () =
        "INSERT INTO reports VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";

    pub fn delete_about(kind: &str, subject: &str) -> RowsChanged =
        "DELETE FROM reports WHERE kind = $1 AND subject = $2";

    /// Lists the reported things that still exist, oldest first.
    pub fn reported_cases(limit: i64) -> Vec<Case> =
        "SELECT r.kind, r.subject, p.id, p.name, COALESCE(s.list, k.name, ''), COALESCE(s.replay, ''), r.reports, r.reason
         FROM (SELECT kind, subject, COUNT(*) AS reports, MAX(reason) AS reason, MIN(sent) AS sent FROM reports GROUP BY kind, subject) r
         LEFT JOIN scores s ON s.id = CAST(CASE WHEN r.kind = 'score' THEN r.subject END AS BIGINT)
         LEFT JOIN packs k ON r.kind = 'pack' AND k.id = r.subject
         JOIN players p ON p.id = COALESCE(s.player, k.author, r.subject) ORDER BY r.sent, r.kind LIMIT $1";

    /// Lists the held scores, oldest first.
    pub fn held_cases(limit: i64) -> Vec<Case> =
        "SELECT 'score', CAST(s.id AS TEXT), p.id, p.name, s.list, s.replay, CAST(0 AS BIGINT), 'no hand keeps its pace'
         FROM scores s JOIN players p ON p.id = s.player WHERE s.state = 'held' ORDER BY s.id LIMIT $1";
}
