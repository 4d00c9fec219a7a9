//! Offers back an account that the server's cookie remembers after the browser has cleared its storage.

use super::controls::run_on_click;
use super::net::Net;
use crate::platform::chefs::{self, CHEFS};
use crate::state::{Navigate, with_client};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, hint, icon_button, live, notice};
use chefdash_app::route::Route;
use chefdash_formats::wire::Member;
use chefdash_texts::online::{CONTINUE_AS, REMEMBERED, WELCOME_BACK};

pub fn welcome_back(net: &'static Net) {
    notice::toast(&WELCOME_BACK.fill(&[&net.peek_account().unwrap_or_default().name]));
}

/// Draws a button for each remembered player. The device does not sign in until one is pressed.
fn buttons(net: &'static Net) -> Vec<El> {
    let mut players = net.remembered.get();
    players.retain(|player| !CHEFS.is_anothers_player(chefs::current(), &player.id));
    let button_for = |Member { id, name }: Member| {
        let control = button("", &CONTINUE_AS.fill(&[&name]))
            .class("primary")
            .class("names-a-player")
            .attr("data-action", "come-back");
        run_on_click(control, move || {
            let id = id.clone();
            async move {
                with_client(async |client| client.come_back(id).await).await?;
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

/// Draws the remembered players beside the offer to join.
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

/// Draws the remembered players as a notice on Home, which is where a player whose save was cleared
/// arrives.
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
