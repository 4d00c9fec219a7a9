//! Creating a player, and showing and renaming one.

pub mod devices;
pub mod guesses;
pub mod hidden_names;
pub mod join_code;
pub mod names;
pub mod namesakes;
mod remembered;

use crate::http::{Account, Address, Body, Created, Player, Routes, Success};
use crate::node::{Node, NodeState};
use crate::refusal::{Refusal, Result};
use crate::{queries, secrets};
use axum::extract::Path;
use axum::http::HeaderMap;
use chefdash_formats::wire::endpoints::{CheckPlayer, CreatePlayer, RenameMe, ShowMe};
use chefdash_formats::wire::{Device, Joined, Me};
use join_code::CodeIsFor;

pub fn add_routes(routes: &mut Routes) {
    routes.add(
        join_code::show_server_info,
        "server_info",
        "Says whether the server needs a join code, and shows the operator's contact and notice.",
    );
    routes.add(
        create_player,
        "join",
        "Creates a player and their first device.",
    );
    routes.add(
        check_player,
        "knows_player",
        "Says whether this server has the player, so that a page can ask before it sends a token.",
    );
    routes.add(show_me, "me", "Shows the player and their devices.");
    routes.add(rename_me, "rename", "Changes the player's name.");
    devices::add_routes(routes);
    remembered::add_routes(routes);
}

async fn create_player(
    node: NodeState,
    Address(address): Address,
    headers: HeaderMap,
    Body(new_player): Body<CreatePlayer>,
) -> Result<Created<CreatePlayer>> {
    join_code::check(
        &node,
        &address,
        new_player.join_code.as_deref(),
        CodeIsFor::Joining,
    )
    .await?;
    let name = names::chosen(new_player.name.as_deref(), &headers)?;
    node.rates.new_players.check(&address)?;
    let (id, recovery_code) = (secrets::id(), secrets::long_code());
    let recovery_hash = secrets::hash(&recovery_code);
    let mut transaction = node.database.begin().await?;
    queries::players::insert(&mut transaction, &id, &name, &recovery_hash, node.now()).await?;
    let token = devices::add(&mut transaction, &id, node.now()).await?.token;
    transaction.commit().await?;
    node.activity.note_new_player(node.now(), &id);
    Ok(Success::new(Joined {
        id,
        name,
        token,
        recovery_code: Some(recovery_code),
    }))
}

async fn check_player(
    node: NodeState,
    _: Address,
    Path(player): Path<String>,
) -> Result<Success<CheckPlayer>> {
    let mut connection = node.database.read().await?;
    if !queries::players::exists(&mut connection, &player).await? {
        return Err(Refusal::unknown_player());
    }
    Ok(Success::new(()))
}

async fn show_me(node: NodeState, account: Account) -> Result<Success<ShowMe>> {
    describe(&node, account).await.map(Success::new)
}

async fn rename_me(
    node: NodeState,
    Player(player): Player,
    headers: HeaderMap,
    Body(naming): Body<RenameMe>,
) -> Result<Success<RenameMe>> {
    let name = names::chosen(naming.name.as_deref(), &headers)?;
    let mut transaction = node.begin_for(&player).await?;
    hidden_names::check(&mut transaction, &player.id, &name).await?;
    names::store(&mut transaction, &player.id, &name).await?;
    transaction.commit().await?;
    describe(&node, Account { name, ..player })
        .await
        .map(Success::new)
}

async fn describe(node: &Node, account: Account) -> Result<Me> {
    let mut connection = node.database.read().await?;
    let rows = queries::devices::list(&mut connection, &account.id).await?;
    let devices = rows.into_iter().map(|row| Device {
        current: row.id == account.device,
        id: row.id,
        added: row.added,
    });
    Ok(Me {
        devices: devices.collect(),
        id: account.id,
        name: account.name,
        banned: account.is_banned,
    })
}
