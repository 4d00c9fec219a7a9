//! Wraps `localStorage` and `sessionStorage`, and asks the browser to keep what is stored.

use super::{call_and_wait, get, window};
use chefdash_app::store::Storage;
use wasm_bindgen::JsValue;

#[derive(Clone, Copy)]
pub struct LocalStorage;

/// Looks up `localStorage` on every use, because the player can block or allow it while the page is
/// open.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

impl Storage for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        storage()?.get_item(key).ok().flatten()
    }

    fn set(&self, key: &str, text: &str) {
        if let Some(storage) = storage() {
            let _ = storage.set_item(key, text);
        }
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = storage() {
            let _ = storage.remove_item(key);
        }
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = storage() else {
            return Vec::new();
        };
        (0..)
            .map_while(|index| storage.key(index).ok().flatten())
            .collect()
    }
}

/// Keeps `text` for as long as this tab lasts, if the browser allows it.
pub fn keep_in_tab(key: &str, text: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.set_item(key, text);
    }
}

pub fn forget_all_in_tab() {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.clear();
    }
}

pub fn kept_in_tab(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(key).ok()?
}

/// Asks the browser not to drop the save while the player is away.
pub fn ask_to_persist() {
    wasm_bindgen_futures::spawn_local(async {
        call_and_wait(
            &get(&window().navigator(), "storage"),
            "persist",
            &JsValue::UNDEFINED,
        )
        .await;
    });
}
