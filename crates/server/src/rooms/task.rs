//! The one task that runs a room, owns its connections, and saves it.

use super::clock::RoomClock;
use super::memory::{self, Usage};
use super::registry::{Arrival, RoomHandle, RoomOwnership, Rooms};
use super::room::Room;
use super::sockets::{Connections, Received};
use crate::http::capacity;
use crate::queries;
use crate::refusal::{Refusal, Result};
use chefdash_formats::room::ToRoom;
use chefdash_formats::wire::ErrorCode;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;

/// The longest that a room goes without checking its connections, its seats and the node.
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// The pause after a save, so that a rush of changes makes few writes.
const PAUSE_AFTER_SAVE: Duration = Duration::from_millis(200);
/// The pause after a failed save, so that a database that is unreachable gets few attempts.
const PAUSE_AFTER_FAILED_SAVE: Duration = Duration::from_secs(1);
/// A room takes about this many times as much memory as the text that it is stored as.
const MEMORY_PER_STORED_BYTE: usize = 4;

pub fn spawn(rooms: &Arc<Rooms>, ownership: RoomOwnership, room: Room) -> RoomHandle {
    let (handle, arrivals) = mpsc::unbounded_channel();
    rooms.add(ownership.clone(), handle.clone());
    let task = RoomTask {
        rooms: rooms.clone(),
        ownership,
        room,
        clock: RoomClock::new(&rooms.node),
        usage: Usage::default(),
        connections: Connections::default(),
        saving: JoinSet::new(),
    };
    tokio::spawn(task.run(arrivals));
    handle
}

enum SaveOutcome {
    Saved,
    /// Another node has taken the room.
    OwnershipLost,
    Failed,
}

struct RoomTask {
    rooms: Arc<Rooms>,
    ownership: RoomOwnership,
    room: Room,
    clock: RoomClock,
    usage: Usage,
    connections: Connections,
    /// The save that is under way, if there is one.
    saving: JoinSet<SaveOutcome>,
}

/// This also runs after a panic, so that the room is then opened again from its last save.
impl Drop for RoomTask {
    fn drop(&mut self) {
        self.rooms.remove(&self.ownership);
    }
}

impl RoomTask {
    async fn run(mut self, mut arrivals: mpsc::UnboundedReceiver<Box<Arrival>>) {
        let mut timer = std::pin::pin!(tokio::time::sleep(CHECK_EVERY));
        // The room time that the timer is set for, or `None` once the timer has fired.
        let mut timer_target = None;
        let mut last_check = Instant::now();
        loop {
            tokio::select! {
                arrival = arrivals.recv() => match arrival {
                    Some(arrival) => self.seat(*arrival),
                    None => return,
                },
                (seat, received) = self.connections.receive(), if !self.room.is_in_round() => self.handle(seat, received),
                Some(outcome) = self.saving.join_next() => match outcome {
                    Ok(SaveOutcome::Saved) => {}
                    Ok(SaveOutcome::OwnershipLost) => return,
                    Ok(SaveOutcome::Failed) | Err(_) => self.room.mark_needs_saving(),
                },
                () = &mut timer => timer_target = None,
            }
            // During a round, taps are read together, just before the standings that show them.
            if self.room.is_in_round() {
                while let Some((seat, received)) = self.connections.try_receive() {
                    self.handle(seat, received);
                }
            }
            let now = self.now();
            self.room.tick(now);
            let is_check_due = timer_target.is_none() && last_check.elapsed() >= CHECK_EVERY;
            self.deliver(is_check_due);
            if is_check_due {
                last_check = Instant::now();
            }
            if self.room.is_abandoned(now) {
                // If this fails, a later sweep deletes the room.
                _ = delete(&self.rooms, &self.ownership).await;
                return;
            }
            if self.rooms.is_stopping() && !self.room.is_in_round() {
                return self.hand_over().await;
            }
            self.save_if_needed();
            let next_tick = self.room.next_tick(now);
            if timer_target.replace(next_tick) != Some(next_tick) {
                let wait = Duration::from_millis((next_tick - now).max(0) as u64);
                timer.as_mut().reset(Instant::now() + wait.min(CHECK_EVERY));
            }
        }
    }

    fn now(&mut self) -> i64 {
        self.clock.now(&self.rooms.node)
    }

