//! Live rooms, where players race each other. `chefdash_formats::room` has their messages.
//!
//! A [`Room`] is a value with no socket and no clock. The modules around it have these jobs:
//!
//! - `match_formats` has the rules of a race, a knockout, a cup and a quick match.
//! - `task` runs one room, with its `sockets` and its `clock`.
//! - `registry` lists this node's rooms, and `memory` limits how much memory they use together.
//! - `lease` decides which node runs a room, and `relay` passes a socket on to that node.
//! - `opening` answers the requests for a room's code, and `greeting` lets a player in.

mod clock;
mod greeting;
mod lease;
mod match_formats;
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
    routes.add_outside_openapi::<RoomSocket, _, _>(greeting::accept_socket);
}
