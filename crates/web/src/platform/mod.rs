//! Wraps the browser's APIs in calls that do not throw.

pub mod chefs;
pub mod database;
pub mod frames;
pub mod history;
pub mod http;
pub mod intl;
pub mod reactive;
pub mod socket;
pub mod storage;

use chefdash_rules::modes::daily::Day;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use js_sys::{Function, Promise, Reflect};
use reactive::keep_until_redraw;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Event, EventTarget, Window};

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// Listens until the `live` element that is being drawn is redrawn or removed. Outside any such
/// element, it listens for ever.
#[inline(never)]
pub fn listen(target: &EventTarget, event: &'static str, handler: Box<dyn Fn(&Event)>) {
    let options = EventListenerOptions::enable_prevent_default();
    keep_until_redraw(Box::new(EventListener::new_with_options(
        target, event, options, handler,
    )));
}

pub fn on_window(event: &'static str, handler: impl Fn(&Event) + 'static) {
    listen(&window(), event, Box::new(handler));
}

/// Works like [`listen`], but gets the event before any element inside `target` does.
pub fn intercept(target: &EventTarget, event: &'static str, handler: Box<dyn Fn(&Event)>) {
    let options = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    keep_until_redraw(Box::new(EventListener::new_with_options(
        target, event, options, handler,
    )));
}

/// Stops an event, so that neither the page nor the browser acts on it.
pub fn swallow(event: &Event) {
    event.prevent_default();
    event.stop_immediate_propagation();
}

/// Returns the page's origin, such as `https://example.org`.
pub fn origin() -> String {
    window().location().origin().unwrap_or_default()
}

/// Turns an address that may be relative to the page into an absolute one.
pub fn resolve_address(address: &str) -> Option<String> {
    let page = window().location().href().ok()?;
    Some(web_sys::Url::new_with_base(address, &page).ok()?.href())
}

pub fn is_framed() -> bool {
    get(&window(), "top") != JsValue::from(window())
}

/// Whether the page is inside a frame of another site.
pub fn is_framed_elsewhere() -> bool {
    is_framed() && !get(&window(), "frameElement").is_object()
}

/// Tells `boot.js` that something happened.
pub fn broadcast(event: &str) {
    if let Ok(event) = Event::new(event) {
        let _ = window().dispatch_event(&event);
    }
}

/// Returns the time in milliseconds, on the clock that events are stamped with.
pub fn now() -> f64 {
    window()
        .performance()
        .map_or(0.0, |performance| performance.now())
}

/// Returns when an event happened, but never a time later than [`now`]. Some devices stamp events
/// with a future time, and a round would stand still until that time came.
pub fn time_of(event: &Event) -> f64 {
    event.time_stamp().min(now())
}

/// Returns the player's local calendar date.
pub fn today() -> Day {
    let date = js_sys::Date::new_0();
    Day::of(date.get_full_year(), date.get_month() + 1, date.get_date())
}

/// The date, the time and a fresh random number, for a command of the store.
pub fn moment() -> chefdash_app::store::Moment {
    chefdash_app::store::Moment {
        today: today(),
        unix_ms: js_sys::Date::now() as u64,
        random: random_u64(),
    }
}

pub fn random() -> u32 {
    (js_sys::Math::random() * 4_294_967_296.0) as u32
}

pub fn random_u64() -> u64 {
    u64::from(random()) << 32 | u64::from(random())
}

pub fn after(ms: i32, act: impl FnOnce() + 'static) {
    // This inner function is not generic, so it is compiled once, and not once for each caller.
    fn non_generic(ms: i32, act: Box<dyn FnOnce()>) {
        let act = Closure::once_into_js(act);
        let _ =
            window().set_timeout_with_callback_and_timeout_and_arguments_0(act.unchecked_ref(), ms);
    }
    non_generic(ms, Box::new(act));
}

/// Reads a property. The result is `undefined` if this browser lacks the property or the object.
pub fn get(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// Calls a method. Returns `None` if this browser lacks the method, or if the call throws.
pub fn call(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    get(object, method)
        .dyn_into::<Function>()
        .ok()?
        .call1(object, argument)
        .ok()
}

/// Clears the selection. A tap on a menu leaves an invisible caret, whose position Chromium would
/// recompute in every frame.
pub fn drop_caret() {
    let none = JsValue::UNDEFINED;
    call(&window(), "getSelection", &none)
        .and_then(|selection| call(&selection, "removeAllRanges", &none));
}

/// Works like [`call`], and then waits for the promise that the method returns.
pub async fn call_and_wait(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    JsFuture::from(Promise::resolve(&call(object, method, argument)?))
        .await
        .ok()
}

pub fn can_vibrate() -> bool {
    get(&window().navigator(), "vibrate").is_function()
}

/// Downloads one of the site's files, through the `chefdashText` function that `boot.js` defines.
pub async fn fetch(path: &str) -> Option<String> {
    call_and_wait(&window(), "chefdashText", &path.into())
        .await?
        .as_string()
}

/// Reads a text property, or returns an empty text if it is missing. Autofill sends key events that
/// have no `code` or `key`.
pub fn text(object: &JsValue, name: &str) -> String {
    get(object, name).as_string().unwrap_or_default()
}
