//! Reading a request's body within the node's budget of memory. Its `Content-Type` is ignored.

use super::MemoryShare;
use crate::limits;
use crate::refusal::{Refusal, Result};
use axum::body::{BodyDataStream, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use chefdash_formats::wire::ErrorCode;
use chefdash_formats::wire::endpoints::Endpoint;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

fn too_large(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::TooLarge, message)
}

fn cut_short_or_over(limit: usize) -> Refusal {
    too_large(format!("the body is cut short, or over {limit} bytes"))
}

/// Receives the body, and returns it once there is also memory to parse it as JSON.
async fn read_bytes(request: Request, limit: usize) -> Result<Vec<u8>> {
    let memory = MemoryShare::of(request.extensions())?;
    let stated = request.body().size_hint().exact();
    if stated.is_some_and(|length| length > limit as u64) {
        return Err(cut_short_or_over(limit));
    }
    let expected = stated.map_or(limit, |length| length as usize);
    let mut pieces = request.into_body().into_data_stream();
    if let Err(refusal) = memory.reserve_for_body(expected).await {
        // The body is still read, because a client that is sending when its connection closes never
        // sees the refusal.
        receive(&mut pieces, limit, drop).await?;
        return Err(refusal);
    }
    let mut bytes = Vec::with_capacity(expected);
    receive(&mut pieces, limit, |piece| bytes.extend_from_slice(&piece)).await?;

    if bytes.len() > limits::MEDIUM_BYTES {
        memory.begin_large_work().await?;
    }
    let parsed_bytes = size_when_parsed(&bytes);
    if parsed_bytes > limits::LARGE_LANE.working_bytes {
        return Err(too_large("the body has too many values"));
    }
    memory.reserve_for_parsing(parsed_bytes).await?;
    Ok(bytes)
}

async fn receive(
    pieces: &mut BodyDataStream,
    limit: usize,
    mut take: impl FnMut(Bytes),
) -> Result<()> {
    let mut received = 0;
    loop {
        let next = tokio::time::timeout(limits::BODY_SILENCE, pieces.next()).await;
        let Some(piece) =
            next.map_err(|_| Refusal::new(ErrorCode::TooSlow, "the body stopped coming"))?
        else {
            return Ok(());
        };
        let piece = piece.map_err(|_| cut_short_or_over(limit))?;
        received += piece.len();
        if received > limit {
            return Err(cut_short_or_over(limit));
        }
        take(piece);
    }
}

/// About the most memory that `json` takes as a `serde_json::Value`. Its length alone does not
/// tell: a list of tiny objects grows eighty times, and a long string not at all.
fn size_when_parsed(json: &[u8]) -> usize {
    let (mut size, mut is_in_string, mut is_escaped) = (2 * json.len(), false, false);
    for &byte in json {
        if is_in_string {
            is_in_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            continue;
        }
        match byte {
            b'"' => is_in_string = true,
            b'{' => size += 640,
            b'[' => size += 144,
            b':' | b',' => size += 80,
            _ => {}
        }
    }
    size
}

fn bad_json(cause: impl ToString) -> Refusal {
    let short = String::from_iter(cause.to_string().chars().take(200));
    Refusal::new(ErrorCode::BadJson, short)
}

/// The JSON body of the endpoint `E`, in UTF-8 and of up to `LIMIT` bytes. An empty body reads as `{}`.
pub struct Body<E: Endpoint, const LIMIT: usize = { limits::BODY_BYTES }>(pub E::Body);

impl<E, S: Sync, const LIMIT: usize> FromRequest<S> for Body<E, LIMIT>
where
    E: Endpoint<Body: DeserializeOwned>,
{
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read_bytes(request, LIMIT).await?;
        let text = match std::str::from_utf8(&bytes).map_err(bad_json)? {
            "" => "{}",
            text => text.trim_start_matches('\u{FEFF}'),
        };
        serde_json::from_str(text).map(Self).map_err(bad_json)
    }
}

/// A body that is a replay's file or code. It takes no memory until the handler reads it.
pub struct FileBody(Request);

impl FileBody {
    pub async fn read(self) -> Result<Vec<u8>> {
        read_bytes(self.0, limits::FILE_BYTES).await
    }
}

impl<S: Sync> FromRequest<S> for FileBody {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Ok(Self(request))
    }
}
