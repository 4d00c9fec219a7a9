//! The routes, and what is around every one of them.

mod body;
mod budget;
pub mod capacity;
mod connections;
mod description;
mod memory;
mod metrics;
mod origin;
mod readiness;
mod sender;

pub use body::{Body, bytes};
pub use budget::Budget;
pub use connections::{serve, take_over};
pub use memory::Memory;
pub use metrics::Metrics;
pub use readiness::WriteProbe;
pub use sender::{Account, Address, Peer, Player, Token, Visitor, banned, unknown_token};

use crate::{
    Refusal, Server, State, boards, clubs, gallery, limits, players, reports, rooms, rounds, saves,
};
use axum::Router;
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tower_http::cors::{AllowMethods, CorsLayer};
use utoipa_axum::router::OpenApiRouter;

pub type Routes = OpenApiRouter<Arc<Server>>;

pub fn router(server: &Arc<Server>) -> Router {
    let parts = [
        players::routes,
        boards::routes,
        rounds::routes,
        clubs::routes,
        saves::routes,
        gallery::routes,
        reports::routes,
        rooms::routes,
    ];
    let (api, described) = parts
        .into_iter()
        .fold(Routes::new(), |all, part| all.merge(part()))
        .split_for_parts();
    let description = axum::body::Bytes::from(description::write(described, &server.config));
    let cors = CorsLayer::new()
        .allow_origin(server.config.origins.clone())
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .max_age(Duration::from_secs(7200));
    let api = api
        .route(
            "/openapi.json",
            get(async || ([(header::CONTENT_TYPE, "application/json")], description)),
        )
        .fallback(async || {
            Refusal::unknown(
                "unknown_route",
                "there is no such route; see api/v1/openapi.json",
            )
        })
        .layer(middleware::from_fn_with_state(
            server.clone(),
            memory::account,
        ))
        .layer(middleware::from_fn_with_state(
            server.clone(),
            origin::check,
        ))
        .layer(middleware::from_fn_with_state(server.clone(), around))
        .layer(cors);
    Router::new()
        .nest("/api/v1", api)
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(readiness::ready))
        .route("/metrics", get(metrics::show))
        .with_state(server.clone())
}

async fn around(server: State, request: Request, next: Next) -> Response {
    // The route and never the address, which could hold anything.
    let route = request
        .extensions()
        .get::<MatchedPath>()
        .map_or("unknown", |own| own.as_str())
        .to_owned();
    let (method, started) = (request.method().clone(), Instant::now());
    // PostgreSQL's text cannot hold it.
    let mut response = if request.uri().to_string().contains("%00") {
        Refusal::new(
            StatusCode::BAD_REQUEST,
            "bad_request",
            "the address holds a NUL",
        )
        .into_response()
    } else {
        match tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await {
            Ok(response) => name_the_error(response).await,
            Err(_) => {
                tracing::warn!(%method, route, "a request took over a minute");
                Refusal::too_slow("the request took over a minute").into_response()
            }
        }
    };
    let (status, seconds) = (response.status().as_u16(), started.elapsed().as_secs_f64());
    tracing::info!(%method, route, status, seconds, "answered");
    server.metrics.count(route, status, seconds);
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// Gives axum's own refusals the form of ours.
async fn name_the_error(response: Response) -> Response {
    let is_json = response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|own| own == "application/json");
    let status = response.status();
    if is_json || !status.is_client_error() {
        return response;
    }
    if status == StatusCode::METHOD_NOT_ALLOWED {
        return Refusal::new(
            status,
            "wrong_method",
            "this route does not take that method",
        )
        .into_response();
    }
    let words = axum::body::to_bytes(response.into_body(), 1000)
        .await
        .unwrap_or("the address cannot be read".into());
    Refusal::new(status, "bad_request", String::from_utf8_lossy(&words)).into_response()
}
