//! Taking a pack out of the gallery.

use super::listing::{find_listing, unknown_pack};
use crate::boards::ladder;
use crate::boards::level::{list_name, read_stored_pack};
use crate::database::Transaction;
use crate::http::{Player, Success};
use crate::node::NodeState;
use crate::queries;
use crate::refusal::{Refusal, Result};
use axum::extract::Path;
use chefdash_career::progress::Class;
use chefdash_formats::wire::endpoints::WithdrawPack;
use chefdash_formats::wire::{ErrorCode, GALLERY};

pub async fn withdraw_pack(
    node: NodeState,
    Player(player): Player,
    Path(pack): Path<String>,
) -> Result<Success<WithdrawPack>> {
    let mut transaction = node.begin_for(&player).await?;
    let listing = find_listing(&mut transaction, &pack, &player.id).await?;
    if listing.author.id != player.id {
        return Err(Refusal::new(
            ErrorCode::NotOwner,
            "only its author may withdraw a pack",
        ));
    }
    remove(&mut transaction, &listing.id).await?;
    transaction.commit().await?;
    Ok(Success::new(()))
}

/// Deletes a pack, and the boards of its levels.
pub async fn remove(transaction: &mut Transaction, id: &str) -> Result<()> {
    let file = queries::gallery::delete(transaction, id).await?;
    let mut lists = Vec::new();
    for level in read_stored_pack(&file.ok_or_else(unknown_pack)?)?.levels {
        let board = format!("{GALLERY}{id}/{}", level.id);
        lists.extend(Class::ALL.map(|class| list_name(&board, class)));
    }
    ladder::delete_lists(transaction, &lists).await
}
