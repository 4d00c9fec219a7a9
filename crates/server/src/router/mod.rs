//! The router, which joins every feature's routes and wraps them in the middleware.

mod description;
mod metrics;
mod observe;
mod readiness;

use crate::batch::Batcher;
use crate::http::{self, Routes, origin};
use crate::node::Node;
use crate::refusal::Refusal;
use crate::rooms::Rooms;
use crate::{
    accounts, boards, clubs, gallery, operator_page, players, reports, rooms, rounds, saves,
};
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use axum::{Extension, Router};
use chefdash_formats::wire::ErrorCode;
use chefdash_formats::wire::endpoints::API_ROOT;
use metrics::Metrics;
use readiness::WriteProbe;
use std::sync::Arc;
use std::time::Duration;
use tower_http::cors::{AllowMethods, CorsLayer};

/// Everything that a node keeps in memory. All routers of one node share it.
#[derive(Clone)]
pub struct Services {
    pub node: Arc<Node>,
    pub rooms: Arc<Rooms>,
    round_batchers: Arc<rounds::Batchers>,
    write_probes: Batcher<WriteProbe>,
    metrics: Arc<Metrics>,
}

impl Services {
    pub fn new(node: Arc<Node>) -> Self {
        Self {
            rooms: Rooms::new(&node),
            round_batchers: rounds::Batchers::new(&node.database),
            write_probes: Batcher::new(&node.database),
            metrics: Arc::default(),
            node,
        }
    }
}

pub fn build(services: &Services) -> Router {
    let ready = async |State(services): State<Services>| {
        readiness::check(&services.node, &services.rooms, &services.write_probes).await
    };
    let show_metrics = async |State(services): State<Services>, request: Request| {
        metrics::show(
            &services.metrics,
            &services.node.config,
            services.rooms.count(),
            request,
        )
    };
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(show_metrics))
        .with_state(services.clone())
        .merge(operator_routes(services))
        .nest(
            &format!("/{}", API_ROOT.trim_end_matches('/')),
            api(services),
        )
}

fn operator_routes(services: &Services) -> Router {
    let node = &services.node;
    operator_page::routes(node)
        .route_layer(from_fn_with_state(node.clone(), http::reserve_memory))
        .route_layer(from_fn_with_state(
            services.metrics.clone(),
            observe::observe,
        ))
        .with_state(node.clone())
}

fn api(services: &Services) -> Router {
    let mut routes = Routes::default();
    players::add_routes(&mut routes);
    accounts::add_routes(&mut routes);
    boards::add_routes(&mut routes);
    rounds::add_routes(&mut routes);
    clubs::add_routes(&mut routes);
    saves::add_routes(&mut routes);
    gallery::add_routes(&mut routes);
    reports::add_routes(&mut routes);
    rooms::add_routes(&mut routes);

    let node = &services.node;
    let description = Bytes::from(description::write(routes.description, &node.config));
    let show_description = async || ([(header::CONTENT_TYPE, "application/json")], description);
    let unknown_route = async || {
        Refusal::new(
            ErrorCode::UnknownRoute,
            "there is no such route; see api/v1/openapi.json",
        )
    };
    let cors = CorsLayer::new()
        .allow_origin(node.config.origins.clone())
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .max_age(Duration::from_secs(7200));
    // A request passes through these layers from the last to the first.
    routes
        .router
        .route("/openapi.json", get(show_description))
        .fallback(unknown_route)
        .layer((
            Extension(services.rooms.clone()),
            Extension(services.round_batchers.clone()),
        ))
        .layer(from_fn_with_state(node.clone(), http::reserve_memory))
        .layer(from_fn_with_state(node.clone(), origin::check))
        .layer(from_fn_with_state(
            services.metrics.clone(),
            observe::observe,
        ))
        .layer(cors)
        .with_state(node.clone())
}
