//! Which node runs a room. A node's lease covers all its rooms, and a room's epoch rises with each
//! owner, so that one who was thought dead can no longer write to it.

use super::{Door, Room, task};
use crate::limits::{HELLO_TIME, LEASE_MS, NODE_ROOMS, RENEW_EVERY};
use crate::{Refusal, Result, Server, database};
use std::collections::HashSet;
use std::sync::{Arc, Weak};

pub enum Owner {
    Here(Door),
    /// Another node's id and address.
    Elsewhere(String, String),
}

/// A room that this node has claimed.
#[derive(Clone)]
pub struct Claim {
    pub code: String,
    pub epoch: i64,
}

/// Takes the room over if nobody runs it. `None` if there is no such room.
pub async fn find(server: &Arc<Server>, code: &str) -> Result<Option<Owner>> {
    let rooms = &server.rooms;
    if let Some(door) = rooms.door(code) {
        return Ok(Some(Owner::Here(door)));
    }
    let found = row!(
        server.database.read().await?,
        (i64, String, String),
        "SELECT epoch, owner, COALESCE((SELECT address FROM nodes WHERE id = owner AND lease > $2), '') FROM rooms WHERE code = $1",
        code,
        server.now(),
    )?;
    Ok(match found {
        None => None,
        Some((_, owner, address)) if owner != rooms.node && !address.is_empty() => {
            Some(Owner::Elsewhere(owner, address))
        }
        // In a task of its own, so that a room that is claimed is always run.
        Some((epoch, ..)) => {
            let taking = tokio::spawn(take_over(server.clone(), code.into(), epoch));
            Some(Owner::Here(taking.await.map_err(Refusal::internal)??))
        }
    })
}

async fn take_over(server: Arc<Server>, code: String, epoch: i64) -> Result<Door> {
    let rooms = &server.rooms;
    let mut is_renewing = tokio::time::timeout(HELLO_TIME, rooms.claiming.lock())
        .await
        .map_err(|_| Refusal::unavailable("the room cannot be opened yet; try again"))?;
    let now = server.now();
    if let Some(door) = rooms.door(&code) {
        return Ok(door);
    }
    rooms.check_running()?;
    Refusal::if_full(rooms.count() as i64, NODE_ROOMS, "rooms on this server")?;
    let mut write = server.database.write().await?;
    renew(&server, &mut write).await?;
    let stored = row!(
        write,
        (String,),
        "UPDATE rooms SET owner = $3, epoch = epoch + 1, touched = $4 WHERE code = $1 AND epoch = $2
         AND (owner = $3 OR NOT EXISTS (SELECT 1 FROM nodes WHERE id = owner AND lease > $4)) RETURNING state",
        &code,
        epoch,
        &rooms.node,
        now,
    )?;
    let room = Room::restore(&stored.ok_or_else(super::moving)?.0, server.now())?;
    write.commit().await?;
    if !std::mem::replace(&mut *is_renewing, true) {
        tokio::spawn(keep_renewing(Arc::downgrade(&server)));
    }
    Ok(task::open(
        &server,
        Claim {
            code,
            epoch: epoch + 1,
        },
        room,
    ))
}

async fn renew(server: &Server, write: &mut database::Connection) -> Result<()> {
    run!(
        write,
        "INSERT INTO nodes VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET lease = excluded.lease",
        &server.rooms.node,
        &server.config.node_address,
        server.now() + LEASE_MS,
    )?;
    Ok(())
}

async fn keep_renewing(server: Weak<Server>) {
    loop {
        tokio::time::sleep(RENEW_EVERY).await;
        let Some(server) = server.upgrade() else {
            return;
        };
        if server.rooms.count() > 0 {
            // A failure has been logged. The rooms play on, until another node is known to have them.
            _ = renew_and_check(&server).await;
        }
    }
}

/// Closes the rooms that were taken over while the lease had lapsed.
async fn renew_and_check(server: &Server) -> Result<()> {
    let claims = server.rooms.claims();
    let mut writer = server.database.writer().await?;
    renew(server, &mut writer).await?;
    let owned = rows!(
        writer,
        (String,),
        "SELECT code FROM rooms WHERE owner = $1",
        &server.rooms.node
    )?;
    let owned = HashSet::<_>::from_iter(owned.into_iter().map(|own| own.0));
    for claim in claims.iter().filter(|own| !owned.contains(&own.code)) {
        server.rooms.close(claim);
    }
    Ok(())
}

impl Claim {
    /// With `keeps` false, any node may take it at once. False if another already has.
    pub async fn save(&self, server: &Server, state: String, keeps: bool) -> Result<bool> {
        let saved = run!(
            server.database.writer().await?,
            "UPDATE rooms SET state = $3, owner = $4, touched = $5 WHERE code = $1 AND epoch = $2",
            &self.code,
            self.epoch,
            state,
            if keeps { &*server.rooms.node } else { "" },
            server.now(),
        )?;
        Ok(saved == 1)
    }

    pub async fn delete(&self, server: &Server) -> Result<()> {
        run!(
            server.database.writer().await?,
            "DELETE FROM rooms WHERE code = $1 AND epoch = $2",
            &self.code,
            self.epoch
        )?;
        Ok(())
    }
}
