//! Finding the way back to an account: one that the server's cookie remembers after the browser has
//! cleared its storage, or one that was joined before the site moved.

use super::net::Net;
use super::pieces::doing;
use crate::platform::frames::Alarm;
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, derived, dialog, el, hint, icon_button, live, notice, watch};
use chefdash_app::online::{Failure, Link, Result};
use chefdash_app::route::Route;
use chefdash_formats::wire::Member;
use chefdash_texts::online::{CONTINUE_AS, REMEMBERED, WELCOME_BACK};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

const RETRY_MS: f64 = 30_000.0;

pub fn follow(net: &'static Net) {
    let standing = derived(|| {
        let token = net.account().map(|account| account.token);
        (state::network().server.get(), token)
    });
    let tries = Watched::new(());
    let try_again = tries.clone();
    let alarm = Rc::new(Alarm::new(Box::new(move || try_again.set(()))));
    watch(move || {
        tries.get();
        if standing.get().0.is_none() {
            return;
        }
        let alarm = alarm.clone();
        spawn_local(async move {
            if look(net).await == Err(Failure::Away) {
                alarm.set(RETRY_MS);
            }
        });
    });
}

async fn look(net: &'static Net) -> Result {
    net.remembered.update(Vec::new());
    net.client.find_moved_account().await?;
    // A browser sends the cookie only over HTTPS, and only to the page's own origin.
    let (origin, server) = (net.client.link.origin(), net.client.link.server());
    if !origin.starts_with("https:") || !server.starts_with(&format!("{origin}/")) {
        return Ok(());
    }
    if net.client.account().is_some() {
        return net.client.be_remembered().await;
    }
    net.remembered.update(net.client.remembered().await?);
    Ok(())
}

pub fn welcome_back(net: &'static Net) {
    net.last_sync.update(None);
    notice::toast(&WELCOME_BACK.fill(&[&net.client.account().unwrap_or_default().name]));
}

/// A button for each remembered player. Nothing is signed in to before one is pressed.
fn buttons(net: &'static Net) -> Vec<El> {
    let players = net.remembered.get();
    let button_for = |Member { id, name }: Member| {
        let control = button("", &CONTINUE_AS.fill(&[&name]))
            .class("primary")
            .class("names-a-player")
            .attr("data-action", "come-back");
        doing(net, control, move || {
            let id = id.clone();
            async move {
                net.client.come_back(id).await?;
                dialog::close_all();
                welcome_back(net);
                Ok(())
            }
        })
    };
    if net.player().is_some() {
        return Vec::new();
    }
    players.into_iter().map(button_for).collect()
}

/// Beside the offer to join.
pub fn offer(net: &'static Net) -> El {
    live("div.online-part", move || {
        let buttons = buttons(net);
        if buttons.is_empty() {
            return buttons;
        }
        vec![
            el("div.stack")
                .child(hint("check", REMEMBERED.t()))
                .children(buttons),
        ]
    })
}

/// On Home, where a player whose save has gone arrives.
pub fn notice(net: &'static Net) -> El {
    let is_dismissed = Watched::new(false);
    live("div", move || {
        let buttons = buttons(net);
        if buttons.is_empty() || is_dismissed.get() || Route::current() != Route::Home {
            return Vec::new();
        }
        let is_dismissed = is_dismissed.clone();
        let dismiss = icon_button("close", words::CLOSE.t()).click(move || is_dismissed.set(true));
        let choices = buttons.into_iter().map(|choice| choice.class("small"));
        vec![el("div.notice").children([
            hint("check", REMEMBERED.t()).attr("role", "status"),
            el("div.row.comeback").children(choices).child(dismiss),
        ])]
    })
}
