//! What an operator does, straight in the database. Servers may be running on it.

use crate::boards::ladder;
use crate::boards::venue::{self, Venue};
use crate::database::Write;
use crate::players::{self, names, secrets};
use crate::{Database, Refusal, Result};
use chefdash_career::progress::Class;
use chefdash_formats::wire::Subject;
use serde::Serialize;
use std::ops::Range;

/// The most that a list shows: the oldest.
pub const LISTED: i64 = 200;

#[derive(Debug, Serialize)]
pub struct Case {
    pub kind: String,
    pub id: String,
    /// Whose it is.
    pub player: String,
    pub name: String,
    /// A score's list, or a pack's name.
    pub what: String,
    /// A score's, as a code.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub replay: String,
    pub reports: i64,
    /// One of those given.
    pub reason: String,
}

type Row = (String, String, String, String, String, String, i64, String);

fn case((kind, id, player, name, what, replay, reports, reason): Row) -> Case {
    Case {
        kind,
        id,
        player,
        name,
        what,
        replay,
        reports,
        reason,
    }
}

fn unknown(kind: &str, id: &str) -> Refusal {
    Refusal::unknown("unknown", format!("there is no {kind} {id}"))
}

impl Database {
    /// What has been reported and still exists.
    pub async fn reports(&self) -> Result<Vec<Case>> {
        let rows = rows!(
            self.read().await?,
            Row,
            "SELECT r.kind, r.subject, p.id, p.name, COALESCE(s.list, k.name, ''), COALESCE(s.replay, ''), r.reports, r.reason
             FROM (SELECT kind, subject, COUNT(*) AS reports, MAX(reason) AS reason, MIN(sent) AS sent FROM reports GROUP BY kind, subject) r
             LEFT JOIN scores s ON s.id = CAST(CASE WHEN r.kind = 'score' THEN r.subject END AS BIGINT)
             LEFT JOIN packs k ON r.kind = 'pack' AND k.id = r.subject
             JOIN players p ON p.id = COALESCE(s.player, k.author, r.subject) ORDER BY r.sent, r.kind LIMIT $1",
            LISTED,
        )?;
        Ok(rows.into_iter().map(case).collect())
    }

    pub async fn held(&self) -> Result<Vec<Case>> {
        let rows = rows!(
            self.read().await?,
            Row,
            "SELECT 'score', CAST(s.id AS TEXT), p.id, p.name, s.list, s.replay, CAST(0 AS BIGINT), 'no hand keeps its pace'
             FROM scores s JOIN players p ON p.id = s.player WHERE s.state = 'held' ORDER BY s.id LIMIT $1",
            LISTED,
        )?;
        Ok(rows.into_iter().map(case).collect())
    }

    async fn write_for(&self, player: &str) -> Result<Write> {
        let mut write = self.write().await?;
        players::lock(&mut write, player)
            .await?
            .then_some(write)
            .ok_or_else(|| unknown("player", player))
    }

    /// Hides something, or shows it, which also lists a held score. Either closes its reports.
    pub async fn set_hidden(&self, kind: Subject, id: &str, hidden: bool) -> Result<()> {
        let (mut write, subject) = match kind {
            Subject::Score => {
                let score: i64 = id.parse().unwrap_or(-1);
                let found = row!(
                    self.read().await?,
                    (String, String),
                    "SELECT player, list FROM scores WHERE id = $1",
                    score
                )?;
                let (player, list) = found.ok_or_else(|| unknown("score", id))?;
                let mut write = self.write_for(&player).await?;
                run!(
                    write,
                    "UPDATE scores SET state = $2 WHERE id = $1",
                    score,
                    if hidden { "hidden" } else { "listed" }
                )?;
                ladder::refresh(&mut write, &list, &player).await?;
                (write, score.to_string())
            }
            Subject::Name => {
                let mut write = self.write_for(id).await?;
                match hidden {
                    true => run!(
                        write,
                        "UPDATE players SET hidden_name = name, name = $2 WHERE id = $1",
                        id,
                        names::generated("en")
                    )?,
                    false => run!(
                        write,
                        "UPDATE players SET name = hidden_name, hidden_name = '' WHERE id = $1 AND hidden_name <> ''",
                        id
                    )?,
                };
                (write, id.into())
            }
            Subject::Pack => {
                let mut write = self.write().await?;
                let found = row!(
                    write,
                    (String,),
                    "UPDATE packs SET hidden = $2 WHERE id = $1 OR short = $1 RETURNING id",
                    id,
                    i64::from(hidden)
                )?;
                (write, found.ok_or_else(|| unknown("pack", id))?.0)
            }
        };
        run!(
            write,
            "DELETE FROM reports WHERE kind = $1 AND subject = $2",
            kind.id(),
            subject
        )?;
        Ok(write.commit().await?)
    }

    /// Closes a thing's reports, and leaves it as it is.
    pub async fn dismiss(&self, kind: Subject, id: &str) -> Result<()> {
        let delete = "DELETE FROM reports WHERE kind = $1 AND subject = $2";
        match run!(self.writer().await?, delete, kind.id(), id)? {
            0 => Err(unknown(&format!("report of {}", kind.id()), id)),
            _ => Ok(()),
        }
    }

    /// A banned player is on no board, and their packs are not shown. Nothing is deleted.
    pub async fn set_banned(&self, player: &str, banned: bool) -> Result<()> {
        let mut write = self.write_for(player).await?;
        run!(
            write,
            "UPDATE players SET banned = $2 WHERE id = $1",
            player,
            i64::from(banned)
        )?;
        ladder::refresh_all(&mut write, player).await?;
        Ok(write.commit().await?)
    }

    /// Even to a name that the filter refuses.
    pub async fn rename(&self, player: &str, name: &str) -> Result<()> {
        let mut write = self.write_for(player).await?;
        run!(
            write,
            "UPDATE players SET name = $2 WHERE id = $1",
            player,
            names::tidy(name)?
        )?;
        Ok(write.commit().await?)
    }

    /// Gives the player a new recovery code, in place of the last.
    pub async fn recover(&self, player: &str) -> Result<String> {
        let (code, mut write) = (secrets::recovery_code(), self.write_for(player).await?);
        run!(
            write,
            "UPDATE players SET recovery = $2 WHERE id = $1",
            player,
            secrets::hash(&code)
        )?;
        write.commit().await?;
        Ok(code)
    }

    /// Hides the scores that a board was sent in a period of Unix milliseconds, and gives how many.
    pub async fn void(&self, board: &str, period: Range<i64>) -> Result<u64> {
        let (board, mut count) = (Venue::find(self, board).await?.board, 0);
        for list in Class::ALL.map(|class| venue::list(&board, class)) {
            let players = rows!(
                self.read().await?,
                (String,),
                "SELECT DISTINCT player FROM scores WHERE list = $1 AND sent >= $2 AND sent < $3",
                &list,
                period.start,
                period.end
            )?;
            // One at a time, so that play goes on meanwhile.
            for (player,) in players {
                let mut write = self.write().await?;
                players::lock(&mut write, &player).await?;
                count += run!(
                    write,
                    "UPDATE scores SET state = 'hidden' WHERE player = $1 AND list = $2 AND sent >= $3 AND sent < $4 AND state <> 'hidden'",
                    &player,
                    &list,
                    period.start,
                    period.end,
                )?;
                ladder::refresh(&mut write, &list, &player).await?;
                write.commit().await?;
            }
        }
        Ok(count)
    }
}
