//! What Prometheus is told.

use crate::{Refusal, Result, State};
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Labels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels<2>, Counter>,
    seconds: Family<Labels<1>, Histogram>,
    rooms: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut own = Self {
            registry: Registry::with_prefix("chefdash"),
            requests: Family::default(),
            rooms: Gauge::default(),
            seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.001, 3.0, 9))
            }),
        };
        own.registry.register(
            "requests",
            "API requests, by route and status",
            own.requests.clone(),
        );
        own.registry
            .register("request_seconds", "How long they took", own.seconds.clone());
        own.registry
            .register("rooms", "The rooms that this node runs", own.rooms.clone());
        own
    }
}

impl Metrics {
    pub fn count(&self, route: String, status: u16, seconds: f64) {
        self.requests
            .get_or_create(&[("route", route.clone()), ("status", status.to_string())])
            .inc();
        self.seconds
            .get_or_create(&[("route", route)])
            .observe(seconds);
    }
}

pub async fn show(server: State) -> Result<impl IntoResponse> {
    server.metrics.rooms.set(server.rooms.count() as i64);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &server.metrics.registry)
        .map_err(Refusal::internal)?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        text,
    ))
}
