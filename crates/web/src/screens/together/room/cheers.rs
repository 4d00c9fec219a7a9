//! Cheers are the few fixed messages that players in a room can send.

use super::page::{Cheer, RoomPage};
use crate::platform;
use crate::ui::words::Say;
use crate::ui::{El, button, el, icon, live, players_text};
use chefdash_formats::room::{CHEERS as COUNT, ToRoom};
use chefdash_texts::Phrase;
use chefdash_texts::room::*;
use std::rc::Rc;

const ALL: [(&str, Phrase); COUNT as usize] = [
    ("star", CHEER_LUCK),
    ("flame", CHEER_HOT),
    ("heart", CHEER_WELL),
    ("retry", CHEER_AGAIN),
];
/// How long a cheer is shown. The styles have the same figure.
const SHOWN_MS: f64 = 4000.0;

pub fn buttons(room: &Rc<RoomPage>) -> El {
    let each = (0..).zip(ALL).map(|(number, (glyph, words))| {
        let room = room.clone();
        button(glyph, words.t())
            .class("small")
            .click(move || room.say(ToRoom::Cheer(number)))
    });
    el("div.cheer-buttons")
        .attr("role", "group")
        .label(CHEERS.t())
        .children(each)
}

pub fn bubbles(room: &Rc<RoomPage>) -> El {
    let room = room.clone();
    let bubbles = live("div.cheers", move || {
        let (view, now) = (room.view.peek(), platform::now());
        let bubble = |Cheer { seat, cheer, at }| {
            let (&(glyph, words), seat) = ALL
                .get(usize::from(cheer))
                .zip(view.seats.iter().find(|taken| taken.seat == seat))?;
            let bubble = el("p.paper").var("--age", &((now - at) as u32));
            (now - at < SHOWN_MS).then(|| {
                bubble.children([
                    icon(glyph),
                    el("b").text(words.t()),
                    players_text(&seat.name),
                ])
            })
        };
        room.cheers.get().into_iter().filter_map(bubble).collect()
    });
    // Cheers are not announced, because forty people cheering would drown out a screen reader.
    bubbles
        .attr("role", "log")
        .attr("aria-live", "off")
        .label(CHEERS.t())
}
