//! `openapi.json`, which is the description of each route and of what holds for all of them.

use crate::config::Config;
use crate::http::Description;
use chefdash_formats::wire;
use chefdash_formats::wire::endpoints::API_ROOT;
use serde_json::json;
use utoipa::PartialSchema;

pub fn write(Description { paths, mut schemas }: Description, config: &Config) -> String {
    let public_url = config.public_url.as_deref().unwrap_or_default();
    let url = format!(
        "{}/{}",
        public_url.trim_end_matches('/'),
        API_ROOT.trim_end_matches('/')
    );
    schemas.insert("Error".into(), json!(wire::Error::schema()));
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "ChefDash", "version": "1"},
        "servers": [{"url": url}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        // Every route needs a token, unless its own `security` says otherwise.
        "security": [{"token": []}],
    });
    document.to_string()
}
