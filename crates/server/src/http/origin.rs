//! Keeping other sites' pages out.
//!
//! CORS only stops a page from reading an answer. Without this check, any page could still send a
//! POST or open a room's socket from its visitor's browser.

use crate::config::Config;
use crate::log_rate::LogRate;
use crate::node::NodeState;
use crate::refusal::{Refusal, Result};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Uri, header};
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

/// Whether the request is from a page of this site, or from a page of one of the `others`. A request
/// with no `Origin` is from a program, or is a page's read of its own site.
fn comes_from(headers: &HeaderMap, config: &Config, others: &[HeaderValue]) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else {
        return true;
    };
    let Some(origin) = Origin::of(text(origin)) else {
        return false;
    };
    // Behind a proxy the server cannot know its own scheme, so the page's is taken.
    let host = headers.get(header::HOST).map_or("", text);
    let this_site = format!("{}://{host}", origin.scheme);
    let mut allowed = others
        .iter()
        .map(text)
        .chain(config.public_url.as_deref())
        .chain([&*this_site]);
    allowed.any(|url| Origin::of(url).as_ref() == Some(&origin))
}

pub fn is_this_site(headers: &HeaderMap, config: &Config) -> bool {
    comes_from(headers, config, &[])
}

/// The middleware that refuses the pages of every site but this one and those that the operator allows.
pub async fn check(node: NodeState, request: Request, next: Next) -> Result<Response> {
    static LOG_RATE: LogRate = LogRate::new();
    let headers = request.headers();
    if !comes_from(headers, &node.config, &node.config.origins) {
        if LOG_RATE.allows() {
            let [origin, host] =
                [header::ORIGIN, header::HOST].map(|name| headers.get(name).map_or("", text));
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
