//! A player's devices, and making the codes that add one. `accounts::switching` takes those codes.

use crate::database::Transaction;
use crate::http::{Account, Created, Player, Routes, Success};
use crate::node::NodeState;
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use axum::extract::Path;
use chefdash_formats::wire::endpoints::{CreatePairingCode, RemoveDevice, RenewRecoveryCode};
use chefdash_formats::wire::{Code, ErrorCode, Pairing};

pub fn add_routes(routes: &mut Routes) {
    routes.add(
        create_pairing_code,
        "offer_pairing",
        "Makes a short code to type and a long one for a link. Either adds one device. They replace any earlier pairing codes.",
    );
    routes.add(
        renew_recovery_code,
        "renew_recovery",
        "Makes a recovery code, which replaces the previous one.",
    );
    routes.add(remove_device, "remove_device", "Removes one of the player's devices, and any pairing code. The device's token stops working.");
}

pub struct AddedDevice {
    pub id: String,
    pub token: String,
}

/// Adds a device to a player, who must be locked. At the limit, it removes their oldest device.
pub async fn add(transaction: &mut Transaction, player: &str, now: i64) -> Result<AddedDevice> {
    queries::devices::keep_only_newest(transaction, player, limits::DEVICES - 1).await?;
    let (id, token) = (secrets::id(), secrets::token());
    queries::devices::insert(transaction, &id, player, &secrets::hash(&token), now).await?;
    Ok(AddedDevice { id, token })
}

async fn create_pairing_code(
    node: NodeState,
    Player(player): Player,
) -> Result<Created<CreatePairingCode>> {
    let (code, expires) = (secrets::short_code(), node.now() + limits::PAIRING_MS);
    let link_code = secrets::long_code();
    let mut transaction = node.begin_for(&player).await?;
    let devices = queries::devices::count(&mut transaction, &player.id).await?;
    Refusal::if_over(devices + 1, limits::DEVICES, "devices")?;
    queries::devices::delete_pairing_of(&mut transaction, &player.id).await?;
    let [hash, link_hash] = [&code, &link_code].map(secrets::hash);
    queries::devices::insert_pairing(&mut transaction, &player.id, &hash, &link_hash, expires)
        .await?;
    transaction.commit().await?;
    Ok(Success::new(Pairing {
        code,
        link_code: Some(link_code),
        expires,
    }))
}

async fn renew_recovery_code(
    node: NodeState,
    Player(player): Player,
) -> Result<Created<RenewRecoveryCode>> {
    let code = secrets::long_code();
    let mut transaction = node.begin_for(&player).await?;
    queries::players::set_recovery_code(&mut transaction, &player.id, &secrets::hash(&code))
        .await?;
    transaction.commit().await?;
    Ok(Success::new(Code { code }))
}

async fn remove_device(
    node: NodeState,
    account: Account,
    Path(device): Path<String>,
) -> Result<Success<RemoveDevice>> {
    let mut transaction = node.begin_for(&account).await?;
    if queries::devices::delete_if_owned_by(&mut transaction, &account.id, &device).await? == 0 {
        return Err(Refusal::new(
            ErrorCode::UnknownDevice,
            "you have no such device",
        ));
    }
    queries::devices::delete_pairing_of(&mut transaction, &account.id).await?;
    transaction.commit().await?;
    Ok(Success::new(()))
}
