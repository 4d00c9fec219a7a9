//! The successful answer of a handler.

use axum::Json;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use chefdash_formats::wire::endpoints::Endpoint;
use serde::Serialize;
use std::any::{Any, TypeId};
use std::marker::PhantomData;

/// The answer of the endpoint `E`. A handler's return type is what ties it to its endpoint.
///
/// An endpoint whose answer is `()` answers with 204, whatever `STATUS` is.
pub struct Success<E, const STATUS: u16 = 200> {
    response: Response,
    endpoint: PhantomData<fn() -> E>,
}

/// An answer with the status 201.
pub type Created<E> = Success<E, 201>;

/// Whether a body or an answer of type `T` travels as nothing at all.
pub(super) fn is_empty<T: 'static>() -> bool {
    TypeId::of::<T>() == TypeId::of::<()>()
}

/// Whether the endpoint answers with CSV. Every other answer is JSON, even if it is given as text.
pub(super) fn is_csv<E: Endpoint>() -> bool {
    E::PATH.ends_with(".csv")
}

impl<E: Endpoint<Answer: Serialize + 'static>, const STATUS: u16> Success<E, STATUS> {
    pub(super) fn status() -> StatusCode {
        if is_empty::<E::Answer>() {
            StatusCode::NO_CONTENT
        } else {
            StatusCode::from_u16(STATUS).expect("an answer has a real status")
        }
    }

    pub fn new(mut answer: E::Answer) -> Self {
        let status = Self::status();
        let response = if is_empty::<E::Answer>() {
            status.into_response()
        } else if let Some(text) = (&mut answer as &mut dyn Any).downcast_mut::<String>() {
            let content_type = if is_csv::<E>() {
                "text/csv; charset=utf-8"
            } else {
                "application/json"
            };
            (
                status,
                [(header::CONTENT_TYPE, content_type)],
                std::mem::take(text),
            )
                .into_response()
        } else {
            (status, Json(answer)).into_response()
        };
        Self {
            response,
            endpoint: PhantomData,
        }
    }

    pub fn append_header(&mut self, name: HeaderName, value: HeaderValue) {
        self.response.headers_mut().append(name, value);
    }
}

impl<E, const STATUS: u16> IntoResponse for Success<E, STATUS> {
    fn into_response(self) -> Response {
        self.response
    }
}
