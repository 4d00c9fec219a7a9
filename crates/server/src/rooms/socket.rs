//! A player's WebSocket.
//!
//! In a round, taps are needed only ten times a second, and waking the node for each would cost more
//! than checking it. So a socket can leave Tokio, to be swept with the others of its room.

use super::memory::Usage;
use crate::limits::{
    MESSAGE_BYTES, READ_BUFFER_BYTES, SOCKET_BYTES, SOCKET_BYTES_A_SECOND, WRITE_BUFFER_BYTES,
};
use socket2::SockRef;
use std::io::{self, ErrorKind, Read, Write};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};
use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tokio_tungstenite::tungstenite::{Error, Message, Result};

pub struct Socket {
    protocol: WebSocketContext,
    pipe: Pipe,
}

/// A message as the network carries it, made once for all who get it.
pub struct Framed(Vec<u8>);

impl Framed {
    pub fn text(text: String) -> Self {
        let frame = Frame::message(text, OpCode::Data(Data::Text), true);
        let mut bytes = Vec::with_capacity(frame.len());
        // A `Vec` takes every write.
        _ = frame.format(&mut bytes);
        Self(bytes)
    }
}

/// A stream that takes each write whole, so that no frame is ever cut by another.
struct Pipe {
    stream: Stream,
    unsent: Vec<u8>,
    /// How many bytes have been read since this time.
    read: (usize, Instant),
    /// How many bytes have been read since the last whole message.
    partial_message: usize,
    /// The most that `partial_message` has been. The read buffer grows to it, and never shrinks.
    largest_message: usize,
    usage: Usage,
}

impl Pipe {
    /// It fails if the buffers have grown while the node has no memory left for rooms.
    fn count_memory(&mut self) -> io::Result<()> {
        // A buffer doubles as it grows.
        let buffers = self.unsent.capacity() + 2 * self.largest_message;
        if self.usage.set(SOCKET_BYTES + buffers) {
            Ok(())
        } else {
            Err(ErrorKind::OutOfMemory.into())
        }
    }
}

enum Stream {
    /// It wakes the task that reads it.
    Waking(TcpStream),
    /// It wakes nobody.
    Swept {
        stream: mio::net::TcpStream,
        /// A read came back short, so the next need not ask the system. Windows has to be asked.
        /// If the peer closed just after its last message, a later write finds that out.
        is_drained: bool,
    },
    /// It could not be moved between the two.
    Broken,
}

impl Read for Pipe {
    /// It fails once too much has come too quickly.
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.read.0 > SOCKET_BYTES_A_SECOND {
            if self.read.1.elapsed() < Duration::from_secs(1) {
                return Err(ErrorKind::QuotaExceeded.into());
            }
            self.read = (0, Instant::now());
        }
        let count = self.stream.take(bytes)?;
        self.read.0 += count;
        self.partial_message += count;
        if self.partial_message > self.largest_message.max(READ_BUFFER_BYTES) {
            self.largest_message = self.partial_message;
            self.count_memory()?;
        }
        Ok(count)
    }
}

impl Stream {
    fn take(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Waking(stream) => stream.try_read(bytes),
            Self::Swept { stream, is_drained } => {
                if std::mem::take(is_drained) {
                    return Err(ErrorKind::WouldBlock.into());
                }
                let count = stream.read(bytes)?;
                *is_drained = cfg!(unix) && count < bytes.len();
                Ok(count)
            }
            Self::Broken => Err(ErrorKind::NotConnected.into()),
        }
    }
    /// How many of `bytes` the network took.
    fn offer(&self, bytes: &[u8]) -> io::Result<usize> {
        let taken = match self {
            // Tokio would hold back a write to a stream that has only just come back to it.
            Self::Waking(stream) => SockRef::from(stream).send(bytes),
            Self::Swept { stream, .. } => SockRef::from(stream).send(bytes),
            Self::Broken => Err(ErrorKind::NotConnected.into()),
        };
        match taken {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(0),
            taken => taken,
        }
    }
}

impl Write for Pipe {
    /// It fails once too much is unsent.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        let taken = match self.unsent.is_empty() {
            true => self.stream.offer(bytes)?,
            false => 0,
        };
        if self.unsent.len() + bytes.len() - taken > WRITE_BUFFER_BYTES {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        self.unsent.extend(&bytes[taken..]);
        self.count_memory()?;
        Ok(bytes.len())
    }

    /// Sends what it can without waiting.
    fn flush(&mut self) -> io::Result<()> {
        if !self.unsent.is_empty() {
            self.unsent.drain(..self.stream.offer(&self.unsent)?);
            if self.unsent.is_empty() {
                self.unsent.shrink_to_fit();
            }
        }
        Ok(())
    }
}

