//! `openapi.json`: what the routes say of themselves, and what holds for them all.

use crate::Config;
use axum::http::StatusCode;
use chefdash_formats::wire;
use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::OpenApi;

pub fn write(routes: OpenApi, config: &Config) -> String {
    let mut all = json!(routes);
    let base = config
        .public_url
        .as_deref()
        .unwrap_or_default()
        .trim_end_matches('/');
    all["info"] = json!({"title": "ChefDash", "version": "1"});
    all["servers"] = json!([{"url": format!("{base}/api/v1")}]);
    all["components"]["schemas"]["Error"] = json!(wire::Error::schema());
    all["components"]["securitySchemes"] = json!({"token": {"type": "http", "scheme": "bearer"}});
    // A route that needs no token says so.
    all["security"] = json!([{"token": []}]);
    let error = json!({"description": "A refusal", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}});
    for path in fields(&mut all["paths"]).map(|(_, path)| path) {
        for (_, operation) in fields(path) {
            for (status, response) in fields(&mut operation["responses"]) {
                describe(response, status);
            }
            operation["responses"]["default"] = error.clone();
        }
    }
    all.to_string()
}

fn fields(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

/// OpenAPI requires a description of every response. One that has none gets its status's name.
fn describe(response: &mut Value, status: &str) {
    if response["description"].as_str().is_none_or(str::is_empty) {
        let status = status.parse::<StatusCode>().ok();
        let name = status.and_then(|status| status.canonical_reason());
        response["description"] = name.unwrap_or("An answer").into();
    }
}
