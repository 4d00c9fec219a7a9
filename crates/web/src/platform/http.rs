//! Requests that the service worker and the browser's cache have no part in.

use super::{ask, call, get, window};
use js_sys::{Function, JSON, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

const PATIENCE_MS: usize = 15_000;
/// A slow link sends about this much in a millisecond.
const BYTES_A_MS: usize = 50;

/// The status and the body. `None` if no whole answer came in time.
pub async fn request(
    method: &str,
    url: &str,
    token: Option<&str>,
    body: Option<&str>,
) -> Option<(u16, String)> {
    let set = |object: &JsValue, name: &str, value: JsValue| {
        Reflect::set(object, &name.into(), &value).ok()
    };
    let options = JSON::parse(r#"{"cache":"no-store","headers":{}}"#).ok()?;
    let patience = (PATIENCE_MS + body.map_or(0, str::len) / BYTES_A_MS) as u32;
    set(
        &options,
        "signal",
        call(&get(&window(), "AbortSignal"), "timeout", &patience.into())?,
    )?;
    set(&options, "method", method.into())?;
    set(&options, "body", body.into())?;
    // The game's language, for the names that the server makes up.
    let language = get(&get(&super::document(), "documentElement"), "lang");
    set(&get(&options, "headers"), "accept-language", language)?;
    if let Some(token) = token {
        set(
            &get(&options, "headers"),
            "authorization",
            ["Bearer ", token].concat().into(),
        )?;
    }
    let fetch: Function = get(&window(), "fetch").unchecked_into();
    let asked = fetch.call2(&window(), &url.into(), &options).ok()?;
    let response = JsFuture::from(Promise::resolve(&asked)).await.ok()?;
    let text = ask(&response, "text", &JsValue::UNDEFINED)
        .await?
        .as_string()?;
    Some((get(&response, "status").as_f64()? as u16, text))
}
