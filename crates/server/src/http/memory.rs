//! One request's share of the node's [`Budget`](crate::limits::budget::Budget).
//!
//! A small request reserves nothing. A medium or a large one queues in the lane for its size. It
//! first takes a turn, which limits how many requests one sender has in that lane.

use crate::limits::budget::{Reservation, Turn};
use crate::limits::{MEDIUM_BYTES, MEDIUM_WORK_BYTES, SENDING_TIME, SMALL_BYTES, SMALL_WORK_BYTES};
use crate::node::{Node, NodeState};
use crate::refusal::{Refusal, Result};
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{Extensions, header};
use axum::middleware::Next;
use axum::response::Response;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use tokio::sync::{Notify, oneshot};

/// A handler that loads much more than it was sent takes this as an argument, and calls
/// [`MemoryShare::reserve`]. A handler need not reserve for its request's body, because
/// the code that reads the body does.
#[derive(Clone)]
pub struct MemoryShare(Arc<Share>);

struct Share {
    node: Arc<Node>,
    held: Mutex<Held>,
    became_large: Notify,
}

#[derive(Default)]
struct Held {
    /// A player's id, or the hash of an address.
    sender: String,
    medium_turn: Option<Turn>,
    large_turn: Option<Turn>,
    is_large_work: bool,
    /// These reservations are given back when the handler has ended.
    work: Vec<Reservation>,
    /// This reservation and the turns are given back when the answer has been sent.
    answer: Option<Reservation>,
}

impl MemoryShare {
    pub(super) fn of(request: &Extensions) -> Result<Self> {
        let memory = request.get::<Self>().cloned();
        memory.ok_or_else(|| Refusal::internal("a request has no share of memory"))
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set_sender(&self, sender: &str) {
        self.held().sender = sender.into();
    }

    /// Waits until there is memory to load `bytes` from the database and answer with them. It
    /// refuses with `busy` if none comes free. The memory is held until the answer has been sent.
    ///
    /// Call it once, and while the handler holds no connection to the database.
    pub async fn reserve(&self, bytes: usize) -> Result<()> {
        if bytes <= SMALL_BYTES {
            return Ok(());
        }
        self.take_turn(bytes).await?;
        if bytes > MEDIUM_BYTES {
            self.begin_large_work().await?;
        }
        let reservation = self.0.node.budget.lane(bytes).sending.take(bytes).await?;
        self.held().answer = Some(reservation);
        Ok(())
    }

    /// Waits until there is memory to receive a body.
    pub(super) async fn reserve_for_body(&self, bytes: usize) -> Result<()> {
        if bytes > SMALL_BYTES {
            self.take_turn(bytes).await?;
            let lane = self.0.node.budget.lane(bytes);
            let reservation = lane.receiving.take(bytes).await?;
            self.held().work.push(reservation);
        }
        Ok(())
    }

    /// Waits until there is memory for what a body becomes when it is parsed.
    pub(super) async fn reserve_for_parsing(&self, bytes: usize) -> Result<()> {
        if bytes > MEDIUM_WORK_BYTES {
            self.begin_large_work().await?;
        } else if bytes > SMALL_WORK_BYTES && !self.held().is_large_work {
            self.take_turn(MEDIUM_BYTES).await?;
            let reservation = self.0.node.budget.medium.working.take(bytes).await?;
            self.held().work.push(reservation);
        }
        Ok(())
    }

    /// Takes the sender's turn in the lane for this size, unless the request has had its turn.
    async fn take_turn(&self, bytes: usize) -> Result<()> {
        let is_large = bytes > MEDIUM_BYTES;
        let sender = {
            let held = self.held();
            if held.large_turn.is_some() || (held.medium_turn.is_some() && !is_large) {
                return Ok(());
            }
            held.sender.clone()
        };
        let turn = self.0.node.budget.lane(bytes).take_turn(&sender).await?;
        if is_large {
            self.held().large_turn = Some(turn);
        } else {
            self.held().medium_turn = Some(turn);
        }
        Ok(())
    }

    /// Waits until no other large request is being worked on. The rest of the handler then runs on
    /// a thread of its own.
    pub(super) async fn begin_large_work(&self) -> Result<()> {
        if self.held().is_large_work {
            return Ok(());
        }
        // `usize::MAX` picks the large lane, and then takes the whole of its working memory.
        self.take_turn(usize::MAX).await?;
        let reservation = self.0.node.budget.large.working.take(usize::MAX).await?;
        self.held().work.push(reservation);
        self.held().is_large_work = true;
        self.0.became_large.notify_one();
        // This hands control to `reserve_memory`, which moves the handler to its own thread.
        tokio::task::yield_now().await;
        Ok(())
    }
}

impl<S: Sync> FromRequestParts<S> for MemoryShare {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Self::of(&parts.extensions)
    }
}

