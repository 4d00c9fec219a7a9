//! The bytes under a WebSocket, with the limits on how many are read and how many are buffered.

use crate::limits::{READ_BUFFER_BYTES, SOCKET_BYTES, SOCKET_BYTES_A_SECOND, WRITE_BUFFER_BYTES};
use crate::rooms::memory::Usage;
use socket2::SockRef;
use std::io::{self, ErrorKind, Read, Write};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use tokio::io::Interest;
use tokio::net::TcpStream;

/// Sends without waiting, and returns how many of the bytes the network took. It asks the system
/// itself, because Tokio refuses a write until it has seen that the stream is writable.
fn try_send(stream: &TcpStream, bytes: &[u8]) -> io::Result<usize> {
    match SockRef::from(stream).send(bytes) {
        Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(0),
        sent => sent,
    }
}

/// A stream that accepts each write whole, so that one frame is never cut into by another.
pub struct BufferedStream {
    stream: TcpStream,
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
            stream,
            unsent: Vec::new(),
            bytes_read: 0,
            counting_since: Instant::now(),
            partial_message: 0,
            largest_message: 0,
            usage,
        }
    }

    pub fn poll_read_ready(&self, context: &mut Context) -> Poll<io::Result<()>> {
        self.stream.poll_read_ready(context)
    }

    /// Notes that the bytes read so far have made a whole message.
    pub fn end_message(&mut self) {
        self.partial_message = 0;
    }

    /// Waits until the network has taken everything.
    pub async fn send_unsent(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            let send = || SockRef::from(&self.stream).send(&self.unsent);
            let sent = self.stream.async_io(Interest::WRITABLE, send).await?;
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
        let count = self.stream.try_read(bytes)?;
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
            try_send(&self.stream, bytes)?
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
            self.unsent.drain(..try_send(&self.stream, &self.unsent)?);
            if self.unsent.is_empty() {
                self.unsent.shrink_to_fit();
            }
        }
        Ok(())
    }
}
