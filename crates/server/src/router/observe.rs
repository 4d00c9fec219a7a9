//! The middleware that times, logs and counts every request, and gives every error a name.

use super::metrics::Metrics;
use crate::limits;
use crate::refusal::Refusal;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use chefdash_formats::wire::ErrorCode;
use std::sync::Arc;
use std::time::Instant;

pub async fn observe(metrics: State<Arc<Metrics>>, request: Request, next: Next) -> Response {
    // The log gets the route's template, because the real address could hold anything.
    let template = request.extensions().get::<MatchedPath>();
    let route = template.map_or("unknown", MatchedPath::as_str).to_owned();
    let (method, started) = (request.method().clone(), Instant::now());
    // PostgreSQL cannot store a NUL in text, and would fail the query.
    let mut response = if request.uri().to_string().contains("%00") {
        Refusal::new(ErrorCode::BadRequest, "the address holds a NUL").into_response()
    } else if let Ok(response) = tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await
    {
        name_the_error(response).await
    } else {
        tracing::warn!(%method, route, "a request took over a minute");
        Refusal::new(ErrorCode::TooSlow, "the request took over a minute").into_response()
    };
    let (status, seconds) = (response.status().as_u16(), started.elapsed().as_secs_f64());
    tracing::info!(%method, route, status, seconds, "answered");
    metrics.count(route, status, seconds);
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// Turns an error that axum made, which is plain text, into a [`Refusal`].
async fn name_the_error(response: Response) -> Response {
    let content_type = response.headers().get(header::CONTENT_TYPE);
    let is_json = content_type.is_some_and(|content_type| content_type == "application/json");
    let status = response.status();
    // Axum never answers a matched route with 404, so that is a handler's own page.
    if is_json || !status.is_client_error() || status == StatusCode::NOT_FOUND {
        return response;
    }
    if status == StatusCode::METHOD_NOT_ALLOWED {
        let message = "this route does not take that method";
        return Refusal::new(ErrorCode::WrongMethod, message).into_response();
    }
    let message = axum::body::to_bytes(response.into_body(), 1000)
        .await
        .unwrap_or("the address cannot be read".into());
    let refusal = Refusal::new(ErrorCode::BadRequest, String::from_utf8_lossy(&message));
    Refusal { status, ..refusal }.into_response()
}
