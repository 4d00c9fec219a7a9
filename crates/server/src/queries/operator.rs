//! The operator's sessions and log, and the lists in which the operator looks for a name.

use crate::database::{Connection, RowsChanged, run};
use serde::Serialize;

row_structs! {
    #[derive(Debug, Serialize)]
    pub struct OperatorSession {
        pub id: String,
        /// Whether this is still a sign-in link that nobody has used.
        pub is_link: bool,
        pub started: i64,
        pub expires: i64,
    }

    #[derive(Debug, Serialize)]
    pub struct LogEntry {
        pub id: i64,
        pub done: i64,
        /// The id of the session that did it, or an empty string for the command line.
        pub session: String,
        pub action: String,
        pub kind: String,
        pub subject: String,
        /// A sentence that says what was done.
        pub description: String,
        pub is_undone: bool,
        pub can_undo: bool,
    }

    pub struct UndoRow {
        pub kind: String,
        pub subject: String,
        pub player: Option<String>,
        pub description: String,
        pub undo: String,
    }

    /// A player, a club or a pack.
    pub struct NamedRow {
        pub id: String,
        /// A pack has its name in each language here, as a JSON object.
        pub name: String,
        /// The names that the operator has taken from a player, one on each line.
        pub hidden_names: String,
        /// The name of a club's owner or a pack's author.
        pub owner: String,
        /// When a player joined or a pack was published. It is 0 for a club.
        pub since: i64,
        /// Whether a player is banned, or a pack is hidden.
        pub is_blocked: bool,
    }

    pub struct PackContents {
        pub author: String,
        pub name: String,
        pub is_hidden: bool,
        pub file: String,
        pub proofs: String,
    }
}

queries! {
    pub fn insert_link(id: &str, secret_hash: &str, now: i64, expires: i64) -> () =
        "INSERT INTO operator_sessions VALUES ($1, $2, 1, $3, $4)";

    /// Turns an unused link into a session with a new secret. Changes no row if there is no such link.
    pub fn use_link(link_hash: &str, session_hash: &str, now: i64, expires: i64) -> RowsChanged =
        "UPDATE operator_sessions SET secret = $2, is_link = 0, started = $3, expires = $4
        WHERE secret = $1 AND is_link = 1 AND expires > $3";

    pub fn find_session(secret_hash: &str, now: i64) -> Option<String> =
        "SELECT id FROM operator_sessions WHERE secret = $1 AND is_link = 0 AND expires > $2";

    pub fn sessions(now: i64) -> Vec<OperatorSession> =
        "SELECT id, is_link, started, expires FROM operator_sessions WHERE expires > $1
        ORDER BY started, id";

    pub fn delete_session(id: &str) -> () = "DELETE FROM operator_sessions WHERE id = $1";

    pub fn delete_all_sessions() -> () = "DELETE FROM operator_sessions";

    pub fn server_address() -> Option<String> = "SELECT url FROM server_address";

    pub fn set_server_address(url: &str) -> () =
        "INSERT INTO server_address VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET url = $1";

    /// Lists the entries whose ids are at most `latest`, newest first. An action cannot be undone
    /// while a later one on the same thing still stands.
    pub fn log(latest: i64, limit: i64) -> Vec<LogEntry> =
        "SELECT id, done, session, action, kind, subject, description, is_undone,
            CAST(CASE WHEN undo <> '' AND is_undone = 0 AND NOT EXISTS (
                SELECT 1 FROM operator_log later WHERE later.kind = l.kind AND later.subject = l.subject
                AND later.id > l.id AND later.undo <> '' AND later.is_undone = 0
            ) THEN 1 ELSE 0 END AS BIGINT)
        FROM operator_log l WHERE id <= $1 ORDER BY id DESC LIMIT $2";

    pub fn find_undo(entry: i64) -> Option<UndoRow> =
        "SELECT kind, subject, player, description, undo FROM operator_log WHERE id = $1";

    pub fn mark_undone(entry: i64) -> () = "UPDATE operator_log SET is_undone = 1 WHERE id = $1";

    /// Finds a pack by its whole id, even if it is hidden.
    pub fn pack_contents(pack: &str) -> Option<PackContents> =
        "SELECT author, name, hidden, file, proofs FROM packs WHERE id = $1";

    /// Each of these three lists the next `limit` rows after an id.
    pub fn players_after(id: &str, limit: i64) -> Vec<NamedRow> =
        "SELECT id, name, hidden_name, '', joined, banned FROM players WHERE id > $1 ORDER BY id LIMIT $2";

    pub fn clubs_after(id: &str, limit: i64) -> Vec<NamedRow> =
        "SELECT c.id, c.name, '', p.name, CAST(0 AS BIGINT), CAST(0 AS BIGINT)
        FROM clubs c JOIN players p ON p.id = c.owner WHERE c.id > $1 ORDER BY c.id LIMIT $2";

    pub fn packs_after(id: &str, limit: i64) -> Vec<NamedRow> =
        "SELECT k.id, k.name, '', p.name, k.published, k.hidden
        FROM packs k JOIN players p ON p.id = k.author WHERE k.id > $1 ORDER BY k.id LIMIT $2";
}

pub struct NewLogRow<'a> {
    pub done: i64,
    pub session: &'a str,
    pub action: &'a str,
    pub kind: &'a str,
    pub subject: &'a str,
    /// This is an empty string if the entry is about no player.
    pub player: &'a str,
    pub description: &'a str,
    pub undo: &'a str,
}

/// Returns the new entry's id.
pub async fn insert_log_entry(
    connection: &mut Connection,
    row: NewLogRow<'_>,
) -> sqlx::Result<i64> {
    let parameters = [
        row.done.into(),
        row.session.into(),
        row.action.into(),
        row.kind.into(),
        row.subject.into(),
        row.player.into(),
        row.description.into(),
        row.undo.into(),
    ];
    run(
        connection,
        "INSERT INTO operator_log (done, session, action, kind, subject, player, description, undo)
        VALUES ($1, $2, $3, $4, $5, NULLIF($6, ''), $7, $8) RETURNING id",
        &parameters,
    )
    .await
}
