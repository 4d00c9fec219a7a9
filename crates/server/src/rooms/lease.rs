//! Deciding which node runs a room.
//!
//! A node's one lease covers all its rooms. A room's epoch rises with each new owner, so that a node
//! which was wrongly thought to be dead can no longer write to the room.

use super::registry::{RoomHandle, RoomOwnership, Rooms};
use super::room::Room;
use super::task;
use crate::database::Connection;
use crate::limits::{HELLO_TIME, LEASE_MS, NODE_ROOMS, RENEW_EVERY};
use crate::queries;
use crate::queries::rooms::RoomOwner;
use crate::refusal::{Refusal, Result};
use chefdash_formats::wire::ErrorCode;
use std::collections::HashSet;
use std::sync::{Arc, Weak};

pub enum Location {
    ThisNode(RoomHandle),
    OtherNode(RoomOwner),
}

pub fn room_is_moving() -> Refusal {
    Refusal::new(
        ErrorCode::Unavailable,
        "the room is moving to another node; try again",
    )
}

/// Finds the node that runs a room, and takes the room if none does. Returns `None` if there is no
/// such room.
pub async fn locate(rooms: &Arc<Rooms>, code: &str) -> Result<Option<Location>> {
    if let Some(handle) = rooms.handle(code) {
        return Ok(Some(Location::ThisNode(handle)));
    }
    let node = &rooms.node;
    let owner =
        queries::rooms::find_owner(&mut *node.database.read().await?, code, node.now()).await?;
    let Some(owner) = owner else {
        return Ok(None);
    };
    // The address is empty if the room has no owner whose lease is still valid.
    if owner.node_id != rooms.node_id && !owner.address.is_empty() {
        return Ok(Some(Location::OtherNode(owner)));
    }
    // Taking the room has its own task, so that the room is run even if this request is cancelled.
    let taking = tokio::spawn(take_ownership(rooms.clone(), code.into(), owner.epoch));
    let handle = taking.await.map_err(Refusal::internal)??;
    Ok(Some(Location::ThisNode(handle)))
}

async fn take_ownership(rooms: Arc<Rooms>, code: String, epoch: i64) -> Result<RoomHandle> {
    let Ok(mut is_renewing) = tokio::time::timeout(HELLO_TIME, rooms.is_renewing.lock()).await
    else {
        return Err(Refusal::new(
            ErrorCode::Unavailable,
            "the room cannot be opened yet; try again",
        ));
    };
    let now = rooms.node.now();
    // Another socket may have taken the room while this one waited for the lock.
    if let Some(handle) = rooms.handle(&code) {
        return Ok(handle);
    }
    rooms.check_running()?;
    Refusal::if_over(rooms.count() as i64 + 1, NODE_ROOMS, "rooms on this server")?;
    let mut transaction = rooms.node.database.begin().await?;
    renew(&rooms, &mut transaction).await?;
    let state =
        queries::rooms::take_ownership(&mut transaction, &code, epoch, &rooms.node_id, now).await?;
    let room = Room::restore(&state.ok_or_else(room_is_moving)?, rooms.node.now())?;
    transaction.commit().await?;
    if !*is_renewing {
        *is_renewing = true;
        tokio::spawn(keep_renewing(Arc::downgrade(&rooms)));
    }
    let epoch = epoch + 1;
    Ok(task::spawn(&rooms, RoomOwnership { code, epoch }, room))
}

async fn renew(rooms: &Rooms, connection: &mut Connection) -> Result<()> {
    let (address, until) = (&rooms.node.config.node_address, rooms.node.now() + LEASE_MS);
    Ok(queries::rooms::renew_lease(connection, &rooms.node_id, address, until).await?)
}

async fn keep_renewing(rooms: Weak<Rooms>) {
    loop {
        tokio::time::sleep(RENEW_EVERY).await;
        let Some(rooms) = rooms.upgrade() else {
            return;
        };
        if rooms.count() > 0 {
            // A failure has been logged. The rooms play on until another node is known to have them.
            _ = renew_and_drop_lost_rooms(&rooms).await;
        }
    }
}

/// Renews the lease, and stops the rooms that other nodes have taken while it had lapsed.
async fn renew_and_drop_lost_rooms(rooms: &Rooms) -> Result<()> {
    let ownerships = rooms.ownerships();
    let mut writer = rooms.node.database.writer().await?;
    renew(rooms, &mut writer).await?;
    let owned = queries::rooms::codes_owned_by(&mut writer, &rooms.node_id).await?;
    let owned = HashSet::<String>::from_iter(owned);
    for ownership in ownerships
        .iter()
        .filter(|ownership| !owned.contains(&ownership.code))
    {
        rooms.remove(ownership);
    }
    Ok(())
}
