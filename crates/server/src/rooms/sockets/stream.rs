//! The bytes under a WebSocket, with the limits on how many are read and how many are buffered.

use crate::limits::{READ_BUFFER_BYTES, SOCKET_BYTES, SOCKET_BYTES_A_SECOND, WRITE_BUFFER_BYTES};
use crate::rooms::memory::Usage;
use socket2::SockRef;
use std::io::{self, ErrorKind, Read, Write};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use tokio::io::Interest;
use tokio::net::TcpStream;

enum Transport {
    /// Tokio wakes the task that reads this stream.
    Tokio(TcpStream),
    /// A room's poller watches this stream, and nothing is woken.
    Poller {
        stream: mio::net::TcpStream,
        /// Whether the last read did not fill its buffer, so that the next one need not ask the
        /// system. Windows always has to be asked. If the peer closed just after its last message,
        /// a later write finds that out.
        is_drained: bool,
    },
    /// The stream could not be moved between Tokio and a poller.
    Broken,
}

impl Transport {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Tokio(stream) => stream.try_read(bytes),
            Self::Poller { stream, is_drained } => {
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

    /// Sends without waiting, and returns how many of the bytes the network took.
    fn try_send(&self, bytes: &[u8]) -> io::Result<usize> {
        let sent = match self {
            // This bypasses Tokio, which would hold back a write to a stream that has just returned
            // from a poller.
            Self::Tokio(stream) => SockRef::from(stream).send(bytes),
            Self::Poller { stream, .. } => SockRef::from(stream).send(bytes),
            Self::Broken => Err(ErrorKind::NotConnected.into()),
        };
        match sent {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(0),
            sent => sent,
        }
    }
}

/// A stream that accepts each write whole, so that one frame is never cut into by another.
pub struct BufferedStream {
    transport: Transport,
    unsent: Vec<u8>,
    /// The number of bytes that have been read since `counting_since`.
    pub(super) bytes_read: usize,
    pub(super) counting_since: Instant,
    /// The number of bytes that have been read since the last whole message.
    partial_message: usize,
    /// The most that `partial_message` has been. The read buffer grows to that, and never shrinks.
    largest_message: usize,
    usage: Usage,
}

impl BufferedStream {
    pub fn new(stream: TcpStream) -> Self {
        let mut usage = Usage::default();
        usage.set(SOCKET_BYTES);
        Self {
            transport: Transport::Tokio(stream),
            unsent: Vec::new(),
            bytes_read: 0,
            counting_since: Instant::now(),
            partial_message: 0,
            largest_message: 0,
            usage,
        }
    }

    pub fn is_with_poller(&self) -> bool {
        matches!(self.transport, Transport::Poller { .. })
    }

    /// After this, `poller` reports under `token` that the stream has more to read.
    pub fn move_to_poller(&mut self, poller: &mio::Registry, token: mio::Token) {
        let register = |stream: TcpStream| {
            let mut stream = mio::net::TcpStream::from_std(stream.into_std()?);
            poller.register(&mut stream, token, mio::Interest::READABLE)?;
            io::Result::Ok(Transport::Poller {
                stream,
                is_drained: false,
            })
        };
        self.transport = match std::mem::replace(&mut self.transport, Transport::Broken) {
            Transport::Tokio(stream) => register(stream).unwrap_or(Transport::Broken),
            other => other,
        };
    }

    /// After this, the stream wakes the task that reads it again.
    pub fn return_to_tokio(&mut self) {
        self.transport = match std::mem::replace(&mut self.transport, Transport::Broken) {
            Transport::Poller { stream, .. } => {
                TcpStream::from_std(stream.into()).map_or(Transport::Broken, Transport::Tokio)
            }
            other => other,
        };
    }

    /// A stream that is with a poller is never ready here, and does not wake the task.
    pub fn poll_read_ready(&self, context: &mut Context) -> Poll<io::Result<()>> {
        match &self.transport {
            Transport::Tokio(stream) => stream.poll_read_ready(context),
            _ => Poll::Pending,
        }
    }

    /// Notes that the bytes read so far have made a whole message.
    pub fn end_message(&mut self) {
        self.partial_message = 0;
    }

    /// Waits until the network has taken everything. The stream has to be with Tokio.
    pub async fn send_unsent(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty()
            && let Transport::Tokio(stream) = &self.transport
        {
            let send = || SockRef::from(stream).send(&self.unsent);
            let sent = stream.async_io(Interest::WRITABLE, send).await?;
            self.unsent.drain(..sent);
        }
        Ok(())
    }

    /// Fails if the buffers have grown while the node has no memory left for rooms.
    fn count_memory(&mut self) -> io::Result<()> {
        // The read buffer counts twice, because it doubles as it grows.
        let buffers = self.unsent.capacity() + 2 * self.largest_message;
        if !self.usage.set(SOCKET_BYTES + buffers) {
            return Err(ErrorKind::OutOfMemory.into());
        }
        Ok(())
    }
}

impl Read for BufferedStream {
    /// Fails once the peer has sent too much too quickly.
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.bytes_read > SOCKET_BYTES_A_SECOND {
            if self.counting_since.elapsed() < Duration::from_secs(1) {
                return Err(ErrorKind::QuotaExceeded.into());
            }
            self.bytes_read = 0;
            self.counting_since = Instant::now();
        }
        let count = self.transport.read(bytes)?;
        self.bytes_read += count;
        self.partial_message += count;
        if self.partial_message > self.largest_message.max(READ_BUFFER_BYTES) {
            self.largest_message = self.partial_message;
            self.count_memory()?;
        }
        Ok(count)
    }
}

impl Write for BufferedStream {
    /// Fails once too much is waiting to be sent.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        let sent = if self.unsent.is_empty() {
            self.transport.try_send(bytes)?
        } else {
            0
        };
        if self.unsent.len() + bytes.len() - sent > WRITE_BUFFER_BYTES {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        self.unsent.extend(&bytes[sent..]);
        self.count_memory()?;
        Ok(bytes.len())
    }

    /// Sends what it can without waiting.
    fn flush(&mut self) -> io::Result<()> {
        if !self.unsent.is_empty() {
            self.unsent.drain(..self.transport.try_send(&self.unsent)?);
            if self.unsent.is_empty() {
                self.unsent.shrink_to_fit();
            }
        }
        Ok(())
    }
}
