//! `/metrics`, which Prometheus reads.

use crate::config::Config;
use crate::http::Peer;
use crate::refusal::{Refusal, Result};
use crate::secrets;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{Version, header};
use axum::response::IntoResponse;
use chefdash_formats::wire::ErrorCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use std::net::IpAddr;

/// A request that has one of these has come through a proxy.
const PROXY_HEADERS: [&str; 6] = [
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
];

type Labels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels<2>, Counter>,
    seconds: Family<Labels<1>, Histogram>,
    rooms: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("chefdash"),
            requests: Family::default(),
            rooms: Gauge::default(),
            seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.001, 3.0, 9))
            }),
        };
        metrics.registry.register(
            "requests",
            "API requests, by route and status",
            metrics.requests.clone(),
        );
        metrics.registry.register(
            "request_seconds",
            "How long they took",
            metrics.seconds.clone(),
        );
        metrics.registry.register(
            "rooms",
            "The rooms that this node runs",
            metrics.rooms.clone(),
        );
        metrics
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

fn is_loopback_name(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// A loopback address alone proves nothing, because a proxy on this machine connects from it too.
fn is_from_this_machine(request: &Request, config: &Config) -> bool {
    let headers = request.headers();
    let peer = request.extensions().get::<Peer>();
    let host = headers
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    // A server that is reached under another name may have a proxy that leaves no mark at all.
    let is_public = config.public_url.is_some() || !config.origins.is_empty();
    let may_have_unmarked_proxy = is_public && config.trusted_proxies.is_empty();
    peer.is_some_and(|Peer(address)| address.to_canonical().is_loopback())
        && host.is_some_and(|host| is_loopback_name(host.host()))
        && !PROXY_HEADERS.iter().any(|name| headers.contains_key(*name))
        // With no settings, nginx adds no header, but it speaks HTTP/1.0.
        && request.version() != Version::HTTP_10
        && !may_have_unmarked_proxy
}

fn may_read(request: &Request, config: &Config) -> bool {
    let Some(token) = &config.metrics_token else {
        return is_from_this_machine(request, config);
    };
    // Hashes are compared, so that the time that it takes tells nothing about the token.
    let sent = request.headers().get(header::AUTHORIZATION);
    sent.map(secrets::hash) == Some(secrets::hash(format!("Bearer {token}")))
}

pub fn show(
    metrics: &Metrics,
    config: &Config,
    rooms: usize,
    request: Request,
) -> Result<impl IntoResponse + use<>> {
    if !may_read(&request, config) {
        return Err(Refusal::new(
            ErrorCode::Private,
            "the metrics are for the operator, who can set --metrics-token",
        ));
    }
    metrics.rooms.set(rooms as i64);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &metrics.registry)
        .map_err(Refusal::internal)?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        text,
    ))
}