impl Socket {
    pub fn new(stream: TcpStream, read_ahead: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(MESSAGE_BYTES))
            .max_frame_size(Some(MESSAGE_BYTES));
        let mut usage = Usage::default();
        usage.set(SOCKET_BYTES);
        Self {
            protocol: WebSocketContext::from_partially_read(read_ahead, Role::Server, Some(config)),
            pipe: Pipe {
                stream: Stream::Waking(stream),
                unsent: Vec::new(),
                read: (0, Instant::now()),
                partial_message: 0,
                largest_message: 0,
                usage,
            },
        }
    }

    pub fn is_swept(&self) -> bool {
        matches!(self.pipe.stream, Stream::Swept { .. })
    }

    /// From now on, `sweeper` reports under `token` that there is more to read.
    pub fn join(&mut self, sweeper: &mio::Registry, token: mio::Token) {
        let join = |stream: TcpStream| {
            let mut stream = mio::net::TcpStream::from_std(stream.into_std()?);
            sweeper.register(&mut stream, token, mio::Interest::READABLE)?;
            io::Result::Ok(Stream::Swept {
                stream,
                is_drained: false,
            })
        };
        self.pipe.stream = match std::mem::replace(&mut self.pipe.stream, Stream::Broken) {
            Stream::Waking(stream) => join(stream).unwrap_or(Stream::Broken),
            other => other,
        };
    }

    /// From now on, it wakes its task again.
    pub fn leave_sweeper(&mut self) {
        self.pipe.stream = match std::mem::replace(&mut self.pipe.stream, Stream::Broken) {
            Stream::Swept { stream, .. } => {
                TcpStream::from_std(stream.into()).map_or(Stream::Broken, Stream::Waking)
            }
            other => other,
        };
    }

    pub fn poll_recv(&mut self, context: &mut Context) -> Poll<Result<Message>> {
        loop {
            match self.protocol.read(&mut self.pipe) {
                Err(Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => {}
                read => {
                    // A ping or a pong may come between the parts of a message.
                    if !matches!(read, Ok(Message::Ping(_) | Message::Pong(_))) {
                        self.pipe.partial_message = 0;
                    }
                    return Poll::Ready(read);
                }
            }
            let Stream::Waking(stream) = &self.pipe.stream else {
                return Poll::Pending;
            };
            ready!(stream.poll_read_ready(context))?;
        }
    }

    pub async fn recv(&mut self) -> Result<Message> {
        self.leave_sweeper();
        std::future::poll_fn(|context| self.poll_recv(context)).await
    }

    /// What the network does not take now is kept until the next call. It fails if that is too much.
    pub fn write<'a>(&mut self, mut frames: impl Iterator<Item = &'a Framed>) -> io::Result<()> {
        self.pipe.flush()?;
        frames.try_for_each(|own| self.pipe.write_all(&own.0))
    }

    /// It does not wait either.
    pub fn ping(&mut self) -> Result<()> {
        self.protocol
            .write(&mut self.pipe, Message::Ping(Default::default()))
    }

    /// Waits until the network has taken it.
    pub async fn send(&mut self, message: Message) -> Result<()> {
        self.leave_sweeper();
        match message {
            // This also answers the peer's own close, after which a write is refused.
            Message::Close(frame) => self.protocol.close(&mut self.pipe, frame)?,
            message => self.protocol.write(&mut self.pipe, message)?,
        }
        let Pipe { stream, unsent, .. } = &mut self.pipe;
        while let (Stream::Waking(stream), false) = (&*stream, unsent.is_empty()) {
            let offer = || SockRef::from(stream).send(unsent);
            let taken = stream.async_io(Interest::WRITABLE, offer).await?;
            unsent.drain(..taken);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures_util::{SinkExt, StreamExt};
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
        let is_taken = |&own: &usize| socket.write([Framed::text(numbered(own))].iter()).is_ok();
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
        // The second's allowance is nearly spent, and the second outlasts a slow machine.
        socket.pipe.read = (
            SOCKET_BYTES_A_SECOND - 1000,
            Instant::now() + Duration::from_secs(600),
        );
        let frames = [
            &[1, 0x80, 0, 0, 0, 0][..],
            &[0, 0x80, 0, 0, 0, 0].repeat(1000),
        ]
        .concat();
        client.get_ref().writable().await.unwrap();
        assert_eq!(client.get_ref().try_write(&frames).unwrap(), frames.len());
        let heard = socket.recv().await;
        assert!(matches!(heard, Err(Error::Io(cause)) if cause.kind() == ErrorKind::QuotaExceeded));
    }

    #[tokio::test]
    async fn a_close_is_answered() {
        let (mut socket, mut client) = pair().await;
        client.send(Message::Close(None)).await.unwrap();
        assert!(socket.recv().await.unwrap().is_close());
        super::super::line::turn_away(socket, None);
        assert!(client.next().await.unwrap().unwrap().is_close());
    }

    #[tokio::test]
    async fn no_message_is_lost_on_the_way_to_a_sweeper_and_back() {
        let (mut socket, mut client) = pair().await;
        let mut sweeper = mio::Poll::new().unwrap();
        let mut events = mio::Events::with_capacity(1);
        let mut context = Context::from_waker(std::task::Waker::noop());
        for number in 0..20 {
            client.send(numbered(number).into()).await.unwrap();
            if number == 0 {
                socket.join(sweeper.registry(), mio::Token(7));
            }
            let heard = loop {
                match socket.poll_recv(&mut context) {
                    Poll::Ready(heard) => break heard.unwrap(),
                    Poll::Pending => sweeper.poll(&mut events, None).unwrap(),
                }
            };
            assert_eq!(heard, numbered(number).into());
        }
        client.send("after".into()).await.unwrap();
        assert_eq!(socket.recv().await.unwrap(), "after".into());
        assert!(!socket.is_swept());
    }
}
