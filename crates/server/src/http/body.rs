//! Reading a request's body, whatever type it claims to be.

use crate::{Refusal, Result, limits};
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use chefdash_formats::encoding;
use serde::de::DeserializeOwned;

pub async fn bytes(request: Request, limit: usize) -> Result<Bytes> {
    let too_large = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "too_large",
            format!("the body is cut short, or over {limit} bytes"),
        )
    };
    let stated = request
        .headers()
        .get(header::CONTENT_LENGTH)
        .and_then(|own| own.to_str().ok()?.parse::<usize>().ok());
    if stated.is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    axum::body::to_bytes(request.into_body(), limit)
        .await
        .map_err(|_| too_large())
}

/// JSON of up to `LIMIT` bytes. An empty body reads as `{}`.
pub struct Body<T, const LIMIT: usize = { limits::BODY_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Body<T, LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bad = |cause: String| {
            let short = String::from_iter(cause.chars().take(200));
            Refusal::new(StatusCode::BAD_REQUEST, "bad_json", short)
        };
        let bytes = bytes(request, LIMIT).await?;
        let text = encoding::decode(if bytes.is_empty() { b"{}" } else { &bytes }, LIMIT)
            .map_err(|fault| bad(fault.to_string()))?;
        serde_json::from_str(&text)
            .map(Self)
            .map_err(|cause| bad(cause.to_string()))
    }
}
