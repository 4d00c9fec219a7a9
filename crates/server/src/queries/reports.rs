//! Players' reports, and the lists that the operator reviews.
//!
//! A report is open until one of the operator's actions closes it. A banned player's scores, name
//! and packs are shown to nobody, so they are in neither list.

use crate::database::RowsChanged;
use serde::Serialize;

row_structs! {
    pub struct CaseRow {
        pub kind: String,
        pub id: String,
        pub player: String,
        pub name: String,
        /// The list of a score, or the name of a pack.
        pub what: String,
        pub replay: String,
        pub reports: i64,
        pub sent: i64,
    }

    #[derive(Debug, Serialize)]
    pub struct Reason {
        /// What the reporters wrote, which may be nothing.
        pub text: String,
        /// How many reporters wrote that, and when the latest of them did.
        pub reports: i64,
        pub sent: i64,
    }
}

queries! {
    pub fn count_by(player: &str) -> i64 =
        "SELECT COUNT(*) FROM reports WHERE player = $1 AND closed_by IS NULL";

    /// Changes nothing if the player has an open report of this subject already.
    pub fn insert(player: &str, kind: &str, subject: &str, reason: &str, now: i64) -> () =
        "INSERT INTO reports (player, kind, subject, reason, sent) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (player, kind, subject) DO UPDATE SET reason = $4, sent = $5, closed_by = NULL
        WHERE reports.closed_by IS NOT NULL";

    pub fn delete_about(kind: &str, subject: &str) -> () =
        "DELETE FROM reports WHERE kind = $1 AND subject = $2";

    pub fn close(kind: &str, subject: &str, log_entry: i64) -> RowsChanged =
        "UPDATE reports SET closed_by = $3 WHERE kind = $1 AND subject = $2 AND closed_by IS NULL";

    pub fn reopen(log_entry: i64) -> () = "UPDATE reports SET closed_by = NULL WHERE closed_by = $1";

    /// Lists the different reasons in a subject's open reports, the most often given first.
    pub fn reasons(kind: &str, subject: &str, limit: i64) -> Vec<Reason> =
        "SELECT reason, COUNT(*), MAX(sent) FROM reports
        WHERE kind = $1 AND subject = $2 AND closed_by IS NULL
        GROUP BY reason ORDER BY 2 DESC, 3, 1 LIMIT $3";

    /// Lists the reported things that still exist, oldest first.
    pub fn reported_cases(limit: i64) -> Vec<CaseRow> =
        "SELECT r.kind, r.subject, p.id, p.name, COALESCE(s.list, k.name, ''), COALESCE(s.replay, ''),
            r.reports, r.sent
        FROM (SELECT kind, subject, COUNT(*) AS reports, MIN(sent) AS sent FROM reports
            WHERE closed_by IS NULL GROUP BY kind, subject) r
        LEFT JOIN scores s ON s.id = CAST(CASE WHEN r.kind = 'score' THEN r.subject END AS BIGINT)
        LEFT JOIN packs k ON r.kind = 'pack' AND k.id = r.subject
        JOIN players p ON p.id = COALESCE(s.player, k.author, r.subject)
        WHERE p.banned = 0 ORDER BY r.sent, r.kind LIMIT $1";

    /// Lists the held scores, oldest first.
    pub fn held_cases(limit: i64) -> Vec<CaseRow> =
        "SELECT 'score', CAST(s.id AS TEXT), p.id, p.name, s.list, s.replay, CAST(0 AS BIGINT), s.sent
        FROM scores s JOIN players p ON p.id = s.player
        WHERE s.state = 'held' AND p.banned = 0 ORDER BY s.id LIMIT $1";
}
