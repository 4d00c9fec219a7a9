//! A player's WebSocket, which turns a stream of bytes into messages.

use super::stream::BufferedStream;
use crate::limits::{MESSAGE_BYTES, READ_BUFFER_BYTES};
use crate::refusal::Refusal;
use chefdash_formats::room::FromRoom;
use std::io::{self, ErrorKind, Write};
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tokio_tungstenite::tungstenite::{Error, Message, Result};

/// How long a socket that is being closed has to read the reason.
const CLOSING_TIME: Duration = Duration::from_secs(2);

pub struct Socket {
    protocol: WebSocketContext,
    pub(super) stream: BufferedStream,
}

/// A message as the network carries it. It is encoded once for all the sockets that get it.
pub struct EncodedMessage(Vec<u8>);

impl EncodedMessage {
    pub fn new(message: &FromRoom) -> Self {
        Self::text(to_json(message))
    }

    fn text(text: String) -> Self {
        let frame = Frame::message(text, OpCode::Data(Data::Text), true);
        let mut bytes = Vec::with_capacity(frame.len());
        // Writing to a `Vec` cannot fail.
        _ = frame.format(&mut bytes);
        Self(bytes)
    }
}

fn to_json(message: &FromRoom) -> String {
    serde_json::to_string(message).unwrap_or_default()
}

impl Socket {
    pub fn new(stream: TcpStream, read_ahead: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(MESSAGE_BYTES))
            .max_frame_size(Some(MESSAGE_BYTES));
        Self {
            protocol: WebSocketContext::from_partially_read(read_ahead, Role::Server, Some(config)),
            stream: BufferedStream::new(stream),
        }
    }

    pub(super) fn poll_recv(&mut self, context: &mut Context) -> Poll<Result<Message>> {
        loop {
            match self.protocol.read(&mut self.stream) {
                Err(Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => {}
                read => {
                    // A ping or a pong can arrive between the parts of a longer message.
                    if !matches!(read, Ok(Message::Ping(_) | Message::Pong(_))) {
                        self.stream.end_message();
                    }
                    return Poll::Ready(read);
                }
            }
            ready!(self.stream.poll_read_ready(context))?;
        }
    }

    pub async fn recv(&mut self) -> Result<Message> {
        std::future::poll_fn(|context| self.poll_recv(context)).await
    }

    /// Sends without waiting. Whatever the network does not take is kept until the next call, and
    /// the call fails if that is too much.
    pub(super) fn write<'a>(
        &mut self,
        messages: impl Iterator<Item = &'a EncodedMessage>,
    ) -> io::Result<()> {
        self.stream.flush()?;
        for EncodedMessage(bytes) in messages {
            self.stream.write_all(bytes)?;
        }
        Ok(())
    }

    /// Sends a ping without waiting.
    pub(super) fn ping(&mut self) -> Result<()> {
        self.protocol
            .write(&mut self.stream, Message::Ping(Default::default()))
    }

    /// Sends a message, and waits until the network has taken it.
    pub async fn send(&mut self, message: Message) -> Result<()> {
        match message {
            // This also answers a close from the peer, after which `write` would be refused.
            Message::Close(frame) => self.protocol.close(&mut self.stream, frame)?,
            message => self.protocol.write(&mut self.stream, message)?,
        }
        Ok(self.stream.send_unsent().await?)
    }

    /// Sends the reason, if there is one, and closes the socket in the background.
    pub fn close(mut self, reason: Option<Refusal>) {
        let closing = async move {
            if let Some(refusal) = reason {
                self.send(to_json(&FromRoom::Refused(refusal.to_wire())).into())
                    .await?;
            }
            self.send(Message::Close(None)).await?;
            // A socket that is closed with something unread loses what it was still sending.
            while self.recv().await.is_ok() {}
            Ok::<_, Error>(())
        };
        tokio::spawn(tokio::time::timeout(CLOSING_TIME, closing));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{SOCKET_BYTES_A_SECOND, WRITE_BUFFER_BYTES};
    use futures_util::{SinkExt, StreamExt};
    use std::time::Instant;
    use tokio::net::TcpListener;
    use tokio_tungstenite::WebSocketStream;

    async fn pair() -> (Socket, WebSocketStream<TcpStream>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap());
        let client = WebSocketStream::from_raw_socket(client.await.unwrap(), Role::Client, None);
        let socket = Socket::new(listener.accept().await.unwrap().0, Vec::new());
        (socket, client.await)
    }

    fn numbered(number: usize) -> String {
        format!("{number:09999}")
    }

    #[tokio::test]
    async fn a_client_that_stops_reading_is_given_up_and_what_was_taken_arrives_whole() {
        let (mut socket, mut client) = pair().await;
        let is_taken = |&number: &usize| {
            socket
                .write([EncodedMessage::text(numbered(number))].iter())
                .is_ok()
        };
        let taken = (0..10_000).take_while(is_taken).count();
        assert!((WRITE_BUFFER_BYTES / 10_000..10_000).contains(&taken));
        let read = async {
            for number in 0..taken {
                assert_eq!(
                    client.next().await.unwrap().unwrap(),
                    numbered(number).into()
                );
            }
            assert_eq!(client.next().await.unwrap().unwrap(), "last".into());
        };
        tokio::join!(read, socket.send("last".into())).1.unwrap();
    }

    #[tokio::test]
    async fn a_flood_of_empty_frames_ends_the_socket() {
        let (mut socket, client) = pair().await;
        // This uses up nearly all of one second's allowance, and makes that second outlast a slow
        // machine.
        socket.stream.bytes_read = SOCKET_BYTES_A_SECOND - 1000;
        socket.stream.counting_since = Instant::now() + Duration::from_secs(600);
        let frames = [
            &[1, 0x80, 0, 0, 0, 0][..],
            &[0, 0x80, 0, 0, 0, 0].repeat(1000),
        ]
        .concat();
        client.get_ref().writable().await.unwrap();
        assert_eq!(client.get_ref().try_write(&frames).unwrap(), frames.len());
        let received = socket.recv().await;
        assert!(
            matches!(received, Err(Error::Io(cause)) if cause.kind() == ErrorKind::QuotaExceeded)
        );
    }

    #[tokio::test]
    async fn a_close_is_answered() {
        let (mut socket, mut client) = pair().await;
        client.send(Message::Close(None)).await.unwrap();
        assert!(socket.recv().await.unwrap().is_close());
        socket.close(None);
        assert!(client.next().await.unwrap().unwrap().is_close());
    }
}
