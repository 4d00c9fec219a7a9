//! Deleting the boards of old Dailies, which happens only if the operator has set an age for them.

use super::ladder;
use super::level::list_name;
use crate::calendar::day_at;
use crate::database::Database;
use crate::limits::SWEEP_ROWS;
use crate::node::Node;
use crate::queries;
use crate::queries::ladder::EntryKey;
use crate::refusal::Result;
use chefdash_career::progress::Class;
use chefdash_rules::modes::daily;

pub async fn prune(node: &Node) -> Result<()> {
    let Some(kept_days) = node.config.kept_daily_days else {
        return Ok(());
    };
    // Every old day is looked at, because a round can still be sent to a Daily that is long over.
    for day in 1..day_at(node.now()).0.saturating_sub(kept_days) {
        for class in Class::ALL {
            let list = list_name(&format!("{}/{day}", daily::ID), class);
            delete_in_steps(&node.database, &list).await?;
        }
    }
    Ok(())
}

/// Each step is a short transaction that leaves the list's ranks right for the scores that remain.
async fn delete_in_steps(database: &Database, list: &str) -> Result<()> {
    loop {
        let players =
            queries::scores::some_players(&mut *database.read().await?, list, SWEEP_ROWS).await?;
        if players.is_empty() {
            return Ok(());
        }
        let mut players = Vec::from_iter(players.iter().map(String::as_str));
        players.sort_unstable();
        players.dedup();
        let keys = Vec::from_iter(players.iter().map(|player| EntryKey { list, player }));
        let mut transaction = database.begin().await?;
        queries::players::lock_all(&mut transaction, &players).await?;
        ladder::replace(&mut transaction, &keys, &[]).await?;
        for player in players {
            queries::scores::delete_of_player_on_list(&mut transaction, player, list).await?;
        }
        transaction.commit().await?;
    }
}
