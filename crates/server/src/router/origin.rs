//! Keeping other sites' pages out.
//!
//! CORS only stops a page from reading an answer. Without this check, any page could still send a
//! POST or open a room's socket from its visitor's browser.

use crate::config::Config;
use crate::log_rate::LogRate;
use crate::node::NodeState;
use crate::refusal::{Refusal, Result};
use axum::extract::Request;
use axum::http::{HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::Response;
use chefdash_formats::wire::ErrorCode;

#[derive(PartialEq)]
struct Origin {
    scheme: String,
    host: String,
    port: Option<u16>,
}

impl Origin {
    fn of(url: &str) -> Option<Self> {
        let url: Uri = url.to_ascii_lowercase().parse().ok()?;
        let scheme = url.scheme_str()?;
        let usual_port = if scheme == "https" { 443 } else { 80 };
        Some(Self {
            scheme: scheme.into(),
            host: url.host()?.into(),
            port: url.port_u16().filter(|port| *port != usual_port),
        })
    }
}

fn text(header: &HeaderValue) -> &str {
    header.to_str().unwrap_or_default()
}

fn is_allowed(origin: &str, host: &str, config: &Config) -> bool {
    let Some(origin) = Origin::of(origin) else {
        return false;
    };
    // Behind a proxy the server cannot know its own scheme, so the page's is taken.
    let this_site = format!("{}://{host}", origin.scheme);
    let named = config.origins.iter().map(text);
    let mut allowed = named
        .chain(config.public_url.as_deref())
        .chain([&*this_site]);
    allowed.any(|url| Origin::of(url).as_ref() == Some(&origin))
}

/// A request with no `Origin` is from a program, or is a page's read of its own site.
pub async fn check(node: NodeState, request: Request, next: Next) -> Result<Response> {
    static LOG_RATE: LogRate = LogRate::new();
    let host = request.headers().get(header::HOST).map_or("", text);
    if let Some(origin) = request.headers().get(header::ORIGIN).map(text)
        && !is_allowed(origin, host, &node.config)
    {
        if LOG_RATE.allows() {
            tracing::warn!(
                origin,
                host,
                "a page of another origin was refused; if it is yours, have the proxy pass Host, or set --public-url or --allow-origin"
            );
        }
        return Err(Refusal::new(
            ErrorCode::OtherOrigin,
            "this server does not answer pages of that origin",
        ));
    }
    Ok(next.run(request).await)
}
