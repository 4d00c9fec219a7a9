//! Passing a player's socket on to the node that runs their room.
//!
//! Messages are relayed as text and are not decoded, so a field that this node does not know still
//! reaches the other one.

use super::sockets::Socket;
use crate::limits::{CLOSE_AFTER, READ_BUFFER_BYTES};
use crate::queries::rooms::RoomOwner;
use chefdash_formats::wire::endpoints::{API_ROOT, Endpoint, RoomSocket};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// The header in which a relayed socket names the id of the node that it is meant for.
pub const TARGET_NODE: &str = "chefdash-node";

pub type OwnerSocket = WebSocketStream<TcpStream>;

/// Opens a socket to the room on its owner, and sends the player's hello on it.
pub async fn connect(owner: &RoomOwner, code: &str, hello: &str) -> Option<OwnerSocket> {
    let stream = TcpStream::connect(&owner.address).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let path = RoomSocket { code: code.into() }.path();
    let url = format!("ws://{}/{API_ROOT}{path}", owner.address)
        .parse()
        .ok()?;
    let request = ClientRequestBuilder::new(url).with_header(TARGET_NODE, &owner.node_id);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0);
    let (mut socket, _) = client_async_with_config(request, stream, Some(config))
        .await
        .ok()?;
    socket.send(hello.into()).await.ok()?;
    Some(socket)
}

/// Passes messages both ways, until either side closes, stalls or falls silent.
pub async fn run(mut player: Socket, mut owner: OwnerSocket) {
    let mut last_heard = Instant::now();
    loop {
        let pass_one = async {
            tokio::select! {
                message = player.recv() => {
                    last_heard = Instant::now();
                    match message.ok()? {
                        text @ Message::Text(_) => owner.send(text).await.ok(),
                        Message::Close(_) => None,
                        // Anything else goes on as a pong, so that the owner counts it against the
                        // player's rate.
                        _ => owner.send(Message::Pong(Default::default())).await.ok(),
                    }
                }
                message = owner.next() => match message?.ok()? {
                    message @ (Message::Text(_) | Message::Ping(_)) => player.send(message).await.ok(),
                    _ => None,
                },
            }
        };
        if timeout(CLOSE_AFTER, pass_one).await != Ok(Some(()))
            || last_heard.elapsed() > CLOSE_AFTER
        {
            return player.close(None);
        }
    }
}
