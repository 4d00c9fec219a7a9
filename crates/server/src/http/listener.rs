//! Accepting connections, and taking one out of HTTP when it becomes a WebSocket.

use super::{Peer, capacity};
use crate::limits::{CONNECTIONS, HEAD_BYTES};
use crate::log_rate::LogRate;
use axum::Router;
use hyper::server::conn::http1;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::{TokioIo, TokioTimer};
use ipnet::IpNet;
use socket2::SockRef;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, watch};
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

/// How long a client may take to send the head of its next request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// The same for a trusted proxy, which keeps idle connections to use again. If the server closed one
/// first, a request that was just being sent on it would fail. Caddy keeps them for two minutes, and
/// some load balancers for ten.
const PROXY_REQUEST_TIMEOUT: Duration = Duration::from_secs(11 * 60);
/// How long a client may go without reading any of an answer. This is the longer timeout, because a
/// phone's signal comes and goes.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
/// How long the requests in progress have to finish, once the server is told to stop.
const STOPPING_TIME: Duration = Duration::from_secs(10);
/// How long to wait after `accept` has failed, before trying again.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

type Connection = TokioIo<Pin<Box<TimeoutStream<TcpStream>>>>;

/// Serves `routes` until `stop` completes. It replaces `axum::serve`, which has no timeouts, so
/// that idle clients could hold every file that the process may open.
pub async fn serve(
    listener: TcpListener,
    routes: Router,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    let (_, no_more) = mpsc::unbounded_channel();
    serve_with_later_listeners(listener, no_more, routes, &[], stop).await
}

/// Works like [`serve`], and also serves each listener that arrives on `later`. All of them share
/// one limit on connections.
pub async fn serve_with_later_listeners(
    listener: TcpListener,
    mut later: mpsc::UnboundedReceiver<tokio::net::TcpListener>,
    routes: Router,
    trusted_proxies: &[IpNet],
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    let mut listeners = vec![tokio::net::TcpListener::from_std(listener)?];
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(HEAD_BYTES);
    let (connections, mut stop) = (watch::Sender::new(()), std::pin::pin!(stop));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = accept(&listeners) => accepted,
            Some(listener) = later.recv() => {
                listeners.push(listener);
                continue;
            }
            () = &mut stop => break,
        };
        if !capacity::has_files_for_connection(&stream) {
            capacity::turn_away(stream, &capacity::server_full("open files"));
            continue;
        }
        if connections.receiver_count() >= CONNECTIONS {
            capacity::turn_away(stream, &capacity::server_full("connections"));
            continue;
        }
        // A room's messages are small, and each has to be sent without waiting for the next.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(ANSWER_TIMEOUT));
        let routes = routes.clone();
        let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(Peer(peer.ip()));
            routes.clone().oneshot(request)
        });
        let connection: Connection = TokioIo::new(Box::pin(stream));
        let is_proxy = trusted_proxies
            .iter()
            .any(|proxy| proxy.contains(&peer.ip().to_canonical()));
        http.header_read_timeout(if is_proxy {
            PROXY_REQUEST_TIMEOUT
        } else {
            REQUEST_TIMEOUT
        });
        let connection = http.serve_connection(connection, service);
        // hyper-util's graceful shutdown takes no connection that can become a WebSocket.
        let mut stopping = connections.subscribe();
        tokio::spawn(async move {
            let mut connection = Box::pin(connection.with_upgrades());
            tokio::select! {
                _ = &mut connection => return,
                _ = stopping.changed() => connection.as_mut().graceful_shutdown(),
            }
            let _ = connection.await;
        });
    }
    drop((listeners, later));
    connections.send_replace(());
    let drained = tokio::time::timeout(STOPPING_TIME, connections.closed())
        .await
        .is_ok();
    tracing::info!(drained, "stopped");
    Ok(())
}

async fn accept(listeners: &[tokio::net::TcpListener]) -> (TcpStream, SocketAddr) {
    static LOG_RATE: LogRate = LogRate::new();
    loop {
        let next = std::future::poll_fn(|context| {
            let mut polls = listeners
                .iter()
                .map(|listener| listener.poll_accept(context));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        });
        match next.await {
            Ok(accepted) => return accepted,
            // The client gave up before it was accepted.
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(cause) => {
                if LOG_RATE.allows() {
                    tracing::error!(%cause, "cannot accept a connection");
                }
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// Returns the bare stream of a connection that [`serve`] has upgraded, and any bytes already read
/// from it.
pub async fn take_over(upgrade: OnUpgrade) -> Option<(TcpStream, Vec<u8>)> {
    let parts = upgrade.await.ok()?.downcast::<Connection>().ok()?;
    // A pinned stream cannot be moved out, so its file descriptor is duplicated.
    let copy = SockRef::from(parts.io.inner().get_ref()).try_clone().ok()?;
    let stream = TcpStream::from_std(copy.into()).ok()?;
    // The bytes are copied, because a slice would keep the whole of hyper's buffer alive.
    Some((stream, parts.read_buf.to_vec()))
}