/// The middleware that gives each request its [`MemoryShare`].
pub async fn reserve_memory(node: NodeState, mut request: Request, next: Next) -> Result<Response> {
    let memory = MemoryShare(Arc::new(Share {
        node: node.0,
        held: Mutex::default(),
        became_large: Notify::new(),
    }));
    request.extensions_mut().insert(memory.clone());
    let mut handler = Box::pin(next.run(request));
    let response = tokio::select! {
        biased;
        () = memory.0.became_large.notified() => finish_on_a_thread(handler, memory.clone()).await?,
        response = &mut handler => response,
    };
    let mut held = std::mem::take(&mut *memory.held());
    let bytes = response.body().size_hint().lower() as usize;
    if bytes <= SMALL_BYTES {
        return Ok(response);
    }
    // An answer that nothing was reserved for cannot wait, as it takes up its memory already.
    if held.answer.is_none() {
        let reservation = memory.0.node.budget.lane(bytes).sending.try_take(bytes);
        held.answer = Some(reservation.ok_or_else(Refusal::busy)?);
    }
    held.work.clear();
    hold_until_sent(response, held).await
}

/// Runs the rest of a handler on a thread of its own, because parsing and merging megabytes would
/// stall the other requests on Tokio's worker.
async fn finish_on_a_thread(
    handler: impl Future<Output = Response> + Send + 'static,
    memory: MemoryShare,
) -> Result<Response> {
    let runtime = tokio::runtime::Handle::current();
    let (mut sender, response) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        // If the request is dropped, its memory stays reserved until the handler has stopped too.
        let _memory = memory;
        runtime.block_on(async {
            tokio::select! {
                biased;
                () = sender.closed() => {}
                response = handler => drop(sender.send(response)),
            }
        });
    });
    response.await.map_err(Refusal::internal)
}

struct HeldAnswer {
    bytes: Bytes,
    _held: Held,
}

impl AsRef<[u8]> for HeldAnswer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// The answer goes out in pieces, so that a client who reads it too slowly can be cut off.
async fn hold_until_sent(response: Response, held: Held) -> Result<Response> {
    const PIECE_BYTES: usize = 64 << 10;
    let (mut head, body) = response.into_parts();
    let bytes = axum::body::to_bytes(body, usize::MAX)
        .await
        .map_err(Refusal::internal)?;
    head.headers
        .insert(header::CONTENT_LENGTH, bytes.len().into());
    let answer = Bytes::from_owner(HeldAnswer { bytes, _held: held });
    let started = Instant::now();
    let pieces = (0..answer.len()).step_by(PIECE_BYTES).map(move |start| {
        if started.elapsed() > SENDING_TIME {
            return Err("the client reads too slowly");
        }
        Ok(answer.slice(start..answer.len().min(start + PIECE_BYTES)))
    });
    let body = Body::from_stream(futures_util::stream::iter(pieces));
    Ok(Response::from_parts(head, body))
}
