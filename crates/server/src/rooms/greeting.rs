//! Letting a player in: checking their code, reading their socket's hello, and sending the socket
//! on to the node that runs its room.

use super::lease::{self, Location, room_is_moving};
use super::memory;
use super::registry::{Arrival, RoomHandle, Rooms};
use super::relay::{self, OwnerSocket};
use super::room::check_hello_version;
use super::sockets::{self, Received, Socket};
use crate::http::{Address, Success, capacity, take_over};
use crate::limits::HELLO_TIME;
use crate::log_rate::LogRate;
use crate::node::NodeState;
use crate::players::names;
use crate::refusal::{Refusal, Result};
use crate::{queries, secrets};
use axum::Extension;
use axum::body::Body;
use axum::extract::{FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::response::Response;
use chefdash_formats::room::{Hello, ToRoom};
use chefdash_formats::wire::ErrorCode;
use chefdash_formats::wire::endpoints::CheckRoom;
use serde::Deserialize;
use std::fmt::Display;
use std::sync::Arc;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

enum Caller {
    Player(Address),
    /// Another node, which has already counted the player against their rates.
    Node,
}

enum Destination {
    ThisNode(RoomHandle, Hello),
    OtherNode(Box<OwnerSocket>),
}

async fn identify(rooms: &Rooms, parts: &mut Parts) -> Result<Caller> {
    match parts.headers.get(relay::TARGET_NODE) {
        Some(node_id) if *node_id == rooms.node_id => Ok(Caller::Node),
        Some(_) => Err(room_is_moving()),
        None => Address::from_request_parts(parts, &rooms.node)
            .await
            .map(Caller::Player),
    }
}

pub async fn accept_socket(
    Extension(rooms): Extension<Arc<Rooms>>,
    Path(code): Path<String>,
    request: Request,
) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    let caller = identify(&rooms, &mut parts).await?;
    let request = Request::from_parts(parts, body);
    let code = stored_code(&code);
    let response = create_response_with_body(&request, Body::empty).map_err(not_a_websocket)?;
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let Some((stream, read_ahead)) = take_over(upgrade).await else {
            return;
        };
        let has_files = capacity::has_files_for_room_socket(&stream);
        let mut socket = Socket::new(stream, read_ahead);
        if !has_files {
            return socket.close(Some(capacity::server_full("open files")));
        }
        if !memory::has_space_for_new_socket() {
            return socket.close(Some(capacity::server_full("memory for rooms")));
        }
        match Box::pin(greet(&rooms, caller, &code, &mut socket)).await {
            Ok(Destination::ThisNode(room, hello)) => {
                _ = room.send(Box::new(Arrival { socket, hello }))
            }
            Ok(Destination::OtherNode(owner)) => _ = tokio::spawn(relay::run(socket, *owner)),
            Err(refusal) => socket.close(Some(refusal)),
        }
    });
    Ok(response)
}

/// A browser always asks for a WebSocket properly, so something on the way has changed the request.
fn not_a_websocket(cause: impl Display) -> Refusal {
    static LOG_RATE: LogRate = LogRate::new();
    const ADVICE: &str = "a request for a room's socket did not arrive as a WebSocket; \
        have the proxy use HTTP/1.1, and pass on the Upgrade and Connection headers";
    if LOG_RATE.allows() {
        tracing::warn!(%cause, "{ADVICE}");
    }
    Refusal::new(ErrorCode::NoWebSocket, ADVICE)
}

/// Succeeds if the room exists. It counts against the same rate as a hello, so it gives a guesser
/// no more tries.
pub async fn check_room(
    node: NodeState,
    Address(address): Address,
    Path(code): Path<String>,
) -> Result<Success<CheckRoom>> {
    node.rates.new_seats.check(&address)?;
    let code = stored_code(&code);
    let mut connection = node.database.read().await?;
    let owner = queries::rooms::find_owner(&mut connection, &code, node.now()).await?;
    owner.ok_or_else(Refusal::unknown_room)?;
    Ok(Success::new(()))
}

/// Returns a typed room code as the database has it.
fn stored_code(typed: &str) -> String {
    secrets::normalise_code(typed).replace('-', "")
}

/// Reads nothing but a hello's version, because the rest of a newer hello may be unreadable.
fn stated_version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct FirstMessage {
        hello: Versioned,
    }
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let first: FirstMessage = serde_json::from_str(text).ok()?;
    Some(first.hello.version)
}

/// Returns the socket's hello, and the text that it was sent as.
async fn receive_hello(socket: &mut Socket) -> Result<(Hello, String)> {
    let no_hello = || {
        Refusal::new(
            ErrorCode::NoHello,
            "the first message is a hello, within ten seconds",
        )
    };
    let frame = timeout(HELLO_TIME, socket.recv())
        .await
        .map_err(|_| no_hello())?;
    let text = match &frame {
        Ok(Message::Text(text)) => text.to_string(),
        _ => String::new(),
    };
    if let Some(version) = stated_version(&text) {
        check_hello_version(version)?;
    }
    match sockets::decode(frame) {
        Some(Received::Message(ToRoom::Hello(hello))) => Ok((hello, text)),
        Some(Received::Unreadable(refusal) | Received::End(Some(refusal))) => Err(refusal),
        _ => Err(no_hello()),
    }
}

async fn greet(
    rooms: &Arc<Rooms>,
    caller: Caller,
    code: &str,
    socket: &mut Socket,
) -> Result<Destination> {
    let (mut hello, text) = receive_hello(socket).await?;
    // A right code counts against the rate too. Otherwise a guesser who is being refused would still
    // learn which codes are right.
    if let Caller::Player(Address(address)) = &caller
        && hello.key.is_none()
    {
        rooms.node.rates.new_seats.check(address)?;
    }
    hello.name = hello.name.as_deref().map(names::allowed).transpose()?;
    match (lease::locate(rooms, code).await?, caller) {
        (Some(Location::ThisNode(room)), _) => Ok(Destination::ThisNode(room, hello)),
        (Some(Location::OtherNode(owner)), Caller::Player(_)) => {
            match timeout(HELLO_TIME / 5, relay::connect(&owner, code, &text)).await {
                Ok(Some(owner)) => Ok(Destination::OtherNode(owner.into())),
                _ => Err(room_is_moving()),
            }
        }
        // A socket is relayed only once, so that it cannot go round in a circle.
        (Some(Location::OtherNode(_)), Caller::Node) => Err(room_is_moving()),
        // A room that exists refuses an invented key as an unknown seat. A missing room gives the
        // same answer, so that an invented key cannot reveal whether a room exists.
        (None, _) if hello.key.is_some() => Err(Refusal::unknown_seat()),
        (None, _) => Err(Refusal::unknown_room()),
    }
}
