//! Gets text and files out of the game and into it, with or without a secure context.

use crate::platform::{self, window};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, button, dialog, el, hint, icon};
use chefdash_app::route::Route;
use chefdash_texts::share::*;
use js_sys::{Array, Object, Promise, Reflect};
use std::rc::Rc;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// The most characters that common chats take in one message.
const LONGEST_LINK: usize = 2000;

/// Whether links made here open only on this machine or its network.
pub fn links_are_local() -> bool {
    is_local(&window().location().hostname().unwrap_or_default())
}

pub fn local_warning() -> Option<El> {
    links_are_local().then(|| hint("warning", LOCAL.t()))
}

/// Offers a link to `route`. If the link is too long for a chat, it also offers a button that calls
/// `save_file`.
pub fn link(label: &str, route: Rc<dyn Fn() -> Route>, save_file: Rc<dyn Fn()>) -> El {
    let length = state::address(&route()).len();
    let instead = (length > LONGEST_LINK).then(|| {
        let file = button("download", FILE.t()).class("primary");
        [
            hint("warning", &LONG.fill(&[&length, &LONGEST_LINK])),
            file.flag("autofocus", true).click(move || save_file()),
        ]
    });
    let copy = text_to_copy(label, "");
    if let Some(area) = copy.find("textarea") {
        area.bind(move |element| element.set_text(&state::address(&route())));
    }
    el("div.stack")
        .children(instead.into_iter().flatten())
        .child(copy)
        .children(local_warning())
}

/// Draws selectable text with a Copy button, and a Share button if the browser can share.
pub fn text_to_copy(label: &str, text: &str) -> El {
    let area = el("textarea.copy")
        .label(label)
        .flag("readonly", true)
        .text(text);
    let area = area.on("focus", |event| El::of(event).input().select());
    let status = el("p.muted").attr("role", "status");
    let copy = button("copy", COPY.t())
        .class("primary")
        .flag("autofocus", true)
        .click({
            let (area, status) = (area.clone(), status.clone());
            move || spawn_local(copy_text(area.clone(), status.clone()))
        });
    let can_share = platform::get(&window().navigator(), "share").is_function();
    let share = can_share.then(|| {
        let (area, status) = (area.clone(), status.clone());
        button("share", SHARE.t())
            .click(move || spawn_local(share_text(area.clone(), status.clone())))
    });
    el("div.stack").children([area, el("div.row").child(copy).children(share), status])
}

/// Copies the text in `area`. If the browser refuses, the text is selected for copying by hand.
async fn copy_text(area: El, status: El) {
    let clipboard = platform::get(&window().navigator(), "clipboard");
    let text = area.input().value().into();
    if platform::call_and_wait(&clipboard, "writeText", &text)
        .await
        .is_some()
    {
        status.set_text(COPIED.t());
    } else {
        status.set_text(COPY_BY_HAND.t());
        area.focus();
    }
}

async fn share_text(area: El, status: El) {
    if !share(&area.input().value()).await {
        status.set_text(NO_SHARING.t());
        area.focus();
    }
}

/// Opens the browser's share sheet, and returns false if the browser refused. If the player closes
/// the sheet, that is not a refusal.
async fn share(text: &str) -> bool {
    let data = Object::new();
    let _ = Reflect::set(&data, &"text".into(), &text.into());
    let Some(asked) = platform::call(&window().navigator(), "share", &data) else {
        return false;
    };
    match JsFuture::from(Promise::resolve(&asked)).await {
        Ok(_) => true,
        Err(error) => platform::get(&error, "name") == "AbortError",
    }
}

/// Saves `text` as a file. A frame can block downloads silently, so inside a frame the text is also
/// offered for copying.
pub fn download(file_name: &str, text: &str) {
    let kind = web_sys::BlobPropertyBag::new();
    kind.set_type(match file_name.rsplit('.').next() {
        Some("csv") => "text/csv",
        Some("json") => "application/json",
        _ => "text/plain",
    });
    let blob = web_sys::Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &kind);
    if let Ok(url) = blob.and_then(|blob| web_sys::Url::create_object_url_with_blob(&blob)) {
        el("a")
            .attr("href", &url)
            .attr("download", file_name)
            .html()
            .click();
        platform::after(60_000, move || drop(web_sys::Url::revoke_object_url(&url)));
    }
    if platform::is_framed() {
        dialog::open(file_name, || {
            el("div.stack").children([hint("warning", FRAMED.t()), text_to_copy(file_name, text)])
        });
    }
}

/// Draws a button that asks for a file, and calls `opened` with its text as UTF-8.
pub fn file_button(label: &str, limit: usize, opened: impl Fn(Vec<u8>) + 'static) -> El {
    fn shared(label: &str, limit: usize, opened: std::rc::Rc<dyn Fn(Vec<u8>)>) -> El {
        let input = el("input.unseen")
            .attr("type", "file")
            .on("change", move |event| {
                let (input, opened) = (El::of(event), opened.clone());
                let Some(file) = input.input().files().and_then(|files| files.get(0)) else {
                    return;
                };
                spawn_local(async move {
                    opened(read_file(file, limit).await);
                    input.input().set_value("");
                });
            });
        el("label.btn").children([icon("upload"), el("span").text(label), input])
    }
    shared(label, limit, std::rc::Rc::new(opened))
}

/// Reads a file for a reader that takes at most `limit` bytes. If the file is too large, unreadable or
/// not text, the result is one that the reader refuses for the same reason.
async fn read_file(file: web_sys::File, limit: usize) -> Vec<u8> {
    let size = file.size() as usize;
    if size > limit {
        return vec![b' '; limit + 1];
    }
    let text = gloo_file::futures::read_as_text(&file.into())
        .await
        .unwrap_or_default();
    // The browser puts U+FFFD in place of invalid bytes, which changes the size. A file that really
    // holds that character is valid UTF-8, and so keeps its size.
    if text.len() == size {
        return text.into_bytes();
    }
    text.replace(char::REPLACEMENT_CHARACTER, "\0").into_bytes()
}

/// Whether only this machine or its local network can reach `host`.
fn is_local(host: &str) -> bool {
    let numbers: Vec<u8> = host
        .split('.')
        .map_while(|part| part.parse().ok())
        .collect();
    match numbers[..] {
        [0 | 10 | 127, _, _, _] | [192, 168, _, _] | [169, 254, _, _] => true,
        [172, 16..=31, _, _] | [100, 64..=127, _, _] => true,
        _ if host.starts_with('[') => ["[::1]", "[fc", "[fd", "[fe8"]
            .iter()
            .any(|prefix| host.starts_with(prefix)),
        _ => match host.rsplit_once('.') {
            Some((_, ending)) => {
                ["local", "localhost", "lan", "internal", "arpa"].contains(&ending)
            }
            None => true,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::is_local;

    #[test]
    fn loopback_and_private_addresses_are_local() {
        for host in [
            "localhost",
            "127.0.0.1",
            "192.168.1.4",
            "172.20.0.1",
            "[::1]",
            "mac.local",
        ] {
            assert!(is_local(host), "{host}");
        }
        for host in [
            "example.org",
            "172.32.0.1",
            "10.example.org",
            "[2001:db8::1]",
        ] {
            assert!(!is_local(host), "{host}");
        }
    }
}
