//! Requests that the service worker and the browser's cache have no part in.

use super::frames::Alarm;
use super::{ask, call, get, window};
use js_sys::{Array, Function, JSON, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// How long a request may go with no sign of life. An answer that keeps arriving takes as long as it needs.
const PATIENCE_MS: f64 = 15_000.0;
/// A browser tells nothing of an upload's progress, so it is given the time of this many bytes a millisecond.
const SLOWEST_UPLOAD: f64 = 20.0;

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
    let controller = Reflect::construct(
        &get(&window(), "AbortController").unchecked_into::<Function>(),
        &Array::new(),
    )
    .ok()?;
    set(&options, "signal", get(&controller, "signal"))?;
    let deadline = Alarm::new(Box::new(move || {
        _ = call(&controller, "abort", &JsValue::UNDEFINED)
    }));
    deadline.set(PATIENCE_MS + body.map_or(0, str::len) as f64 / SLOWEST_UPLOAD);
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
    let mut bytes = Vec::new();
    // An answer with no body has no reader.
    if let Some(reader) = call(&get(&response, "body"), "getReader", &JsValue::UNDEFINED) {
        loop {
            deadline.set(PATIENCE_MS);
            let chunk = get(&ask(&reader, "read", &JsValue::UNDEFINED).await?, "value");
            if chunk.is_undefined() {
                break;
            }
            bytes.extend(chunk.unchecked_into::<Uint8Array>().to_vec());
        }
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Some((get(&response, "status").as_f64()? as u16, text))
}
