//! What touches everything that a player has: downloading it, deleting it, and transferring it.

pub mod switching;

use crate::boards::ladder;
use crate::database::Transaction;
use crate::http::{Account, MemoryShare, Routes, Success};
use crate::node::NodeState;
use crate::refusal::Result;
use crate::{clubs, gallery, queries, saves};
use chefdash_formats::wire::Subject;
use chefdash_formats::wire::endpoints::{DeleteMe, DownloadMyData};

pub fn add_routes(routes: &mut Routes) {
    routes.add(
        download_my_data,
        "download",
        "Returns all of the player's data, as lists of rows.",
    );
    routes.add(delete_me, "delete_me", "Deletes the player and all that is theirs. Each club that they own goes to its earliest member.");
    routes.add(switching::add_device, "add_device", "Adds a device by a pairing code or a recovery code. At the limit, the oldest device is removed.");
}

async fn download_my_data(
    node: NodeState,
    account: Account,
    memory: MemoryShare,
) -> Result<Success<DownloadMyData>> {
    let mut connection = node.database.read().await?;
    let bytes = queries::accounts::export_bytes_without_save(&mut connection, &account.id).await?
        + saves::whole_save_bytes(&mut connection, &account.id).await?;
    drop(connection);
    memory.reserve(bytes as usize).await?;

    let mut connection = node.database.read().await?;
    let mut parts = queries::accounts::export(&mut connection, &account.id).await?;
    if let Some(save) = parts["save"].get_mut(0) {
        save["career"] = saves::whole_career(&mut connection, &account.id)
            .await?
            .into();
    }
    drop(connection);
    Ok(Success::new(serde_json::to_string(&parts)?))
}

async fn delete_me(node: NodeState, account: Account) -> Result<Success<DeleteMe>> {
    let mut transaction = node.begin_for(&account).await?;
    delete_player(&mut transaction, &account.id).await?;
    transaction.commit().await?;
    Ok(Success::new(()))
}

/// Deletes a player, who must be locked, and all that is theirs.
pub async fn delete_player(transaction: &mut Transaction, player: &str) -> Result<()> {
    queries::scores::delete_if_owned_by(transaction, player).await?;
    ladder::refresh_all(transaction, player).await?;
    let mut club_ids = queries::clubs::ids_of_player(transaction, player).await?;
    // Clubs are locked in sorted order, so that two deletions cannot deadlock.
    club_ids.sort();
    for club in club_ids {
        clubs::remove_member(transaction, &club, player).await?;
    }
    queries::gallery::subtract_likes_by(transaction, player).await?;
    for pack in queries::gallery::ids_of_author(transaction, player).await? {
        gallery::remove(transaction, &pack).await?;
    }
    // Reports of the player's name go too, because their reasons often quote the name.
    queries::reports::delete_about(transaction, Subject::Name.id(), player).await?;
    Ok(queries::players::delete(transaction, player).await?)
}
