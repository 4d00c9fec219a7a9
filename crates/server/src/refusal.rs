//! Why a request is not carried out.

use crate::limits::LogRate;
use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use chefdash_formats::wire;
use std::fmt::{self, Display};

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// Programs rely on it.
    pub error: &'static str,
    pub message: String,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, error: &'static str, message: impl Display) -> Self {
        Self {
            status,
            error,
            message: message.to_string(),
        }
    }

    pub(crate) fn invalid(error: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, error, message)
    }

    pub(crate) fn unknown(error: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, error, message)
    }

    pub(crate) fn conflict(error: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, error, message)
    }

    pub(crate) fn forbidden(error: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, error, message)
    }

    pub(crate) fn unavailable(message: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message)
    }

    pub(crate) fn too_slow(message: impl Display) -> Self {
        Self::new(StatusCode::REQUEST_TIMEOUT, "too_slow", message)
    }

    /// The request found a queue full, or waited in it for too long.
    pub(crate) fn busy() -> Self {
        static LOG_RATE: LogRate = LogRate::new();
        if LOG_RATE.allows() {
            tracing::warn!("the server has more work than it can queue, and turns some away");
        }
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "busy",
            "the server has too much work in hand; try again",
        )
    }

    /// Refuses one more where `count` has reached `limit`.
    pub(crate) fn if_full(count: i64, limit: i64, things: &str) -> Result<(), Self> {
        match count < limit {
            true => Ok(()),
            false => Err(Self::conflict(
                "full",
                format!("the limit is {limit} {things}"),
            )),
        }
    }

    /// The cause is logged, and not told.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "internal",
            "the server has a fault",
        )
    }
}

impl From<sqlx::Error> for Refusal {
    fn from(cause: sqlx::Error) -> Self {
        tracing::error!(%cause, "the database failed");
        Self::unavailable("the database is away; try again")
    }
}

/// Only for JSON that the server itself wrote.
impl From<serde_json::Error> for Refusal {
    fn from(cause: serde_json::Error) -> Self {
        Self::internal(cause)
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some([(header::RETRY_AFTER, "10")])
            }
            _ => None,
        };
        let body = wire::Error {
            error: self.error.into(),
            message: self.message,
        };
        (self.status, advice, Json(body)).into_response()
    }
}
