//! A new socket: its hello, and its way to the node that runs its room.

use super::lease::{self, Owner};
use super::line::{self, Heard};
use super::socket::Socket;
use super::{Arrival, memory, moving, unknown_seat};
use crate::http::{Address, capacity, take_over};
use crate::limits::{HELLO_TIME, READ_BUFFER_BYTES, SILENCE};
use crate::players::{names, secrets};
use crate::{Refusal, Result, Server, State};
use axum::body::Body;
use axum::extract::{FromRequestParts, Path, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use chefdash_formats::room::{Hello, ToRoom};
use futures_util::{SinkExt, StreamExt};
use std::sync::Arc;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// A forwarded socket has the id of the node that it is for here. Only nodes know the ids.
const FOR_NODE: &str = "chefdash-node";

/// A player's address, or none for a socket that another node has counted and forwarded.
pub struct Caller(Option<String>);

impl FromRequestParts<Arc<Server>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        match parts.headers.get(FOR_NODE) {
            Some(node) if *node == server.rooms.node => Ok(Self(None)),
            Some(_) => Err(moving()),
            None => Ok(Self(Some(
                Address::from_request_parts(parts, server).await?.0,
            ))),
        }
    }
}

pub async fn open(
    server: State,
    caller: Caller,
    Path(code): Path<String>,
    request: Request,
) -> Result<Response> {
    let code = secrets::tidy(&code).replace('-', "");
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, "bad_request", cause.to_string()))?;
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let Some((stream, read_ahead)) = take_over(upgrade).await else {
            return;
        };
        let has_files = capacity::has_files_for_room_socket(&stream);
        let mut socket = Socket::new(stream, read_ahead);
        if !has_files {
            return line::turn_away(socket, Some(capacity::server_full("open files")));
        }
        if !memory::has_room_for_more() {
            return line::turn_away(socket, Some(capacity::server_full("memory for rooms")));
        }
        match Box::pin(greet(&server, caller, &code, &mut socket)).await {
            Ok(Way::In(door, hello)) => _ = door.send(Box::new(Arrival { socket, hello })),
            Ok(Way::Through(owner)) => _ = tokio::spawn(relay(socket, *owner)),
            Err(refusal) => line::turn_away(socket, Some(refusal)),
        }
    });
    Ok(response)
}

enum Way {
    In(super::Door, Hello),
    Through(Box<WebSocketStream<TcpStream>>),
}

async fn greet(
    server: &Arc<Server>,
    Caller(address): Caller,
    code: &str,
    socket: &mut Socket,
) -> Result<Way> {
    let first = timeout(HELLO_TIME, socket.recv())
        .await
        .ok()
        .and_then(line::read);
    let mut hello = match first {
        Some(Heard::Message(Ok(ToRoom::Hello(hello)))) => hello,
        Some(Heard::Message(Err(refusal)) | Heard::End(Some(refusal))) => return Err(refusal),
        _ => {
            return Err(Refusal::invalid(
                "no_hello",
                "the first message is a hello, within ten seconds",
            ));
        }
    };
    // A right code counts too, or a guesser who is being refused would still learn which are right.
    if let (Some(address), None) = (&address, &hello.key) {
        server.rates.knocking.check(address)?;
    }
    hello.name = hello.name.map(|own| names::allowed(&own)).transpose()?;
    match lease::find(server, code).await? {
        Some(Owner::Here(door)) => Ok(Way::In(door, hello)),
        Some(Owner::Elsewhere(node, at)) if address.is_some() => {
            let reached = timeout(HELLO_TIME / 5, reach(&node, &at, code, hello)).await;
            Ok(Way::Through(
                reached.ok().flatten().ok_or_else(moving)?.into(),
            ))
        }
        Some(Owner::Elsewhere(..)) => Err(moving()),
        // Nor does a made-up key tell.
        None if hello.key.is_some() => Err(unknown_seat()),
        None => Err(Refusal::unknown(
            "unknown_room",
            "there is no room with that code",
        )),
    }
}

async fn reach(
    node: &str,
    address: &str,
    code: &str,
    hello: Hello,
) -> Option<WebSocketStream<TcpStream>> {
    let stream = TcpStream::connect(address).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let url = format!("ws://{address}/api/v1/rooms/{code}/socket")
        .parse()
        .ok()?;
    let request = ClientRequestBuilder::new(url).with_header(FOR_NODE, node);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    let (mut owner, _) = client_async_with_config(request, stream, Some(config))
        .await
        .ok()?;
    let hello = serde_json::to_string(&ToRoom::Hello(hello)).ok()?;
    owner.send(hello.into()).await.ok()?;
    Some(owner)
}

/// Passes messages both ways, until either side ends, stalls or falls silent.
async fn relay(mut player: Socket, mut owner: WebSocketStream<TcpStream>) {
    let mut heard = tokio::time::Instant::now();
    loop {
        let step = async {
            tokio::select! {
                said = player.recv() => {
                    heard = tokio::time::Instant::now();
                    match said.ok()? {
                        text @ Message::Text(_) => owner.send(text).await.ok(),
                        Message::Close(_) => None,
                        // So that the owner counts it against the player's rate.
                        _ => owner.send(Message::Pong(Default::default())).await.ok(),
                    }
                }
                said = owner.next() => match said?.ok()? {
                    own @ (Message::Text(_) | Message::Ping(_)) => player.send(own).await.ok(),
                    _ => None,
                },
            }
        };
        if timeout(SILENCE, step).await != Ok(Some(())) || heard.elapsed() > SILENCE {
            return line::turn_away(player, None);
        }
    }
}
