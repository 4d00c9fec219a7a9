//! Signing a device in with a code, which may take the device away from another player.
//!
//! If that player has no other device, everything they have goes to the code's player, so that no
//! score, club or pack is left without an owner.

use crate::boards::ladder;
use crate::database::Transaction;
use crate::http::{Account, Address, Body, Created, Success};
use crate::node::NodeState;
use crate::players::{devices, guesses};
use crate::refusal::{Refusal, Result};
use crate::typed_text::fold;
use crate::{limits, queries, secrets};
use axum::http::StatusCode;
use chefdash_formats::wire::endpoints::AddDevice;
use chefdash_formats::wire::{Joined, Member};

pub async fn add_device(
    node: NodeState,
    Address(address): Address,
    sender: Result<Account>,
    Body(request): Body<AddDevice>,
) -> Result<Created<AddDevice>> {
    let old_account = match sender {
        Ok(account) if request.leaves => Some(account),
        Err(refusal) if request.leaves && refusal.status != StatusCode::UNAUTHORIZED => {
            return Err(refusal);
        }
        // A device that has been removed has no player to leave.
        _ => None,
    };
    let code = secrets::normalise_code(&request.code);
    // Only a short code could be guessed, so no other is counted or locked out.
    let (code_hash, is_counted) = (secrets::hash(&code), secrets::is_short_code(&code));
    let mut transaction = node.database.begin().await?;
    let now = node.now();
    if is_counted {
        guesses::count(&mut transaction, &address, limits::WRONG_PAIRING_CODES, now).await?;
    }
    let mut owner = queries::players::find_by_code(&mut transaction, &code_hash, now).await?;
    if let Some(found) = &owner {
        let mut players = vec![found.id.as_str()];
        players.extend(old_account.as_ref().map(|account| account.id.as_str()));
        queries::players::lock_all(&mut transaction, &players).await?;
        // Another device may have used the code while this request waited for the lock.
        owner = queries::players::find_by_code(&mut transaction, &code_hash, now).await?;
    }
    let Some(Member { id, name }) = owner else {
        return Err(guesses::reject(transaction).await);
    };
    if is_counted {
        guesses::accept(&mut transaction, &address).await?;
    }
    queries::devices::delete_pairing_by_code(&mut transaction, &code_hash).await?;
    if let Some(old_account) = &old_account {
        leave(&mut transaction, old_account, &id).await?;
    }
    let token = devices::add(&mut transaction, &id, now).await?.token;
    transaction.commit().await?;
    Ok(Success::new(Joined {
        id,
        name,
        token,
        recovery_code: None,
    }))
}

/// Takes a device away from its old player. Both players must be locked.
async fn leave(transaction: &mut Transaction, old: &Account, new_player: &str) -> Result<()> {
    let was_removed = queries::devices::delete(transaction, &old.device).await? == 1;
    let devices_left = queries::devices::count(transaction, &old.id).await?;
    // Nothing is transferred if either player is banned, because that could lift a ban from scores
    // and packs.
    let is_banned = queries::players::is_either_banned(transaction, &old.id, new_player).await?;
    if was_removed && devices_left == 0 && old.id != new_player && !is_banned {
        transfer(transaction, &old.id, new_player).await?;
        check_limits(transaction, new_player).await?;
    }
    Ok(())
}

async fn check_limits(transaction: &mut Transaction, player: &str) -> Result<()> {
    let clubs = queries::clubs::count_of_player(transaction, player).await?;
    Refusal::if_over(clubs, limits::CLUBS, "clubs")?;
    let packs = queries::gallery::ids_of_author(transaction, player).await?;
    Refusal::if_over(packs.len() as i64, limits::PACKS, "published packs")?;
    let likes = queries::gallery::count_likes_by(transaction, player).await?;
    Refusal::if_over(likes, limits::LIKES, "likes")
}

/// Gives the new player all that the old one has on boards, in clubs and in the gallery, and then
/// deletes the old player.
pub async fn transfer(transaction: &mut Transaction, old: &str, new: &str) -> Result<()> {
    queries::accounts::transfer(transaction, old, new).await?;
    if let Some(name) = queries::players::name(transaction, new).await? {
        queries::gallery::set_folded_author(transaction, new, &fold(&name)).await?;
    }
    // Restoring a backup repeats the transfer from this record. Without the record, the restore
    // would delete the old player with all that is theirs.
    if transaction.is_sqlite() {
        queries::backups::record_heir(transaction, old, new).await?;
    }
    // The old player's entries are removed first, because a score can have only one entry.
    ladder::refresh_all(transaction, old).await?;
    ladder::refresh_all(transaction, new).await?;
    Ok(queries::players::delete(transaction, old).await?)
}
