//! Live rooms, where players race each other. `chefdash_formats::room` has their messages.
//!
//! A [`Room`] is a value with no socket and no clock, and `formats` decides how its matches go.
//! `task` runs one room and its `sockets`. `lease` decides which node does that.

mod clock;
mod formats;
mod greeting;
mod lease;
mod memory;
mod opening;
mod registry;
mod relay;
mod room;
mod sockets;
mod task;

pub(crate) use registry::Rooms;
pub use room::{Recipient, Room};

use crate::http::Routes;
use chefdash_formats::wire::endpoints::RoomSocket;

pub(crate) fn add_routes(routes: &mut Routes) {
    routes.add(opening::open_room, "open", "Opens a room. The first player to say hello on the WebSocket at `rooms/CODE/socket` is its host.");
    routes.add(
        opening::find_quick_match,
        "quick",
        "Returns the room in which strangers are gathering, and opens one if there is none.",
    );
    routes.add(
        greeting::check_room,
        "check_room",
        "Succeeds if there is a room with this code.",
    );
    routes.add_undescribed::<RoomSocket, _, _>(greeting::accept_socket);
}
