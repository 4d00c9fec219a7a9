//! Who may call the operator's routes: a browser that has a session's cookie, from this site's page.

use crate::admin::Operator;
use crate::http::{Address, origin};
use crate::limits::OPERATOR_SESSION_MS;
use crate::node::{Node, NodeState};
use crate::refusal::{Refusal, Result};
use crate::{queries, secrets};
use axum::Json;
use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use chefdash_formats::wire::ErrorCode;
use cookie::{Cookie, SameSite};
use serde::Deserialize;
use std::sync::Arc;

const COOKIE: &str = "chefdash-operator";
/// The page sends this header with every request. A form cannot add a header, and another site's
/// script may only after a preflight, which these routes never allow.
const PAGE_HEADER: &str = "chefdash-operator";

/// The sites that `--allow-origin` names may call the game's API, but they are refused here too.
pub async fn refuse_other_sites(node: NodeState, request: Request, next: Next) -> Result<Response> {
    let headers = request.headers();
    let is_cross_site = headers
        .get("sec-fetch-site")
        .is_some_and(|site| site != "same-origin");
    if is_cross_site
        || !headers.contains_key(PAGE_HEADER)
        || !origin::is_this_site(headers, &node.config)
    {
        let message = "only the operator's own page may call this";
        return Err(Refusal::new(ErrorCode::OtherOrigin, message));
    }
    Ok(next.run(request).await)
}

/// The extractor for a request that has the cookie of a current session.
pub struct SignedIn {
    node: Arc<Node>,
    pub session: String,
}

impl SignedIn {
    pub fn operator(&self) -> Operator<'_> {
        Operator::new(&self.node.database, &self.session, self.node.now())
    }
}

impl FromRequestParts<Arc<Node>> for SignedIn {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, node: &Arc<Node>) -> Result<Self> {
        // This counts the request against its address's rate.
        Address::from_request_parts(parts, node).await?;
        let secret = secret_in(&parts.headers).unwrap_or_default();
        let mut connection = node.database.read().await?;
        match queries::operator::find_session(&mut connection, &secrets::hash(secret), node.now())
            .await?
        {
            Some(session) => Ok(Self {
                node: node.clone(),
                session,
            }),
            None => Err(Refusal::new(ErrorCode::NoSession, "you are not signed in")),
        }
    }
}

fn secret_in(headers: &HeaderMap) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter();
    let cookies =
        lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
    let ours = cookies.flatten().find(|cookie| cookie.name() == COOKIE)?;
    Some(ours.value().into())
}

#[derive(Deserialize)]
pub struct SignIn {
    /// The secret in a sign-in link's fragment.
    secret: String,
}

pub async fn sign_in(
    node: NodeState,
    _: Address,
    headers: HeaderMap,
    Json(link): Json<SignIn>,
) -> Result<Response> {
    let secret = Operator::without_session(&node.database, node.now())
        .use_link(&link.secret)
        .await?;
    let is_https = headers
        .get(header::ORIGIN)
        .is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    // The cookie names no path, so a browser sends it only to `…/operator/api/`.
    let cookie = Cookie::build((COOKIE, secret))
        .http_only(true)
        .secure(is_https)
        .same_site(SameSite::Strict)
        .max_age(cookie::time::Duration::milliseconds(OPERATOR_SESSION_MS));
    Ok(([(header::SET_COOKIE, cookie.to_string())], Json(())).into_response())
}
