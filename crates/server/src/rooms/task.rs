//! The one task that runs a room and owns its sockets.

use super::clock::RoomClock;
use super::lease::Claim;
use super::line::{self, Heard, Line};
use super::lines::Lines;
use super::memory::{self, Usage};
use super::socket::Framed;
use super::{Arrival, Door, Room};
use crate::http::capacity;
use crate::{Refusal, Server};
use chefdash_formats::room::ToRoom;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;

/// The longest that a room goes without looking at its sockets, its seats and the node.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A room takes about this many times as much memory as the text that it is stored as.
const MEMORY_PER_STORED_BYTE: usize = 4;

pub fn open(server: &Arc<Server>, claim: Claim, room: Room) -> Door {
    let (door, arrivals) = mpsc::unbounded_channel();
    server.rooms.add(&claim, door.clone());
    let running = Running {
        server: server.clone(),
        claim,
        room,
        clock: RoomClock::new(server),
        usage: Usage::default(),
        lines: Lines::default(),
        saving: JoinSet::new(),
    };
    tokio::spawn(running.run(arrivals));
    door
}

struct Running {
    server: Arc<Server>,
    claim: Claim,
    room: Room,
    clock: RoomClock,
    usage: Usage,
    lines: Lines,
    /// At most one. It gives whether the room is still this node's, or `None` if it failed.
    saving: JoinSet<Option<bool>>,
}

/// Also after a panic, so that the room is opened again from its last save.
impl Drop for Running {
    fn drop(&mut self) {
        self.server.rooms.close(&self.claim);
    }
}

impl Running {
    async fn run(mut self, mut arrivals: mpsc::UnboundedReceiver<Box<Arrival>>) {
        let mut alarm = std::pin::pin!(tokio::time::sleep(LOOK_EVERY));
        let (mut looked, mut due) = (Instant::now(), None);
        loop {
            tokio::select! {
                arrival = arrivals.recv() => match arrival {
                    Some(arrival) => self.seat(*arrival),
                    None => return,
                },
                // In a round, taps are read together, just before the standings that show them.
                (seat, heard) = self.lines.next(), if !self.room.is_in_round() => self.hear(seat, heard),
                Some(saved) = self.saving.join_next() => match saved {
                    Ok(Some(true)) => {}
                    Ok(Some(false)) => return,
                    _ => self.room.unsaved = true,
                },
                () = &mut alarm => due = None,
            }
            if self.room.is_in_round() {
                self.lines.sweep();
                while let Some((seat, heard)) = self.lines.next_swept() {
                    self.hear(seat, heard);
                }
            }
            let now = self.clock.now(&self.server);
            self.room.tick(now);
            let is_look = due.is_none() && looked.elapsed() >= LOOK_EVERY;
            self.deliver(is_look);
            if is_look {
                looked = Instant::now();
            }
            if self.room.is_abandoned(now) {
                // If this fails, a sweep does it.
                _ = self.claim.delete(&self.server).await;
                return;
            }
            if self.server.rooms.check_running().is_err() && !self.room.is_in_round() {
                return self.hand_over().await;
            }
            self.save();
            if due.replace(self.room.due(now)) != due {
                let wait = Duration::from_millis((self.room.due(now) - now).max(0) as u64);
                alarm.as_mut().reset(Instant::now() + wait.min(LOOK_EVERY));
            }
        }
    }

    fn seat(&mut self, Arrival { socket, hello }: Arrival) {
        match self.room.hello(self.clock.now(&self.server), hello) {
            Ok(seat) => {
                self.hang_up(
                    seat,
                    Some(Refusal::conflict(
                        "replaced",
                        "this seat has been opened somewhere else",
                    )),
                );
                self.lines.all.push(Line::new(seat, socket));
            }
            Err(refusal) => line::turn_away(socket, Some(refusal)),
        }
    }

    fn hear(&mut self, seat: u32, heard: Heard) {
        let now = self.clock.now(&self.server);
        match heard {
            // New levels and new rounds are what make a room grow.
            Heard::Message(Ok(ToRoom::Choose(_) | ToRoom::Start)) if memory::is_used_up() => {
                let refusal = capacity::server_full("memory for rooms");
                self.room.send(Some(seat), refusal.into());
            }
            Heard::Message(Ok(message)) => self.room.hear(now, seat, message),
            Heard::Message(Err(refusal)) => self.room.send(Some(seat), refusal.into()),
            Heard::End(refusal) => {
                self.hang_up(seat, refusal);
                self.room.gone(now, seat);
            }
        }
    }

    fn hang_up(&mut self, seat: u32, refusal: Option<Refusal>) {
        if let Some(line) = self.lines.take(seat) {
            line::turn_away(line.socket, refusal);
        }
    }

    /// Hands the room's messages to the sockets and waits for none. With `is_look`, it also asks
    /// the quiet ones whether they are there.
    fn deliver(&mut self, mut is_look: bool) {
        loop {
            let messages = self.room.take_messages();
            if messages.is_empty() && !is_look {
                return;
            }
            let texts = Vec::from_iter(
                messages
                    .iter()
                    .map(|(to, message)| (*to, Framed::text(line::text(message)))),
            );
            let mut ended = Vec::new();
            for line in &mut self.lines.all {
                let seat = line.seat;
                let own = texts.iter().filter(|own| own.0.is_none_or(|to| to == seat));
                let is_well = line.write(own.map(|own| &own.1), is_look);
                ended.extend((!is_well || !self.room.has_seat(seat)).then_some(seat));
            }
            for seat in ended {
                self.hear(seat, Heard::End(None));
            }
            is_look = false;
        }
    }

    fn save(&mut self) {
        if self.saving.is_empty() && std::mem::take(&mut self.room.unsaved) {
            let (server, claim, state) =
                (self.server.clone(), self.claim.clone(), self.room.store());
            if let Ok(state) = &state {
                self.usage.set(state.len() * MEMORY_PER_STORED_BYTE);
            }
            self.saving.spawn(async move {
                let saved = claim.save(&server, state.ok()?, true).await.ok();
                // A rush of changes then makes few writes, and a database that is away few tries.
                tokio::time::sleep(if saved.is_some() {
                    LOOK_EVERY / 5
                } else {
                    LOOK_EVERY
                })
                .await;
                saved
            });
        }
    }

    async fn hand_over(&mut self) {
        self.saving.join_next().await;
        if let Ok(state) = self.room.store() {
            // If this fails, the lease lapses soon.
            _ = self.claim.save(&self.server, state, false).await;
        }
    }
}
