//! Reading a request's body, whatever type it claims to be, within the node's memory.

use super::Memory;
use crate::{Refusal, Result, limits};
use axum::body::{BodyDataStream, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use chefdash_formats::encoding;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use std::borrow::Cow;

fn too_large(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
}

fn cut_short_or_over(limit: usize) -> Refusal {
    too_large(format!("the body is cut short, or over {limit} bytes"))
}

/// The body, once there is memory to parse it as JSON.
pub async fn bytes(request: Request, limit: usize) -> Result<Vec<u8>> {
    let memory = Memory::of(request.extensions())?;
    let stated = request.body().size_hint().exact();
    if stated.is_some_and(|length| length > limit as u64) {
        return Err(cut_short_or_over(limit));
    }
    let expected = stated.map_or(limit, |length| length as usize);
    let mut pieces = request.into_body().into_data_stream();
    if let Err(refusal) = memory.reserve_for_body(expected).await {
        // A client that is still sending when its connection closes never sees the refusal.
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
        let Some(piece) = next.map_err(|_| Refusal::too_slow("the body stopped coming"))? else {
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
    // In UTF-16 the ends of strings cannot be found byte by byte, so everything is counted.
    let is_utf16 = json.contains(&0);
    let (mut size, mut is_in_string, mut is_escaped) = (2 * json.len(), false, false);
    for &byte in json {
        if is_in_string {
            is_in_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            continue;
        }
        match byte {
            b'"' => is_in_string = !is_utf16,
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
    Refusal::new(StatusCode::BAD_REQUEST, "bad_json", short)
}

/// UTF-8 is read where it lies. Only another encoding is copied.
fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match std::str::from_utf8(bytes) {
        Ok("") => Ok("{}".into()),
        Ok(text) if !text.contains('\0') => Ok(text.trim_start_matches('\u{FEFF}').into()),
        _ => Ok(encoding::decode(bytes, bytes.len())
            .map_err(bad_json)?
            .into()),
    }
}

/// JSON of up to `LIMIT` bytes. An empty body reads as `{}`.
pub struct Body<T, const LIMIT: usize = { limits::BODY_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Body<T, LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = bytes(request, LIMIT).await?;
        serde_json::from_str(&text_of(&bytes)?)
            .map(Self)
            .map_err(bad_json)
    }
}
