//! Makes an HTTP request that bypasses the service worker and the browser's cache.

use super::frames::Alarm;
use super::{document, get, window};
use chefdash_app::request::{HttpRequest, HttpResponse};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Headers, ReadableStreamDefaultReader, RequestCache, RequestInit, Response,
};

/// How long a request may go without any bytes arriving. An answer that keeps arriving may take as
/// long as it needs.
const SILENCE_LIMIT_MS: f64 = 15_000.0;
/// A browser does not report an upload's progress, so an upload gets the time that it would take at
/// this speed.
const SLOWEST_UPLOAD_BYTES_PER_MS: f64 = 20.0;

/// Sends the request. It fails if the whole response does not arrive in time.
pub async fn send(request: HttpRequest) -> Result<HttpResponse, JsValue> {
    let (options, headers, controller) =
        (RequestInit::new(), Headers::new()?, AbortController::new()?);
    // The server needs the game's language, because it invents players' names in it.
    let language = document()
        .document_element()
        .and_then(|html| html.get_attribute("lang"));
    headers.set("accept-language", &language.unwrap_or_default())?;
    if let Some(token) = &request.token {
        headers.set("authorization", &format!("Bearer {token}"))?;
    }
    options.set_method(request.method.name());
    options.set_headers(&headers);
    options.set_body(&request.body.as_deref().into());
    options.set_cache(RequestCache::NoStore);
    options.set_signal(Some(&controller.signal()));

    let deadline = Alarm::new(Box::new(move || controller.abort()));
    let upload_bytes = request.body.as_deref().map_or(0, str::len);
    deadline.set(SILENCE_LIMIT_MS + upload_bytes as f64 / SLOWEST_UPLOAD_BYTES_PER_MS);
    let fetched = JsFuture::from(window().fetch_with_str_and_init(&request.url, &options));
    let response: Response = fetched.await?.unchecked_into();

    let mut bytes = Vec::new();
    if let Some(stream) = response.body() {
        let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
        loop {
            deadline.set(SILENCE_LIMIT_MS);
            let chunk = get(&JsFuture::from(reader.read()).await?, "value");
            if chunk.is_undefined() {
                break;
            }
            bytes.extend(chunk.unchecked_into::<Uint8Array>().to_vec());
        }
    }
    Ok(HttpResponse {
        status: response.status(),
        body: String::from_utf8_lossy(&bytes).into_owned(),
    })
}
