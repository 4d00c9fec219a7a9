//! Answers a request for a file of the site.
//!
//! `tower-http` chooses the compressed copy and the content type. The ETags are added here, because
//! `tower-http` makes them from a file's date, and an embedded file has none.

use std::path::Path;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use tower_http::services::ServeDir;

use crate::site::{self, File, Site};

/// Adds the site to `routes`: `site`, or the one in `folder` for `./play --watch`.
pub fn with_site(routes: Router, site: Site, folder: Option<&Path>) -> Router {
    let Some(folder) = folder else {
        return routes.fallback(move |method, uri, request| respond(site, method, uri, request));
    };
    let never_cached = map_response(async |mut response: Response| {
        set(&mut response, header::CACHE_CONTROL, "no-store");
        response
    });
    let files = Router::new().fallback_service(ServeDir::new(folder));
    routes.fallback_service(files.layer(never_cached))
}

async fn respond(site: Site, method: Method, uri: Uri, request: HeaderMap) -> Response {
    let path = match uri.path().strip_prefix('/') {
        Some("") => site::PAGE,
        path => path.unwrap_or_default(),
    };
    let mut response = if method != Method::GET && method != Method::HEAD {
        let allow = [(header::ALLOW, "GET, HEAD")];
        (StatusCode::METHOD_NOT_ALLOWED, allow).into_response()
    } else if let Some(file) = site.find(path) {
        let sent = send(site, file, &request).await;
        sent.unwrap_or_else(|| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    } else {
        let hint = "There is nothing here. The game is at /\n";
        (StatusCode::NOT_FOUND, hint).into_response()
    };
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    if let Some(policy) = policy_for(path) {
        set(&mut response, header::CONTENT_SECURITY_POLICY, policy);
    }
    response
}

/// A policy applies only to a document or a worker. Other files go without one, because the header
/// would be a large part of a small download.
fn policy_for(path: &str) -> Option<&'static str> {
    if site::is_in_release(path) {
        path.ends_with(".svg").then_some("default-src 'none'")
    } else {
        Some(site::POLICY)
    }
}

async fn send(site: Site, file: &'static File, request: &HeaderMap) -> Option<Response> {
    let mut response = best_copy(site, file, request).await?;
    let ending = match response.headers().get(header::CONTENT_ENCODING) {
        Some(coding) if coding == "br" => ".br",
        Some(_) => ".gz",
        None => "",
    };
    let etag = site.find(&format!("{}{ending}", file.path))?.etag;
    if is_cached(request, etag) {
        response = StatusCode::NOT_MODIFIED.into_response();
    }
    let lifetime = if site::is_in_release(file.path) {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    set(&mut response, header::CACHE_CONTROL, lifetime);
    set(&mut response, header::ETAG, etag);
    set(&mut response, header::VARY, "Accept-Encoding");
    Some(response)
}

/// The whole file, in the encoding that the client prefers.
async fn best_copy(site: Site, file: &File, request: &HeaderMap) -> Option<Response> {
    let mut whole_file = Request::get(format!("/{}", file.path));
    for codings in request.get_all(header::ACCEPT_ENCODING) {
        whole_file = whole_file.header(header::ACCEPT_ENCODING, codings);
    }
    let mut files = ServeDir::with_backend("", site)
        .precompressed_br()
        .precompressed_gzip();
    let response = files.try_call(whole_file.body(Body::empty()).ok()?).await;
    let mut response = response.ok()?.map(Body::new);

    let headers = response.headers_mut();
    headers.remove(header::ACCEPT_RANGES);
    let kind = headers.get(header::CONTENT_TYPE)?.to_str().ok()?;
    if kind.starts_with("text/") {
        let kind = format!("{kind}; charset=utf-8").try_into().ok()?;
        headers.insert(header::CONTENT_TYPE, kind);
    }
    Some(response)
}

/// Whether the request says that the client already has the copy with this ETag.
fn is_cached(request: &HeaderMap, etag: &str) -> bool {
    let lines = request.get_all(header::IF_NONE_MATCH).into_iter();
    lines
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','))
        .map(str::trim)
        .any(|tag| tag == "*" || tag.trim_start_matches("W/") == etag)
}

fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    let value = HeaderValue::from_static(value);
    response.headers_mut().insert(name, value);
}
