//! Draws the offer to join, which says what data is sent, and the form for signing in on another
//! device.

use super::controls::{form, run_on_click, small};
use super::net::Net;
use super::{recovery, returning};
use crate::state::{self, with_client};
use crate::ui::fields::switch;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, hint, panel, untracked};
use crate::widgets::art;
use crate::widgets::menu::server_info;
use crate::widgets::menu::sharing::join_code;
use chefdash_app::online::Result;
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::online::*;
use std::cell::Cell;

pub fn what_is_sent() -> [El; 3] {
    [
        hint("upload", SENT.t()),
        hint("eye", PUBLIC.t()),
        hint("calendar", COUNTED.t()),
    ]
}

/// Draws the Join button, and what a player should know before they press it. A closed server takes
/// a `club_code` in place of its own code.
fn join(net: &'static Net, club_code: Option<String>) -> El {
    let join = button("people", JOIN.t())
        .class("primary")
        .class("big")
        .attr("data-action", "join-online");
    let typed_name = untracked(&|| state::progress().name().map(String::from));
    let agrees = Watched::new(false);
    let consent = typed_name.as_ref().map(|name| {
        let (read, written) = (agrees.clone(), agrees.clone());
        let label = JOIN_AS.fill(&[name]);
        switch(
            &label,
            JOIN_AS_NOTE.t(),
            move || read.get(),
            move |on| written.set(on),
        )
        .class("names-a-player")
    });
    let join = run_on_click(join, move || {
        let club_code = Cell::new(club_code.clone());
        let name = typed_name.clone().filter(|_| agrees.peek());
        async move {
            let attempt = async |code: Option<String>| {
                let (name, code) = (name.clone(), club_code.take().or(code));
                with_client(async |client| client.join_as(name, code).await).await
            };
            if join_code::ask_while_needed(attempt)
                .await
                .transpose()?
                .is_some()
            {
                recovery::welcome(net);
            }
            Ok(())
        }
    });
    el("div.stack")
        .children(join_code::invitation())
        .children(what_is_sent())
        .children(consent)
        .children([
            server_info::operators_words(),
            join,
            el("p.muted").text(NO_PASSWORD.t()),
        ])
}

/// Draws the offer to join, with `why` as its heading.
pub fn offer(net: &'static Net, why: &str, club_code: Option<String>) -> El {
    let crowd = ["duke", "rosa", "mika", "otto", "zara"].map(|name| art::guest(name, "cheer"));
    let marquee = el("div.marquee")
        .decor()
        .children([art::scene(Dish::Burger), el("div.lineup").children(crowd)]);
    el("section.panel")
        .children([
            marquee,
            returning::offer(net),
            el("h2").text(why),
            el("p").text(PITCH.t()),
        ])
        .child(join(net, club_code))
}

/// Draws a button that opens the offer to join in a dialog, for screens that are about something
/// else.
pub fn dialog_button(net: &'static Net, label: chefdash_texts::Phrase) -> El {
    small("people", label, "boards").click(move || {
        dialog::open(JOIN.t(), || {
            el("div.stack")
                .children([returning::offer(net), el("p").text(PITCH.t())])
                .child(join(net, None))
        })
    })
}

/// Draws the panel for signing in on another device. `code` is the code that came with a link, or
/// is empty.
pub fn other_device(net: &'static Net, code: &str, then: fn()) -> El {
    panel("link", ELSEWHERE.t()).child(code_form(net, code, then))
}

/// Draws the field for a pairing or recovery code. `then` runs once the device has signed in with
/// it.
pub fn code_form(net: &'static Net, code: &str, then: fn()) -> El {
    let sign_in = form([CODE, PAIR], code, move |typed| async move {
        if with_client(async |client| client.is_only_device().await).await? {
            ask_to_bring_player(net, typed, then);
            return Ok(());
        }
        sign_in(net, typed, then).await
    });
    let has_joined = net.peek_account().is_some() && !net.is_removed();
    el("div.stack")
        .children([el("p.muted").text(ELSEWHERE_HOW.t()), sign_in])
        .children(has_joined.then(|| hint("warning", SWITCHES.t())))
}

async fn sign_in(net: &'static Net, code: String, then: fn()) -> Result {
    with_client(async |client| client.sign_in(code).await).await?;
    then();
    returning::welcome_back(net);
    Ok(())
}

/// Asks before signing in when this is the current player's only device, because that player will
/// be merged into the code's player.
fn ask_to_bring_player(net: &'static Net, code: String, then: fn()) {
    let name = net.peek_account().unwrap_or_default().name;
    dialog::open(PAIR.t(), || {
        let code = code.clone();
        let bring = button("", &SWITCH_MERGE.fill(&[&name]))
            .class("primary")
            .attr("data-action", "bring-along");
        let bring = run_on_click(bring, move || {
            let code = code.clone();
            async move {
                let outcome = sign_in(net, code, then).await;
                // The question closes even after a failure, because a wrong code can be corrected
                // only in the field behind it.
                if dialog::top().is_some_and(|top| top.find("[data-action=bring-along]").is_some())
                {
                    dialog::close();
                }
                outcome
            }
        });
        let cancel = button("", words::CANCEL.t())
            .flag("autofocus", true)
            .click(|| _ = dialog::close());
        el("div.stack.names-a-player").children([
            el("p").text(&SWITCH_ASK.fill(&[&name])),
            el("p").text(SWITCH_MERGE_WHY.t()),
            el("div.row").children([cancel, bring]),
        ])
    });
}
