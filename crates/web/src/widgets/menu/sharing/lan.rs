//! What is shown in place of a QR code while no other device can reach the server.

use crate::platform::storage::LocalStorage;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, button, el, error_message, hint};
use crate::widgets::menu::busy;
use chefdash_app::online::Failure;
use chefdash_app::store::Storage;
use chefdash_formats::wire::ErrorCode;
use chefdash_texts::lan::*;
use chefdash_texts::online::AWAY;

/// Where `boot.js` keeps the key from the address that `chefdash` opened. The name has no dot,
/// because a name that starts with `chefdash.` means that the browser has a save.
const OPERATOR_KEY: &str = "chefdash-lan-key";

/// Says that only this computer reaches the game. The operator also gets a button that changes that.
pub fn offer() -> El {
    let key = LocalStorage.get(OPERATOR_KEY);
    let Some(key) = key.filter(|_| state::network().can_open_lan.get()) else {
        return el("div.lan-offer").child(hint("warning", START_WITH_LAN.t()));
    };
    let status = el("div").child(el("p.muted").text(ONLY_HERE.t()));
    let open = button("globe", OPEN.t())
        .class("primary")
        .class("small")
        .attr("data-action", "open-lan");
    let open = busy::on_click(open, {
        let status = status.clone();
        move || open_lan(key.clone(), status.clone())
    });
    el("div.lan-offer").children([status, open])
}

async fn open_lan(key: String, status: El) {
    match state::with_client(async move |client| client.open_lan(key).await).await {
        Ok(address) => state::network().invite.set(Some(address)),
        Err(failure) => status.replace([error_message(describe(&failure))]),
    }
}

fn describe(failure: &Failure) -> &'static str {
    if failure.is(ErrorCode::Private) {
        OLD_KEY.t()
    } else if failure.is(ErrorCode::NoLocalNetwork) {
        NO_NETWORK.t()
    } else {
        AWAY.t()
    }
}
