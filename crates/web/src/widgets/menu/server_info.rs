//! Shows what the server's operator has to say to players.

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, live, players_text};
use chefdash_formats::wire::endpoints::ShowServerInfo;
use chefdash_texts::closed_server::{CONTACT, FROM_OPERATOR};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// Asks the server what its operator has to say. Screens then find that in the page's state.
pub fn fetch() {
    spawn_local(async {
        if let Ok(info) =
            state::with_client(async |client| client.call(&ShowServerInfo, &()).await).await
        {
            state::network().server_info.update(Rc::new(info));
        }
    });
}

/// Draws the operator's notice and contact as plain text. It takes up no space if there is neither.
pub fn operators_words() -> El {
    fetch();
    live("div.online-part", || {
        let info = state::network().server_info.get();
        if info.notice.is_none() && info.contact.is_none() {
            return Vec::new();
        }
        let notice = info
            .notice
            .as_deref()
            .map(|notice| el("p").child(players_text(notice)));
        let contact = info
            .contact
            .as_ref()
            .map(|contact| hint("people", &CONTACT.fill(&[contact])));
        vec![
            el("div.stack.operators-words")
                .child(el("b").text(FROM_OPERATOR.t()))
                .children(notice)
                .children(contact),
        ]
    })
}
