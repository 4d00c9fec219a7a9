//! The files of the operator's page. The server serves them only while an operator is signed in, or
//! while an unused sign-in link is still valid.

use crate::admin::Operator;
use crate::http::Address;
use crate::node::NodeState;
use crate::refusal::Result;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

/// Lists each file of `operator-page/` with its text.
macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../operator-page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files!(
    "index.html",
    "style.css",
    "icon.svg",
    "main.js",
    "server.js",
    "elements.js",
    "review.js",
    "find.js",
    "charts.js",
    "log.js",
    "access.js"
);

/// The page shows what players have written, so it may load and run nothing but its own files. No
/// other page may frame it, because that page could trick the operator into a tap.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The lines are short, because a phone's browser may not wrap plain text.
const PAGE_IS_OFF: &str = "The operator's page is off,\n\
    because nobody is signed in.\n\n\
    To sign in, run this on the server,\n\
    with the server's --database:\n\n\
    chefdash admin link\n";

pub async fn send_page(node: NodeState, address: Address) -> Result<Response> {
    send_file(node, address, Path("index.html".into())).await
}

/// The `Address` is not read, but extracting it applies the rate limit for the sender's IP address.
pub async fn send_file(node: NodeState, _: Address, Path(name): Path<String>) -> Result<Response> {
    let sessions = Operator::without_session(&node.database, node.now())
        .sessions()
        .await?;
    if sessions.is_empty() {
        return Ok((StatusCode::NOT_FOUND, PAGE_IS_OFF).into_response());
    }
    let Some((_, text)) = FILES.iter().find(|(known, _)| *known == name) else {
        return Ok(StatusCode::NOT_FOUND.into_response());
    };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    Ok((headers, *text).into_response())
}
