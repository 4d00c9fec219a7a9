//! The players of a room: in the lobby, and on the podium.

use super::link::Link;
use crate::ui::words::{self, Say};
use crate::ui::{El, dialog, el, icon, icon_button, players_text};
use crate::widgets::art;
use chefdash_formats::room::{Origin, Placing, Seat, ToRoom};
use chefdash_texts::common::ASSISTED;
use chefdash_texts::room::*;
use std::rc::Rc;

/// What is to be known of a player besides their name: an icon and a word for each.
pub fn marks(link: &Link, seat: &Seat) -> Vec<(&'static str, &'static str)> {
    let all = [
        (link.seat.get() == Some(seat.seat), "profile", YOU),
        (link.view.get().host == Some(seat.seat), "flag", IS_HOST),
        (seat.origin == Origin::Ghost, "ghost", GHOST),
        (seat.origin == Origin::Simulated, "settings", SIMULATED),
        (seat.assisted && seat.playing, "assist", ASSISTED),
        (!seat.playing, "eye", WATCHES),
        (seat.away, "clock", AWAY),
    ];
    all.into_iter()
        .filter(|own| own.0)
        .map(|(_, glyph, word)| (glyph, word.t()))
        .collect()
}

/// A list's item, with the player's face, name and marks.
pub fn item(link: &Link, seat: &Seat) -> El {
    let marks = marks(link, seat)
        .into_iter()
        .map(|(glyph, word)| el("span").child(icon(glyph)).text(word));
    el("li.player")
        .num("data-seat", seat.seat)
        .flag("data-you", link.seat.get() == Some(seat.seat))
        .flag("data-away", seat.away)
        .children([
            art::chef(seat.avatar, "classic"),
            el("span.called").children([
                el("b").child(players_text(&seat.name)),
                el("small").children(marks),
            ]),
        ])
}

pub fn list(link: &Rc<Link>) -> El {
    let view = link.view.get();
    let row = |seat: &Seat| {
        let can_remove = link.is_host() && view.host != Some(seat.seat);
        item(link, seat).children(can_remove.then(|| remover(link, seat)))
    };
    el("ul.players").children(view.seats.iter().map(row))
}

fn remover(link: &Rc<Link>, seat: &Seat) -> El {
    let (link, label, seat) = (link.clone(), REMOVE.fill(&[&seat.name]), seat.seat);
    icon_button("close", &label).class("small").click(move || {
        let link = link.clone();
        dialog::confirm(&label, REMOVE_ASK.t(), REMOVE_VERB.t(), move || {
            link.say(ToRoom::Remove(seat))
        });
    })
}

/// The first three on steps. The list under it says the same.
pub fn podium(results: &[Placing]) -> El {
    let step = |(index, own): (usize, &Placing)| {
        el("div")
            .num("data-step", index as u32 + 1)
            .children((index == 0).then(|| icon("crown")))
            .children([
                art::chef(own.chef.avatar, "classic"),
                el("b").child(players_text(&own.chef.name)),
                el("span").text(&(index + 1).to_string()),
            ])
    };
    el("div.top-three")
        .decor()
        .children(results.iter().take(3).enumerate().map(step))
}

pub fn results(link: &Rc<Link>, results: &[Placing], shows_who_is_out: bool) -> El {
    let row = |(index, own): (usize, &Placing)| {
        let (asked, seat) = (link.clone(), own.chef.seat);
        let is_tied = results
            .iter()
            .filter(|other| other.orders == own.orders)
            .count()
            > 1
            && own.orders > 0;
        let last = is_tied.then(|| el("small").text(&words::seconds(own.last_serve_ms)));
        // Between heats there is no time to watch.
        let end = match shows_who_is_out {
            true => own.out.then(|| el("span.badge").text(OUT.t())),
            false => Some(
                icon_button("eye", &WATCH.fill(&[&own.chef.name]))
                    .class("small")
                    .click(move || asked.say(ToRoom::Watch(seat))),
            ),
        };
        item(
            link,
            &Seat {
                away: false,
                ..own.chef.clone()
            },
        )
        .num("data-place", index as u32 + 1)
        .num("data-orders", own.orders)
        .flag("data-out", shows_who_is_out && own.out)
        .child(
            el("span.served")
                .child(el("b").text(&words::orders(own.orders)))
                .children(last),
        )
        .children(end)
    };
    el("ol.placings")
        .label(RESULTS.t())
        .children(results.iter().enumerate().map(row))
}
