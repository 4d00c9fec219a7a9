//! `openapi.json`: what the routes say of themselves, and what holds for them all.

use crate::Config;
use chefdash_formats::wire;
use serde_json::json;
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
    let paths = all["paths"]
        .as_object_mut()
        .into_iter()
        .flat_map(|own| own.values_mut());
    for operation in paths
        .filter_map(|own| own.as_object_mut())
        .flat_map(|own| own.values_mut())
    {
        operation["responses"]["default"] = error.clone();
    }
    all.to_string()
}
