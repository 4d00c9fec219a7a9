//! Asking the player for the code of a closed server.

use crate::platform::storage::LocalStorage;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, button, dialog, el, error_message, hint};
use crate::widgets::menu::server_info::operators_words;
use chefdash_app::online::Result;
use chefdash_app::store::Storage;
use chefdash_texts::closed_server::*;
use std::cell::Cell;
use std::rc::Rc;

/// Each server's code is kept apart, so that it is never sent to another. The key has no dot after
/// `chefdash`, because such a key would mean that the browser has a save.
fn storage_key() -> String {
    format!(
        "chefdash-join-code {}",
        state::network().server.peek().unwrap_or_default()
    )
}

/// Keeps a code that has come with a link or has been accepted, so that it need not be typed again.
pub fn remember(code: &str) {
    LocalStorage.set(&storage_key(), code);
}

/// Says that the player is invited, if a link has brought them a code.
pub fn invitation() -> Option<El> {
    LocalStorage
        .get(&storage_key())
        .map(|_| hint("check", INVITED.t()))
}

/// Calls `attempt` with the remembered code, and then with each code that the player types, for as
/// long as the server asks for one. Returns `None` if the player gives up.
pub async fn ask_while_needed<T>(
    attempt: impl AsyncFn(Option<String>) -> Result<T>,
) -> Option<Result<T>> {
    let mut outcome = attempt(LocalStorage.get(&storage_key())).await;
    let mut typed = None;
    while outcome
        .as_ref()
        .is_err_and(|failure| failure.needs_join_code())
    {
        typed = Some(ask(typed).await?);
        outcome = attempt(typed.clone()).await;
    }
    if let (Ok(_), Some(code)) = (&outcome, typed) {
        remember(&code);
    }
    Some(outcome)
}

/// Opens the form for the code. A `wrong_code` stays in its field, so that it can be corrected.
async fn ask(wrong_code: Option<String>) -> Option<String> {
    // Closing the dialog drops its listener and with that the sender, which ends the wait.
    let (sender, receiver) = futures_channel::oneshot::channel();
    let sender = Rc::new(Cell::new(Some(sender)));
    dialog::open(JOIN_CODE.t(), move || {
        let input = el("input")
            .attr("type", "text")
            .attr("autocomplete", "off")
            .attr("autocapitalize", "off")
            .attr("spellcheck", "false")
            .attr("value", wrong_code.as_deref().unwrap_or_default())
            .flag("required", true)
            .flag("autofocus", true);
        let send = button("", GO_ON.t())
            .class("primary")
            .attr("type", "submit")
            .attr("data-action", "send-join-code");
        let sender = sender.clone();
        el("form.stack")
            .child(el("p").text(ASK.t()))
            .child(
                el("label.name-field")
                    .text(JOIN_CODE.t())
                    .child(input.clone()),
            )
            .children(wrong_code.as_ref().map(|_| error_message(WRONG.t())))
            .children([send, operators_words()])
            .on("submit", move |event| {
                event.prevent_default();
                if let Some(sender) = sender.take() {
                    _ = sender.send(input.input().value());
                }
            })
    });
    let typed = receiver.await.ok()?;
    dialog::close();
    Some(typed)
}
