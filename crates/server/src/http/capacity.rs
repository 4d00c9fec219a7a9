//! Refusing new connections, with a named error, when the node has no capacity for them.

use crate::log_rate::LogRate;
use crate::refusal::Refusal;
use chefdash_formats::wire::ErrorCode;
use socket2::SockRef;
use std::io::Read;
use std::net::Shutdown;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

/// This many open files are reserved for the database, and for connections that are being refused.
const RESERVED_FILES: u64 = 48;
/// How many connections at once are kept open until their clients have read the refusal.
const LINGERING_CONNECTIONS: usize = 16;
const LINGERING_TIME: Duration = Duration::from_millis(500);

/// How many more files the process may open, and how many it may have in all.
///
/// A new file gets the lowest free number, so a socket that was just opened tells how many are in use.
#[cfg(unix)]
fn files_left(newest: &TcpStream) -> (u64, u64) {
    use std::os::fd::AsRawFd;
    let limit = rlimit::Resource::NOFILE.get_soft().unwrap_or(u64::MAX);
    (limit.saturating_sub(newest.as_raw_fd() as u64), limit)
}

/// Windows has no such limit.
#[cfg(not(unix))]
fn files_left(_: &TcpStream) -> (u64, u64) {
    (u64::MAX, u64::MAX)
}

fn reserved_files(limit: u64) -> u64 {
    RESERVED_FILES.min(limit / 4)
}

pub fn has_files_for_connection(newest: &TcpStream) -> bool {
    let (left, limit) = files_left(newest);
    left > reserved_files(limit)
}

/// A room's socket stays for long, so rooms leave an eighth of the files to the rest of the site.
pub fn has_files_for_room_socket(newest: &TcpStream) -> bool {
    let (left, limit) = files_left(newest);
    left > reserved_files(limit) + limit / 8
}

/// Logs that the node has run out of `lacking`, and returns the refusal for the client.
pub fn server_full(lacking: &'static str) -> Refusal {
    static LOG_RATE: LogRate = LogRate::new();
    if LOG_RATE.allows() {
        tracing::warn!(lacking, "the server is full, and turns new sockets away");
    }
    Refusal::new(
        ErrorCode::ServerFull,
        "the server has no room for another connection; try again",
    )
}

/// Answers without waiting for the request, so that an idle client cannot hold the file.
pub fn turn_away(mut stream: TcpStream, refusal: &Refusal) {
    static LINGERING: Semaphore = Semaphore::const_new(LINGERING_CONNECTIONS);
    let body = serde_json::json!(refusal.to_wire()).to_string();
    let answer = format!(
        "HTTP/1.1 {}\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\
         retry-after: 10\r\ncache-control: no-store\r\nconnection: close\r\n\r\n{body}",
        refusal.status,
        body.len()
    );
    // An error here means that the client has gone already.
    let socket = SockRef::from(&stream);
    _ = socket.send(answer.as_bytes());
    _ = socket.shutdown(Shutdown::Write);
    // Closing a socket with a request unread resets it, and the client may then lose the answer.
    let mut unwanted = [0; 4096];
    _ = (&*socket).read(&mut unwanted);
    let (left, limit) = files_left(&stream);
    if left > reserved_files(limit) / 2
        && let Ok(permit) = LINGERING.try_acquire()
    {
        tokio::spawn(tokio::time::timeout(LINGERING_TIME, async move {
            while stream
                .read(&mut unwanted)
                .await
                .is_ok_and(|count| count > 0)
            {}
            drop(permit);
        }));
    }
}
