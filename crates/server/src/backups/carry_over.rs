//! What a restore keeps from the file that it replaces: who may sign in, and what must stay deleted.

use crate::boards::ladder;
use crate::database::{Database, Transaction, sqlite};
use crate::queries::backups::{CarriedRows, Deletion};
use crate::refusal::Result;
use crate::{accounts, clubs, gallery, queries};
use sqlx::Connection as _;
use std::collections::HashMap;
use std::path::Path;

/// This keeps each commit well within its deadline. The work need not be one transaction, because
/// it is done on a copy that is thrown away if anything fails.
const ROWS_PER_COMMIT: usize = 500;

pub async fn read(path: &Path) -> sqlx::Result<CarriedRows> {
    let mut connection = sqlite::connect(path).await?;
    let rows = queries::backups::read_carried_rows(&mut connection).await;
    connection.close().await?;
    rows
}

pub async fn apply(carried: &CarriedRows, backup: &Database) -> Result<()> {
    // A pairing code in the backup may have been used since.
    queries::devices::delete_all_pairings(&mut *backup.writer().await?).await?;
    let banned_before = queries::players::list_banned(&mut *backup.read().await?).await?;
    for rows in carried.players.chunks(ROWS_PER_COMMIT) {
        queries::backups::upsert_players(&mut *backup.writer().await?, rows).await?;
    }
    repeat_deletions(&carried.deletions, backup).await?;
    let banned_after = queries::players::list_banned(&mut *backup.read().await?).await?;
    for player in banned_before.iter().chain(&banned_after) {
        let mut transaction = backup.begin().await?;
        ladder::refresh_all(&mut transaction, player).await?;
        transaction.commit().await?;
    }
    // A device that is new to the backup has revision 0, so it is told to send its whole save.
    for rows in carried.devices.chunks(ROWS_PER_COMMIT) {
        queries::backups::insert_devices(&mut *backup.writer().await?, rows).await?;
    }
    for rows in carried.club_codes.chunks(ROWS_PER_COMMIT) {
        queries::backups::set_club_codes(&mut *backup.writer().await?, rows).await?;
    }
    for rows in carried.pack_visibilities.chunks(ROWS_PER_COMMIT) {
        queries::backups::set_pack_visibilities(&mut *backup.writer().await?, rows).await?;
    }
    // Authors may have other names than in the backup.
    queries::backups::mark_packs_unfolded(&mut *backup.writer().await?).await?;
    Ok(())
}

async fn repeat_deletions(deletions: &[Deletion], backup: &Database) -> Result<()> {
    let mut real_deletions = queries::backups::list_deletions(&mut *backup.read().await?).await?;
    real_deletions.extend_from_slice(deletions);
    repeat_transfers(deletions, backup).await?;
    for rows in deletions.chunks(ROWS_PER_COMMIT) {
        let mut transaction = backup.begin().await?;
        for deletion in rows {
            delete_again(&mut transaction, deletion).await?;
        }
        transaction.commit().await?;
    }
    // Repeating a deletion can cause another that never happened, such as that of a club whose
    // later members the backup lacks. Only the real ones may be carried over to the next restore.
    queries::backups::clear_deletions(&mut *backup.writer().await?).await?;
    for rows in real_deletions.chunks(ROWS_PER_COMMIT) {
        queries::backups::insert_deletions(&mut *backup.writer().await?, rows).await?;
    }
    Ok(())
}

/// Transfers again each player who has been merged into another since the backup was made.
async fn repeat_transfers(deletions: &[Deletion], backup: &Database) -> Result<()> {
    let transfers = deletions.iter().filter(|deletion| deletion.kind == "heir");
    let heirs: HashMap<_, _> = transfers
        .filter_map(|transfer| transfer.id.split_once(' '))
        .collect();
    for &old in heirs.keys() {
        // An heir may have been merged into yet another player.
        let chain = std::iter::successors(Some(old), |player| heirs.get(player).copied());
        let heir = chain.take(heirs.len() + 1).last().unwrap_or(old);
        let mut transaction = backup.begin().await?;
        if queries::players::lock(&mut transaction, heir).await? {
            accounts::switching::transfer(&mut transaction, old, heir).await?;
        }
        transaction.commit().await?;
    }
    Ok(())
}

async fn delete_again(
    transaction: &mut Transaction,
    Deletion { kind, id }: &Deletion,
) -> Result<()> {
    match kind.as_str() {
        "player" => accounts::delete_player(transaction, id).await?,
        "device" => _ = queries::devices::delete(transaction, id).await?,
        "club" => queries::clubs::delete(transaction, id).await?,
        "member" => {
            let (club, player) = id.split_once(' ').unwrap_or_default();
            clubs::remove_member(transaction, club, player).await?;
        }
        "pack" if queries::gallery::exists(transaction, id).await? => {
            gallery::remove(transaction, id).await?;
        }
        _ => {}
    }
    Ok(())
}
