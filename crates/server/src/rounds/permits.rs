//! The server's permission to play a ranked round. The API and the schema call it a `ticket`.

use super::timing::ClockStop;
use crate::batch::Job;
use crate::boards::level::BoardLevel;
use crate::database::{Connection, Database, Transaction};
use crate::http::{Body, Created, Player, Success};
use crate::node::NodeState;
use crate::queries::permits::{PermitKey, PermitRow};
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use axum::extract::Path;
use chefdash_formats::wire::endpoints::{IssuePermit, NoteStretch};
use chefdash_formats::wire::{self, ErrorCode};
use chefdash_rules::units::Ms;

#[derive(Default)]
pub struct Permit {
    pub id: String,
    pub board: String,
    pub level_hash: String,
    pub seed: u32,
    pub grid_seed: Option<u32>,
    pub issued: i64,
    pub stops: Vec<ClockStop>,
}

impl Permit {
    fn from_row(row: PermitRow) -> Result<Self> {
        Ok(Self {
            id: row.id,
            board: row.board,
            level_hash: row.level_hash,
            seed: row.seed as u32,
            grid_seed: row.grid_seed.try_into().ok(),
            issued: row.issued,
            stops: serde_json::from_str(&row.stops)?,
        })
    }

    async fn find_all(
        connection: &mut Connection,
        keys: &[PermitKey],
    ) -> Result<Vec<Option<Self>>> {
        let rows = queries::permits::find_all(connection, keys).await?;
        rows.into_iter()
            .map(|row| row.map(Self::from_row).transpose())
            .collect()
    }

    async fn find(connection: &mut Connection, id: &str, player: &str) -> Result<Option<Self>> {
        let key = PermitKey {
            id: id.into(),
            player: player.into(),
        };
        Ok(Self::find_all(connection, &[key]).await?.pop().flatten())
    }

    /// Stores a new permit. At the limit, it deletes the player's oldest permit on that board.
    pub async fn insert(&self, transaction: &mut Transaction, player: &str) -> Result<()> {
        queries::permits::keep_only_newest(transaction, player, &self.board, limits::PERMITS - 1)
            .await?;
        let row = PermitRow {
            id: self.id.clone(),
            board: self.board.clone(),
            level_hash: self.level_hash.clone(),
            seed: self.seed.into(),
            grid_seed: self.grid_seed.map_or(-1, i64::from),
            issued: self.issued,
            ..PermitRow::default()
        };
        Ok(queries::permits::insert(transaction, player, &row).await?)
    }
}

impl Job for PermitKey {
    type Answer = Option<Permit>;

    async fn run(database: &Database, keys: &[Self]) -> Result<Vec<Self::Answer>> {
        Permit::find_all(&mut *database.read().await?, keys).await
    }
}

/// Makes an id that is always the same for the same `text`, so that a repeat finds the same permit.
pub fn derived_id(text: &str) -> String {
    secrets::hash(text)[..24].into()
}

pub fn unknown_permit() -> Refusal {
    Refusal::new(
        ErrorCode::UnknownPermit,
        "you have no such ticket; send the round to its board without one",
    )
}

pub fn already_tried() -> Refusal {
    Refusal::new(ErrorCode::AlreadyTried, "only a Daily's first try counts")
}

pub fn board_closed() -> Refusal {
    Refusal::new(
        ErrorCode::BoardClosed,
        "that date is over, or yet to come, everywhere on Earth",
    )
}

/// Whether the board is a Daily's, and the player has used their one try.
pub async fn has_used_only_try(
    connection: &mut Connection,
    level: &BoardLevel,
    player: &str,
) -> Result<bool> {
    Ok(level.is_daily()
        && queries::permits::has_tried_daily(connection, player, &level.board).await?)
}

pub async fn issue_permit(
    node: NodeState,
    Player(player): Player,
    Body(wanted): Body<IssuePermit>,
) -> Result<Created<IssuePermit>> {
    let level = BoardLevel::find(&node.database, &wanted.board).await?;
    if !level.open_ids(node.now()).contains(&level.stage.level.id) {
        return Err(board_closed());
    }
    let id = if level.is_daily() {
        derived_id(&format!("{} {}", player.id, level.board))
    } else {
        secrets::id()
    };
    let mut transaction = node.begin_for(&player).await?;
    if has_used_only_try(&mut transaction, &level, &player.id).await? {
        return Err(already_tried());
    }
    let permit = match Permit::find(&mut transaction, &id, &player.id).await? {
        Some(issued_before) => issued_before,
        None => {
            // Where every player gets the same orders, each still gets a grid of their own.
            let (random, shared) = (secrets::random_u32(), level.shared_seed());
            let permit = Permit {
                id,
                board: level.board,
                level_hash: level.level_hash,
                seed: shared.unwrap_or(random),
                grid_seed: shared.map(|_| random),
                issued: node.now(),
                stops: Vec::new(),
            };
            permit.insert(&mut transaction, &player.id).await?;
            permit
        }
    };
    transaction.commit().await?;
    Ok(Success::new(wire::RoundPermit {
        id: permit.id,
        seed: permit.seed,
        grid_seed: permit.grid_seed,
        level: permit.level_hash,
        expires: permit.issued + limits::PERMIT_MS,
    }))
}

pub async fn note_stretch(
    node: NodeState,
    Player(player): Player,
    Path(id): Path<String>,
    Body(stretch): Body<NoteStretch>,
) -> Result<Success<NoteStretch>> {
    let (now, at) = (node.now(), Ms(stretch.at_ms));
    let mut transaction = node.begin_for(&player).await?;
    let permit = Permit::find(&mut transaction, &id, &player.id).await?;
    let mut stops = permit.ok_or_else(unknown_permit)?.stops;
    if stretch.running {
        if let Some(stop) = stops.last_mut().filter(|stop| stop.at == at) {
            stop.until.get_or_insert(now);
        }
    } else if stops.last().is_none_or(|stop| stop.at < at) {
        stops.push(ClockStop {
            at,
            from: now,
            until: None,
        });
        Refusal::if_over(stops.len() as i64, limits::STOPS, "stops")?;
    }
    queries::permits::set_stops(&mut transaction, &id, &serde_json::to_string(&stops)?).await?;
    transaction.commit().await?;
    Ok(Success::new(()))
}
