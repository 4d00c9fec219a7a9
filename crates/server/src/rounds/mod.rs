//! Ranked rounds. A player gets a permit, which fixes the seeds and starts the server's clock, and
//! then sends the replay. A round can also be sent without a permit, and is then untimed.

mod permits;
mod played;
mod submission;
mod timing;

pub use played::PlayedRound;

use crate::batch::Batcher;
use crate::boards::level::BoardLevel;
use crate::database::Database;
use crate::http::{FileBody, Player, Routes, Success};
use crate::limits::blocking;
use crate::node::{Node, NodeState};
use crate::queries::permits::PermitKey;
use crate::refusal::{Refusal, Result};
use axum::Extension;
use axum::extract::Path;
use chefdash_formats::wire::endpoints::{SendRound, SendRoundWithoutPermit};
use chefdash_formats::wire::{ErrorCode, Verdict};
use chefdash_rules::modes::Mode;
use permits::Permit;
use std::sync::Arc;
use submission::Submission;

/// A replay of up to this size is played at once, as that takes no longer than handing it to a thread.
const SMALL_REPLAY_BYTES: usize = 4 << 10;

pub fn add_routes(routes: &mut Routes) {
    routes.add(permits::issue_permit, "issue", "Issues a ticket, which fixes a round's seeds and starts its clock. Asking again for a Daily returns the same ticket.");
    routes.add(permits::note_stretch, "note_stretch", "Says that the round's clock has stopped for a perk or the shop, or is running again. Repeating it changes nothing.");
    routes.add(send_round, "send_replay", "Sends a ticket's round, as a replay's file or code. Sending the same round again gets the same answer.");
    routes.add(
        send_round_without_permit,
        "send_without_ticket",
        "Sends a round that had no ticket. It is untimed, so only clubs list it.",
    );
}

/// The database work of rounds, which is done for many requests at once.
pub struct Batchers {
    permit_lookups: Batcher<PermitKey>,
    submissions: Batcher<Submission>,
}

impl Batchers {
    pub fn new(database: &Arc<Database>) -> Arc<Self> {
        Arc::new(Self {
            permit_lookups: Batcher::new(database),
            submissions: Batcher::new(database),
        })
    }
}

fn other_seed() -> Refusal {
    Refusal::new(
        ErrorCode::OtherSeed,
        "the replay's seeds are not those of its ticket or its board",
    )
}

async fn play(level: &BoardLevel, body: FileBody) -> Result<PlayedRound> {
    let (stage, file) = (level.stage.clone(), body.read().await?);
    if file.len() <= SMALL_REPLAY_BYTES {
        return PlayedRound::on(stage, &file);
    }
    blocking::REPLAYS
        .run(move || PlayedRound::on(stage, &file))
        .await
}

async fn send_round(
    node: NodeState,
    batchers: Extension<Arc<Batchers>>,
    Player(player): Player,
    Path(id): Path<String>,
    body: FileBody,
) -> Result<Success<SendRound>> {
    let key = PermitKey {
        id,
        player: player.id.clone(),
    };
    let permit = batchers.permit_lookups.submit(key).await?;
    let permit = permit.ok_or_else(permits::unknown_permit)?;
    let level = BoardLevel::find(&node.database, &permit.board).await?;
    if level.level_hash != permit.level_hash {
        let message = "the level has changed since this ticket was issued";
        return Err(Refusal::new(ErrorCode::LevelChanged, message));
    }
    let played = play(&level, body).await?;
    let options = played.round.options();
    if (options.seed, options.grid_seed) != (permit.seed, permit.grid_seed) {
        return Err(other_seed());
    }
    submit(&node, &batchers, player.id, level, played, Some(permit))
        .await
        .map(Success::new)
}

async fn send_round_without_permit(
    node: NodeState,
    batchers: Extension<Arc<Batchers>>,
    Player(player): Player,
    Path((pack, level)): Path<(String, String)>,
    body: FileBody,
) -> Result<Success<SendRoundWithoutPermit>> {
    let level = BoardLevel::find(&node.database, &format!("{pack}/{level}")).await?;
    let played = play(&level, body).await?;
    let now = node.now();
    if level.stage.level.id > *level.open_ids(now).end() {
        return Err(permits::board_closed());
    }
    let seed = played.round.options().seed;
    if level.shared_seed().is_some_and(|shared| shared != seed) {
        return Err(other_seed());
    }
    submit(&node, &batchers, player.id, level, played, None)
        .await
        .map(Success::new)
}

/// Stores a round, and counts it for the operator's charts unless it has been sent before.
async fn submit(
    node: &Node,
    batchers: &Batchers,
    player: String,
    level: BoardLevel,
    played: PlayedRound,
    permit: Option<Permit>,
) -> Result<Verdict> {
    let (now, mode, board) = (node.now(), level.stage.mode(), level.board.clone());
    let submission = Submission::new(player.clone(), level, played, permit, now);
    let result = batchers.submissions.submit(submission).await??;
    if result.is_new {
        node.activity.note_round(now);
        if matches!(mode, Mode::Campaign | Mode::Tour) {
            node.activity.note_level(now, player, board);
        }
    }
    Ok(result.verdict)
}