    fn seat(&mut self, Arrival { socket, hello }: Arrival) {
        let now = self.now();
        match self.room.hello(now, hello) {
            Ok(seat) => {
                let replaced = Refusal::new(
                    ErrorCode::Replaced,
                    "this seat has been opened somewhere else",
                );
                self.connections.close(seat, Some(replaced));
                self.connections.add(seat, socket);
            }
            Err(refusal) => socket.close(Some(refusal)),
        }
    }

    fn handle(&mut self, seat: u32, received: Received) {
        let now = self.now();
        match received {
            // New levels and new rounds are what make a room grow.
            Received::Message(ToRoom::Choose(_) | ToRoom::Start) if memory::is_used_up() => {
                self.room
                    .refuse(seat, &capacity::server_full("memory for rooms"));
            }
            Received::Message(message) => self.room.handle(now, seat, message),
            Received::Unreadable(refusal) => self.room.refuse(seat, &refusal),
            Received::End(reason) => {
                self.connections.close(seat, reason);
                self.room.mark_away(now, seat);
            }
        }
    }

    /// Sends the room's messages, and closes the connections that have failed or lost their seats.
    /// Closing one makes more messages, so this repeats until there are none.
    fn deliver(&mut self, mut should_ping_idle: bool) {
        loop {
            let messages = self.room.take_messages();
            if messages.is_empty() && !should_ping_idle {
                return;
            }
            let failed = self.connections.send(&messages, should_ping_idle);
            let has_ended = |seat: &u32| failed.contains(seat) || !self.room.has_seat(*seat);
            for seat in Vec::from_iter(self.connections.seats().filter(has_ended)) {
                self.handle(seat, Received::End(None));
            }
            should_ping_idle = false;
        }
    }

    fn save_if_needed(&mut self) {
        if !self.saving.is_empty() || !self.room.take_needs_saving() {
            return;
        }
        let (rooms, ownership, state) = (
            self.rooms.clone(),
            self.ownership.clone(),
            self.room.store(),
        );
        if let Ok(state) = &state {
            self.usage.set(state.len() * MEMORY_PER_STORED_BYTE);
        }
        self.saving.spawn(async move {
            let saved = async { save(&rooms, &ownership, &state?, &rooms.node_id).await };
            let (outcome, pause) = match saved.await {
                Ok(outcome) => (outcome, PAUSE_AFTER_SAVE),
                Err(_) => (SaveOutcome::Failed, PAUSE_AFTER_FAILED_SAVE),
            };
            tokio::time::sleep(pause).await;
            outcome
        });
    }

    /// Saves the room with no owner, so that any node can take it at once.
    async fn hand_over(&mut self) {
        self.saving.join_next().await;
        if let Ok(state) = self.room.store() {
            // If this fails, another node takes the room when the lease lapses.
            _ = save(&self.rooms, &self.ownership, &state, "").await;
        }
    }
}

/// Stores the room under `owner`, which is a node's id, or empty for no owner. The statement
/// changes no row if another node has raised the room's epoch.
async fn save(
    rooms: &Rooms,
    ownership: &RoomOwnership,
    state: &str,
    owner: &str,
) -> Result<SaveOutcome> {
    let (RoomOwnership { code, epoch }, now) = (ownership, rooms.node.now());
    let mut writer = rooms.node.database.writer().await?;
    match queries::rooms::save(&mut writer, code, *epoch, state, owner, now).await? {
        0 => Ok(SaveOutcome::OwnershipLost),
        _ => Ok(SaveOutcome::Saved),
    }
}

async fn delete(rooms: &Rooms, ownership: &RoomOwnership) -> Result<()> {
    let mut writer = rooms.node.database.writer().await?;
    Ok(queries::rooms::delete(&mut writer, &ownership.code, ownership.epoch).await?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{ROOMS_BYTES, SOCKET_BYTES};
    use chefdash_formats::room::Hello;

    #[test]
    fn ten_thousand_players_in_lobbies_of_ten_leave_space_for_more_sockets() {
        let mut room = Room::new(0);
        for _ in 0..10 {
            room.hello(0, Hello::default()).unwrap();
        }
        let room_bytes = room.store().unwrap().len() * MEMORY_PER_STORED_BYTE;
        // A socket's buffers are counted on top of its fixed size.
        let socket_bytes = SOCKET_BYTES + 2048;
        assert!(1000 * room_bytes + 10_000 * socket_bytes < ROOMS_BYTES / 4 * 3);
    }
}
