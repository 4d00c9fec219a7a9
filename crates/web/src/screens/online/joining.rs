//! The offer to join, which says what is sent, and the way in for another device.

use super::net::Net;
use super::pieces::{doing, form, small};
use crate::ui::words::Say;
use crate::ui::{El, button, dialog, el, hint, notice, panel};
use crate::widgets::art;
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::online::*;

pub fn what_is_sent() -> [El; 2] {
    [hint("upload", SENT.t()), hint("eye", PUBLIC.t())]
}

fn join(net: &'static Net) -> El {
    let join = button("people", JOIN.t())
        .class("primary")
        .class("big")
        .attr("data-action", "join-online");
    doing(net, join, async move || {
        net.client.join().await?;
        if dialog::top().is_some_and(|own| own.find("[data-action=join-online]").is_some()) {
            dialog::close();
        }
        notice::toast(&WELCOME.fill(&[&net.client.account().unwrap_or_default().name]));
        Ok(())
    })
}

/// `why` heads it.
pub fn offer(net: &'static Net, why: &str) -> El {
    let crowd = ["duke", "rosa", "mika", "otto", "zara"].map(|own| art::guest(own, "cheer"));
    let marquee = el("div.marquee")
        .decor()
        .children([art::scene(Dish::Burger), el("div.lineup").children(crowd)]);
    el("section.panel")
        .children([marquee, el("h2").text(why), el("p").text(PITCH.t())])
        .children(what_is_sent())
        .children([join(net), el("p.muted").text(NO_PASSWORD.t())])
}

/// For a screen that is about something else.
pub fn opener(net: &'static Net, label: chefdash_texts::Phrase) -> El {
    small("people", label, "boards").click(move || {
        dialog::open(JOIN.t(), || {
            el("div.stack")
                .child(el("p").text(PITCH.t()))
                .children(what_is_sent())
                .children([join(net), el("p.muted").text(NO_PASSWORD.t())])
        })
    })
}

/// `code` came with a link, or is empty.
pub fn other_device(net: &'static Net, code: &str, then: fn()) -> El {
    let sign_in = form(net, [CODE, PAIR], code, move |typed| async move {
        net.client.sign_in(typed).await?;
        then();
        notice::toast(&WELCOME_BACK.fill(&[&net.client.account().unwrap_or_default().name]));
        Ok(())
    });
    panel("link", ELSEWHERE.t()).children([el("p.muted").text(ELSEWHERE_HOW.t()), sign_in])
}
