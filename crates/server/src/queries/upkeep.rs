//! Deleting expired rows, and testing that the database can be written.

use crate::database::{Connection, RowsChanged, run};

/// A kind of row that expires.
#[derive(Clone, Copy)]
pub enum Expiring {
    Permits,
    PairingCodes,
    WrongGuesses,
    Nodes,
    /// The rooms that no node runs.
    Rooms,
    OperatorSessions,
    OperatorLog,
}

/// Deletes up to `limit` rows whose time was before `cutoff`.
pub async fn delete_expired(
    connection: &mut Connection,
    rows: Expiring,
    cutoff: i64,
    limit: i64,
) -> sqlx::Result<RowsChanged> {
    // A row that can be renewed is tested twice, because on PostgreSQL another transaction can
    // renew it after the inner query has picked it.
    let sql = match rows {
        Expiring::Permits => {
            "DELETE FROM tickets WHERE id IN (SELECT id FROM tickets WHERE issued < $1 ORDER BY issued LIMIT $2)"
        }
        Expiring::PairingCodes => {
            "DELETE FROM pairings WHERE expires <= $1 AND player IN (SELECT player FROM pairings WHERE expires <= $1 LIMIT $2)"
        }
        Expiring::WrongGuesses => {
            "DELETE FROM wrong_guesses WHERE expires <= $1
             AND guesser IN (SELECT guesser FROM wrong_guesses WHERE expires <= $1 LIMIT $2)"
        }
        Expiring::Nodes => {
            "DELETE FROM nodes WHERE lease < $1 AND id IN (SELECT id FROM nodes WHERE lease < $1 LIMIT $2)"
        }
        Expiring::OperatorSessions => {
            "DELETE FROM operator_sessions WHERE id IN (SELECT id FROM operator_sessions WHERE expires <= $1 LIMIT $2)"
        }
        Expiring::OperatorLog => {
            "DELETE FROM operator_log WHERE id IN (SELECT id FROM operator_log WHERE done < $1 LIMIT $2)"
        }
        Expiring::Rooms => {
            "DELETE FROM rooms WHERE touched < $1 AND code IN (
                 SELECT code FROM rooms WHERE touched < $1 AND NOT EXISTS (SELECT 1 FROM nodes WHERE id = owner) LIMIT $2
             )"
        }
    };
    run(connection, sql, &[cutoff.into(), limit.into()]).await
}

queries! {
    pub fn write_probe(filler: &str) -> () =
        "INSERT INTO write_probe VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET filler = excluded.filler";
}
