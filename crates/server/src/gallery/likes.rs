//! Liking a pack, and taking a like back.

use super::listing::find_listing;
use crate::http::{Account, Player, Success};
use crate::node::{Node, NodeState};
use crate::refusal::{Refusal, Result};
use crate::{limits, queries};
use axum::extract::Path;
use chefdash_formats::wire::Listing;
use chefdash_formats::wire::endpoints::{LikePack, UnlikePack};

pub async fn like_pack(
    node: NodeState,
    Player(player): Player,
    Path(pack): Path<String>,
) -> Result<Success<LikePack>> {
    set_liked(&node, &player, &pack, true)
        .await
        .map(Success::new)
}

pub async fn unlike_pack(
    node: NodeState,
    Player(player): Player,
    Path(pack): Path<String>,
) -> Result<Success<UnlikePack>> {
    set_liked(&node, &player, &pack, false)
        .await
        .map(Success::new)
}

async fn set_liked(node: &Node, player: &Account, pack: &str, liked: bool) -> Result<Listing> {
    let mut transaction = node.begin_for(player).await?;
    let before = find_listing(&mut transaction, pack, &player.id).await?;
    let change = i64::from(liked) - i64::from(before.liked);
    if change > 0 {
        let likes = queries::gallery::count_likes_by(&mut transaction, &player.id).await?;
        Refusal::if_over(likes + 1, limits::LIKES, "likes")?;
        queries::gallery::insert_like(&mut transaction, &player.id, &before.id).await?;
    } else if change < 0 {
        queries::gallery::delete_like(&mut transaction, &player.id, &before.id).await?;
    }
    let likes = queries::gallery::add_to_likes(&mut transaction, &before.id, change).await?;
    transaction.commit().await?;
    Ok(Listing {
        liked,
        likes,
        ..before
    })
}
