//! Copies, shares and downloads text, and reads the files that a player picks. Browsers offer the
//! clipboard and the share sheet only over HTTPS or on localhost, so on a plain HTTP page the
//! player copies the text by hand.

use crate::platform::{self, window};
use crate::ui::words::Say;
use crate::ui::{El, button, dialog, el, hint, icon};
use chefdash_texts::share::*;
use js_sys::{Array, Object, Promise, Reflect};
use std::rc::Rc;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// The attribute of a text area that holds the sentence which goes before its text.
const INTRODUCTION: &str = "data-introduction";
/// How long a download's blob URL stays valid. The browser does not say when it has read the blob.
const BLOB_URL_LIFETIME_MS: i32 = 60_000;

/// Draws selectable text with a Copy button, and a Share button if the browser can share.
pub fn text_to_copy(label: &str, text: &str) -> El {
    introduced_text(label, "", text)
}

/// Works like [`text_to_copy`], but both buttons put the `introduction` before the text.
pub(super) fn introduced_text(label: &str, introduction: &str, text: &str) -> El {
    let area = el("textarea.copy")
        .label(label)
        .flag("readonly", true)
        .attr(INTRODUCTION, introduction)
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

fn whole_text(area: &El) -> String {
    match area
        .get(INTRODUCTION)
        .filter(|sentence| !sentence.is_empty())
    {
        Some(sentence) => format!("{sentence}\n{}", area.input().value()),
        None => area.input().value(),
    }
}

/// Copies the text in `area`. If the browser refuses, the text is selected for copying by hand.
async fn copy_text(area: El, status: El) {
    let clipboard = platform::get(&window().navigator(), "clipboard");
    let text = whole_text(&area).into();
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
    if !share(&whole_text(&area)).await {
        status.set_text(NO_SHARING.t());
        area.focus();
    }
}

/// Opens the browser's share sheet, and returns false if the browser refused. If the player closes
/// the sheet, that is not a refusal.
async fn share(text: &str) -> bool {
    let data = Object::new();
    let _ = Reflect::set(&data, &"text".into(), &text.into());
    let Some(share_promise) = platform::call(&window().navigator(), "share", &data) else {
        return false;
    };
    match JsFuture::from(Promise::resolve(&share_promise)).await {
        Ok(_) => true,
        Err(error) => platform::get(&error, "name") == "AbortError",
    }
}

/// Saves `text` as a file. A frame can block downloads silently, so inside a frame the text is also
/// offered for copying.
pub fn download(file_name: &str, text: &str) {
    let blob_options = web_sys::BlobPropertyBag::new();
    blob_options.set_type(match file_name.rsplit('.').next() {
        Some("csv") => "text/csv",
        Some("json") => "application/json",
        _ => "text/plain",
    });
    let blob =
        web_sys::Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &blob_options);
    if let Ok(url) = blob.and_then(|blob| web_sys::Url::create_object_url_with_blob(&blob)) {
        el("a")
            .attr("href", &url)
            .attr("download", file_name)
            .html()
            .click();
        platform::after(BLOB_URL_LIFETIME_MS, move || {
            drop(web_sys::Url::revoke_object_url(&url))
        });
    }
    if platform::is_framed() {
        dialog::open(file_name, || {
            el("div.stack").children([hint("warning", FRAMED.t()), text_to_copy(file_name, text)])
        });
    }
}

/// Draws a button that asks for a file, and calls `picked` with it.
pub fn file_picker(label: &str, picked: Rc<dyn Fn(web_sys::File)>) -> El {
    let input = el("input.unseen")
        .attr("type", "file")
        .on("change", move |event| {
            let input = El::of(event);
            if let Some(file) = input.input().files().and_then(|files| files.get(0)) {
                picked(file);
                // Without this, picking the same file again would change nothing.
                input.input().set_value("");
            }
        });
    el("label.btn").children([icon("upload"), el("span").text(label), input])
}

/// Draws a button that asks for a file, and calls `opened` with its text as UTF-8. `limit` must be
/// the size limit of the parser that `opened` uses: see [`read_file`].
pub fn file_button(label: &str, limit: usize, opened: impl Fn(Vec<u8>) + 'static) -> El {
    let opened: Rc<dyn Fn(Vec<u8>)> = Rc::new(opened);
    let read = move |file| {
        let opened = opened.clone();
        spawn_local(async move { opened(read_file(file, limit).await) });
    };
    file_picker(label, Rc::new(read))
}

/// Reads a file for a parser that takes at most `limit` bytes. This never fails. For a bad file it
/// makes up bytes that the parser refuses, so that the parser reports the problem. A file that is
/// too large is not read, and becomes `limit + 1` spaces. A file that cannot be read becomes empty.
/// Invalid UTF-8 becomes NUL, which `clean_text` in `chefdash_formats` refuses as not text.
pub async fn read_file(file: web_sys::File, limit: usize) -> Vec<u8> {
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
