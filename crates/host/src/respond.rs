//! Answers a request from the embedded site.
//!
//! No library fits: `memory-serve` sets a lifetime by type, yet `sw.js` must be checked on each visit
//! and a release's scripts never, and `tower-http` makes its tags from a file's size and date.

use crate::site::{self, File};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

const TYPES: [(&str, &str); 10] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".txt", "text/plain; charset=utf-8"),
    (".wasm", "application/wasm"),
    (".json", "application/json"),
    (".webmanifest", "application/manifest+json"),
    (".svg", "image/svg+xml"),
    (".png", "image/png"),
    (".woff2", "font/woff2"),
];

/// Each coding with the ending of its copy, the smallest first.
const CODINGS: [(&str, &str); 3] = [("br", ".br"), ("gzip", ".gz"), ("identity", "")];

pub async fn respond(method: Method, uri: Uri, request: HeaderMap) -> Response {
    let path = match uri.path().strip_prefix('/') {
        Some("") => site::PAGE,
        path => path.unwrap_or_default(),
    };
    let mut response = if method != Method::GET && method != Method::HEAD {
        let allow = [(header::ALLOW, "GET, HEAD")];
        (StatusCode::METHOD_NOT_ALLOWED, allow).into_response()
    } else if let Some(file) = site::find(path) {
        send(file, &request)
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

/// A policy binds only a document or a worker, and is a fair part of a small file's download.
fn policy_for(path: &str) -> Option<&'static str> {
    match site::is_in_release(path) {
        false => Some(site::POLICY),
        true => path.ends_with(".svg").then_some("default-src 'none'"),
    }
}

fn send(file: &'static File, request: &HeaderMap) -> Response {
    let (coding, copy) = choose_copy(file, request);
    let is_known = items(request, header::IF_NONE_MATCH)
        .any(|tag| tag == "*" || tag.trim_start_matches("W/") == copy.etag);
    let mut response = copy.bytes.into_response();
    if is_known {
        response = StatusCode::NOT_MODIFIED.into_response();
    } else {
        if let Some((_, kind)) = TYPES.iter().find(|(end, _)| file.path.ends_with(end)) {
            set(&mut response, header::CONTENT_TYPE, kind);
        }
        if coding != "identity" {
            set(&mut response, header::CONTENT_ENCODING, coding);
        }
    }
    let lifetime = if site::is_in_release(file.path) {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    set(&mut response, header::CACHE_CONTROL, lifetime);
    set(&mut response, header::ETAG, copy.etag);
    set(&mut response, header::VARY, "Accept-Encoding");
    response
}

/// The copy that the client likes best, and of equals the smallest. Failing that, the file itself.
fn choose_copy(file: &'static File, request: &HeaderMap) -> (&'static str, &'static File) {
    let mut best = (0.0, ("identity", file));
    for (coding, ending) in CODINGS {
        let liking = quality(request, coding).or_else(|| quality(request, "*"));
        if let Some(liking) = liking.filter(|&liking| liking > best.0)
            && let Some(copy) = site::find(&format!("{}{ending}", file.path))
        {
            best = (liking, (coding, copy));
        }
    }
    best.1
}

/// The q-value that `Accept-Encoding` gives a coding that it names.
fn quality(request: &HeaderMap, coding: &str) -> Option<f32> {
    items(request, header::ACCEPT_ENCODING).find_map(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let (_, number) = weight.split_once('=')?;
        name.trim()
            .eq_ignore_ascii_case(coding)
            .then(|| number.trim().parse().unwrap_or(0.0))
    })
}

/// The items of a header that is a list.
fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    request
        .get_all(name)
        .into_iter()
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','))
        .map(str::trim)
}

fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    let value = HeaderValue::from_static(value);
    response.headers_mut().insert(name, value);
}
