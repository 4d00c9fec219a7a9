//! A player's devices, and the codes that add one.

use super::{secrets, switching};
use crate::database::Write;
use crate::http::{Account, Address, Body, Player, Routes};
use crate::{Refusal, Result, Server, State, limits};
use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use chefdash_formats::wire::{Code, ExpiringCode, Joined, NewDevice};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(add_device))
        .routes(routes!(remove_device))
        .routes(routes!(offer_pairing))
        .routes(routes!(renew_recovery))
}

pub struct AddedDevice {
    pub id: String,
    pub token: String,
}

/// Adds a device to a player, who must be locked. At the limit, their oldest device makes room.
pub async fn add(server: &Server, write: &mut Write, player: &str) -> Result<AddedDevice> {
    run!(
        *write,
        "DELETE FROM devices WHERE player = $1
         AND id NOT IN (SELECT id FROM devices WHERE player = $1 ORDER BY added DESC LIMIT $2)",
        player,
        limits::DEVICES - 1,
    )?;
    let (id, token) = (secrets::id(), secrets::token());
    run!(
        *write,
        "INSERT INTO devices (id, player, token, added) VALUES ($1, $2, $3, $4)",
        &id,
        player,
        secrets::hash(&token),
        server.now()
    )?;
    Ok(AddedDevice { id, token })
}

/// Makes a code that adds one device. It takes the place of any earlier one.
#[utoipa::path(post, path = "/me/pairing", responses((status = 201, body = ExpiringCode)))]
async fn offer_pairing(
    server: State,
    Player(player): Player,
) -> Result<(StatusCode, Json<ExpiringCode>)> {
    let (code, expires) = (secrets::code::<8>(), server.now() + limits::PAIRING_MS);
    let mut write = player.write(&server).await?;
    Refusal::if_full(
        number!(
            write,
            "SELECT COUNT(*) FROM devices WHERE player = $1",
            &player.id
        )?,
        limits::DEVICES,
        "devices",
    )?;
    run!(write, "DELETE FROM pairings WHERE player = $1", &player.id)?;
    run!(
        write,
        "INSERT INTO pairings VALUES ($1, $2, $3)",
        &player.id,
        secrets::hash(&code),
        expires
    )?;
    write.commit().await?;
    Ok((StatusCode::CREATED, Json(ExpiringCode { code, expires })))
}

/// Makes a recovery code, in place of the last.
#[utoipa::path(post, path = "/me/recovery", responses((status = 201, body = Code)))]
async fn renew_recovery(server: State, Player(player): Player) -> Result<(StatusCode, Json<Code>)> {
    let (code, mut write) = (secrets::recovery_code(), player.write(&server).await?);
    run!(
        write,
        "UPDATE players SET recovery = $2 WHERE id = $1",
        &player.id,
        secrets::hash(&code)
    )?;
    write.commit().await?;
    Ok((StatusCode::CREATED, Json(Code { code })))
}

/// Adds a device by a pairing code or a recovery code. At the limit, the oldest device makes room.
#[utoipa::path(post, path = "/devices", security(()), request_body = NewDevice, responses((status = 201, body = Joined)))]
async fn add_device(
    server: State,
    Address(address): Address,
    sender: Result<Account>,
    Body(typed): Body<NewDevice>,
) -> Result<(StatusCode, Json<Joined>)> {
    let leaver = match sender {
        Ok(account) if typed.leaves => Some(account),
        Err(refusal) if typed.leaves && refusal.status != StatusCode::UNAUTHORIZED => {
            return Err(refusal);
        }
        // A device that has been removed has no player to leave.
        _ => None,
    };
    let code = secrets::hash(secrets::tidy(&typed.code));
    let (guesser, mut write) = (address, server.database.write().await?);
    secrets::guess(&server, &mut write, &guesser).await?;
    let owner = "SELECT id, name FROM players
                 WHERE recovery = $1 OR id = (SELECT player FROM pairings WHERE code = $1 AND expires > $2)";
    let mut found = row!(write, (String, String), owner, &code, server.now())?;
    if let Some((id, _)) = &found {
        let players = leaver.iter().map(|old| [&old.id]).chain([[id]]).collect();
        super::lock_all(&mut write, players).await?;
        // Another device may have used the code before the lock was had.
        found = row!(write, (String, String), owner, &code, server.now())?;
    }
    let Some((id, name)) = found else {
        return Err(secrets::was_wrong(write).await);
    };
    secrets::was_right(&mut write, &guesser).await?;
    run!(write, "DELETE FROM pairings WHERE code = $1", &code)?;
    if let Some(old) = &leaver {
        switching::leave(&mut write, old, &id).await?;
    }
    let token = add(&server, &mut write, &id).await?.token;
    write.commit().await?;
    Ok((
        StatusCode::CREATED,
        Json(Joined {
            id,
            name,
            token,
            recovery_code: None,
        }),
    ))
}

/// Removes one of the player's devices, whose token then stops working, and any pairing code.
#[utoipa::path(delete, path = "/me/devices/{device}", responses((status = 204)))]
async fn remove_device(
    server: State,
    account: Account,
    Path(device): Path<String>,
) -> Result<StatusCode> {
    let mut write = account.write(&server).await?;
    if run!(
        write,
        "DELETE FROM devices WHERE player = $1 AND id = $2",
        &account.id,
        device
    )? == 0
    {
        return Err(Refusal::unknown(
            "unknown_device",
            "you have no such device",
        ));
    }
    run!(write, "DELETE FROM pairings WHERE player = $1", &account.id)?;
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}
