//! Keeps each player's best score on a public list, as an entry that can be ranked quickly.
//!
//! Entries are sorted by place and then by score id, so a tie goes to the earlier score. Counting
//! all the entries above one would be slow on a long list. A list is therefore split into bands that
//! know their sizes, and a rank is the sizes of the bands above plus a count within one band.

use crate::database::Transaction;
use crate::queries::ladder::{Band, EntryKey, EntryRow};
use crate::refusal::Result;
use crate::{limits, queries};

/// Removes some entries and adds others. Their players must be locked. It locks their lists.
pub async fn replace(
    transaction: &mut Transaction,
    old: &[EntryKey<'_>],
    new: &[EntryRow],
) -> Result<()> {
    let mut lists = Vec::from_iter(old.iter().map(|key| key.list));
    lists.extend(new.iter().map(|entry| entry.list.as_str()));
    let list_sizes = queries::ladder::lock_lists(transaction, &lists).await?;
    let removed = queries::ladder::delete_entries(transaction, old).await?;
    queries::ladder::insert_entries(transaction, new).await?;
    for band in queries::ladder::update_counts(transaction, &removed, new).await? {
        let Band {
            list,
            place,
            score,
            size,
        } = band;
        let list_size = list_sizes.iter().find(|locked| locked.list == list);
        if size > limits::band_size(list_size.map_or(0, |locked| locked.size)) {
            let half = size / 2;
            queries::ladder::split_band(transaction, &list, place, score, half, size - half)
                .await?;
        }
    }
    Ok(())
}

/// Makes a player's entry on a list match their scores. The player must be locked.
pub async fn refresh(transaction: &mut Transaction, list: &str, player: &str) -> Result<()> {
    let earned = queries::ladder::earned_entry(transaction, player, list).await?;
    replace(transaction, &[EntryKey { list, player }], earned.as_slice()).await
}

/// Refreshes every list on which the player has an entry or a score. The player must be locked.
pub async fn refresh_all(transaction: &mut Transaction, player: &str) -> Result<()> {
    for list in queries::ladder::lists_of_player(transaction, player).await? {
        refresh(transaction, &list, player).await?;
    }
    Ok(())
}

/// Deletes lists with all their scores.
pub async fn delete_lists(transaction: &mut Transaction, lists: &[String]) -> Result<()> {
    let lists = Vec::from_iter(lists.iter().map(String::as_str));
    queries::ladder::lock_lists(transaction, &lists).await?;
    for list in lists {
        queries::ladder::delete_entries_of_list(transaction, list).await?;
        queries::scores::delete_of_list(transaction, list).await?;
        queries::ladder::delete_bands_of_list(transaction, list).await?;
    }
    Ok(())
}
