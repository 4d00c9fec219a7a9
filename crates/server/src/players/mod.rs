//! Joining, and a player's own account.

mod data;
mod devices;
pub mod names;
mod remembered;
pub mod secrets;
pub mod switching;

use crate::database;
use crate::database::Write;
use crate::http::{Account, Address, Body, Player, Routes};
use crate::{Result, State, deletion};
use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use chefdash_formats::wire::{Device, Joined, Me, Naming};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(join))
        .routes(routes!(me, rename, delete_me))
        .routes(routes!(knows_player))
        .routes(routes!(data::download))
        .merge(devices::routes())
        .merge(remembered::routes())
}

/// False if there is no such player.
pub async fn lock(write: &mut Write, id: &str) -> Result<bool> {
    Ok(run!(
        *write,
        "UPDATE players SET banned = banned WHERE id = $1",
        id
    )? == 1)
}

/// The same for several, in order, so that two transactions cannot wait for each other.
pub async fn lock_all(write: &mut Write, ids: Vec<[&String; 1]>) -> Result<()> {
    // SQLite has one writer at a time.
    if !database::is_sqlite(write) {
        let lock =
            "SELECT n FROM batch JOIN players p USING (id) ORDER BY id FOR NO KEY UPDATE OF p";
        database::for_each::<(i64,)>(write, "id TEXT", ids, lock).await?;
    }
    Ok(())
}

/// Makes a player, and their first device.
#[utoipa::path(post, path = "/players", security(()), request_body = Naming, responses((status = 201, body = Joined)))]
async fn join(
    server: State,
    Address(address): Address,
    headers: axum::http::HeaderMap,
    Body(asked): Body<Naming>,
) -> Result<(StatusCode, Json<Joined>)> {
    let name = names::chosen(asked.name.as_deref(), &headers)?;
    server.rates.joining.check(&address)?;
    let (id, recovery) = (secrets::id(), secrets::recovery_code());
    let mut write = server.database.write().await?;
    run!(
        write,
        "INSERT INTO players (id, name, recovery, joined) VALUES ($1, $2, $3, $4)",
        &id,
        &name,
        secrets::hash(&recovery),
        server.now()
    )?;
    let token = devices::add(&server, &mut write, &id).await?.token;
    write.commit().await?;
    Ok((
        StatusCode::CREATED,
        Json(Joined {
            id,
            name,
            token,
            recovery_code: Some(recovery),
        }),
    ))
}

/// Says whether this server has the player, so that a page can ask before it sends a token.
#[utoipa::path(get, path = "/players/{player}", security(()), responses((status = 204, description = "The player is here.")))]
async fn knows_player(server: State, _: Address, Path(player): Path<String>) -> Result<StatusCode> {
    let mut read = server.database.read().await?;
    if number!(read, "SELECT COUNT(*) FROM players WHERE id = $1", player)? == 0 {
        return Err(crate::Refusal::unknown(
            "unknown_player",
            "there is no such player",
        ));
    }
    Ok(StatusCode::NO_CONTENT)
}

/// The player and their devices.
#[utoipa::path(get, path = "/me", responses((status = 200, body = Me)))]
async fn me(server: State, account: Account) -> Result<Json<Me>> {
    let devices = rows!(
        server.database.read().await?,
        (String, i64),
        "SELECT id, added FROM devices WHERE player = $1 ORDER BY added, id",
        &account.id
    )?;
    let devices = devices
        .into_iter()
        .map(|(id, added)| Device {
            current: id == account.device,
            id,
            added,
        })
        .collect();
    Ok(Json(Me {
        id: account.id,
        name: account.name,
        banned: account.banned,
        devices,
    }))
}

/// Changes the player's name.
#[utoipa::path(patch, path = "/me", request_body = Naming, responses((status = 200, body = Me)))]
async fn rename(
    server: State,
    Player(player): Player,
    headers: axum::http::HeaderMap,
    Body(asked): Body<Naming>,
) -> Result<Json<Me>> {
    let name = names::chosen(asked.name.as_deref(), &headers)?;
    let mut write = player.write(&server).await?;
    let is_hidden = number!(
        write,
        "SELECT COUNT(*) FROM players WHERE id = $1 AND hidden_name = $2",
        &player.id,
        &name
    )?;
    if is_hidden == 1 {
        return Err(crate::Refusal::invalid(
            "rude_name",
            "the operator has hidden that name",
        ));
    }
    run!(
        write,
        "UPDATE players SET name = $2 WHERE id = $1",
        &player.id,
        &name
    )?;
    write.commit().await?;
    me(server, Account { name, ..player }).await
}

/// Deletes the player and all that is theirs. Each of their clubs goes to its oldest member.
#[utoipa::path(delete, path = "/me", responses((status = 204)))]
async fn delete_me(server: State, account: Account) -> Result<StatusCode> {
    let mut write = account.write(&server).await?;
    deletion::delete_player(&mut write, &account.id).await?;
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}
