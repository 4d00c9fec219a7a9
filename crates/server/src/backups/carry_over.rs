//! What a restore takes from the file that it replaces: who may sign in, and what must stay gone.

use crate::boards::ladder;
use crate::database::{Write, for_each, sqlite};
use crate::{Database, Result, clubs, deletion, gallery, players};
use sqlx::{AnyConnection, Connection as _};
use std::collections::HashMap;
use std::path::Path;

/// This keeps each commit well within its deadline. The work need not be one transaction, as it is
/// done on a copy that is thrown away if anything fails.
const ROWS_A_COMMIT: usize = 500;

#[derive(Default)]
pub struct Accounts {
    players: Vec<(String, String, String, String, i64, i64)>,
    devices: Vec<(String, String, String, i64)>,
    club_codes: Vec<(String, String, i64)>,
    hidden_packs: Vec<(String, i64)>,
    deletions: Vec<(String, String)>,
}

impl Accounts {
    pub async fn read(path: &Path) -> sqlx::Result<Self> {
        let mut connection = sqlite::connect(path).await?;
        let accounts = Self::select(&mut connection).await;
        connection.close().await?;
        accounts
    }

    async fn select(file: &mut AnyConnection) -> sqlx::Result<Self> {
        // A file with schema 1 has no record of its deletions.
        let has_deletions = "SELECT COUNT(*) FROM sqlite_schema WHERE name = 'deletions'";
        let deletions = if number!(file, has_deletions)? == 1 {
            rows!(file, _, "SELECT kind, id FROM deletions")?
        } else {
            Vec::new()
        };
        Ok(Self {
            players: rows!(
                file,
                _,
                "SELECT id, name, hidden_name, recovery, banned, joined FROM players"
            )?,
            devices: rows!(file, _, "SELECT id, player, token, added FROM devices")?,
            club_codes: rows!(file, _, "SELECT id, code, code_expires FROM clubs")?,
            hidden_packs: rows!(file, _, "SELECT id, hidden FROM packs")?,
            deletions,
        })
    }

    /// A player who has become part of another since the backup leaves their things to that one.
    async fn hand_over_again(&self, backup: &Database) -> Result<()> {
        let heirs = self.deletions.iter().filter(|(kind, _)| kind == "heir");
        let heirs: HashMap<_, _> = heirs.filter_map(|(_, ids)| ids.split_once(' ')).collect();
        for &old in heirs.keys() {
            // An heir may have become part of yet another player.
            let line = std::iter::successors(Some(old), |player| heirs.get(player).copied());
            let heir = line.take(heirs.len() + 1).last().unwrap_or(old);
            let mut write = backup.write().await?;
            if players::lock(&mut write, heir).await? {
                players::switching::hand_over(&mut write, old, heir).await?;
            }
            write.commit().await?;
        }
        Ok(())
    }

    pub async fn apply(&self, backup: &Database) -> Result<()> {
        // A pairing code in the backup may have been used since.
        run!(backup.writer().await?, "DELETE FROM pairings")?;
        let banned = "SELECT id FROM players WHERE banned = 1";
        let banned_before = rows!(backup.read().await?, (String,), banned)?;
        write_rows(
            backup,
            "id TEXT, name TEXT, hidden_name TEXT, recovery TEXT, banned BIGINT, joined BIGINT",
            &self.players,
            "INSERT INTO players (id, name, hidden_name, recovery, banned, joined)
             SELECT id, name, hidden_name, recovery, banned, joined FROM batch WHERE TRUE
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, hidden_name = excluded.hidden_name,
                 recovery = excluded.recovery, banned = excluded.banned",
        )
        .await?;
        let recorded = "SELECT kind, id FROM deletions";
        let mut deletions = rows!(backup.read().await?, (String, String), recorded)?;
        self.hand_over_again(backup).await?;
        for some in self.deletions.chunks(ROWS_A_COMMIT) {
            let mut write = backup.write().await?;
            for (kind, id) in some {
                delete_again(&mut write, kind, id).await?;
            }
            write.commit().await?;
        }
        // Replaying a deletion can cause another that never happened, such as that of a club whose
        // later members the backup lacks. It must not be carried over to the next restore.
        deletions.extend(self.deletions.iter().cloned());
        run!(backup.writer().await?, "DELETE FROM deletions")?;
        write_rows(
            backup,
            "kind TEXT, id TEXT",
            &deletions,
            "INSERT OR IGNORE INTO deletions SELECT kind, id FROM batch",
        )
        .await?;
        let banned_now = rows!(backup.read().await?, (String,), banned)?;
        for (player,) in banned_before.iter().chain(&banned_now) {
            let mut write = backup.write().await?;
            ladder::refresh_all(&mut write, player).await?;
            write.commit().await?;
        }
        // A device that is new to the backup has revision 0, so it is told to send its whole save.
        write_rows(
            backup,
            "id TEXT, player TEXT, token TEXT, added BIGINT",
            &self.devices,
            "INSERT INTO devices (id, player, token, added) SELECT id, player, token, added FROM batch
             WHERE player IN (SELECT id FROM players) ON CONFLICT DO NOTHING",
        )
        .await?;
        write_rows(
            backup,
            "id TEXT, code TEXT, expires BIGINT",
            &self.club_codes,
            "UPDATE clubs SET code = batch.code, code_expires = batch.expires FROM batch WHERE clubs.id = batch.id",
        )
        .await?;
        write_rows(
            backup,
            "id TEXT, hidden BIGINT",
            &self.hidden_packs,
            "UPDATE packs SET hidden = batch.hidden FROM batch WHERE packs.id = batch.id",
        )
        .await?;
        Ok(())
    }
}

async fn write_rows(
    backup: &Database,
    columns: &'static str,
    rows: &[impl serde::Serialize],
    statement: &'static str,
) -> Result<()> {
    for some in rows.chunks(ROWS_A_COMMIT) {
        for_each::<()>(&mut *backup.writer().await?, columns, some, statement).await?;
    }
    Ok(())
}

async fn delete_again(write: &mut Write, kind: &str, id: &str) -> Result<()> {
    match kind {
        "player" => deletion::delete_player(write, id).await?,
        "device" => _ = run!(*write, "DELETE FROM devices WHERE id = $1", id)?,
        "club" => _ = run!(*write, "DELETE FROM clubs WHERE id = $1", id)?,
        "member" => {
            let (club, player) = id.split_once(' ').unwrap_or_default();
            clubs::remove_member(write, club, player).await?;
        }
        "pack" if number!(*write, "SELECT COUNT(*) FROM packs WHERE id = $1", id)? == 1 => {
            gallery::remove(write, id).await?;
        }
        _ => {}
    }
    Ok(())
}
