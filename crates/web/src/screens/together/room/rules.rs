//! The panel for a room's settings: the host's choices for the match, and each player's choices for
//! themselves.

use super::page::{self, RoomPage};
use crate::screens::together::picker;
use crate::state;
use crate::ui::fields::{choice, switch};
use crate::ui::words::Say;
use crate::ui::{El, button, derived, el, hint, live, panel, players_text, untracked, watch};
use crate::widgets::assists::{self, Holder};
use crate::widgets::menu::levels::level;
use chefdash_app::together::RoomMessage;
use chefdash_formats::room::{Choices, ToRoom, level_code};
use chefdash_rules::modes::together::party::LONGEST_CLOCK;
use chefdash_texts::Phrase;
use chefdash_texts::room::*;
use chefdash_texts::together::CHANGE;
use std::rc::Rc;

const IN_A_ROOM: Holder = Holder {
    longest_clock: Some(LONGEST_CLOCK),
    about: ABOUT_ASSISTS,
    ..assists::PLAYER
};

pub fn view(room: &Rc<RoomPage>) -> El {
    let followed = room.clone();
    let is_host = derived(move || followed.is_host());
    let followed = room.clone();
    let game = live("div.stack", move || {
        let is_host = is_host.get();
        untracked(&|| {
            let mut parts = Vec::from_iter(is_host.then(|| format(&followed)));
            parts.extend([how(&followed), up_next(&followed, is_host)]);
            parts.extend(is_host.then(|| switches(&followed)).into_iter().flatten());
            parts
        })
    });
    panel("flag", GAME.t()).children([game, own_choices(room)])
}

fn is_on(room: &RoomPage, read: fn(&Choices) -> bool) -> bool {
    room.choices.get().is_some_and(|choices| read(&choices))
}

fn change(room: &RoomPage, edit: impl FnOnce(&mut Choices)) {
    if let Some(mut choices) = room.choices.peek().map(Rc::unwrap_or_clone) {
        edit(&mut choices);
        page::send(RoomMessage::Choose(choices));
    }
}

fn format(room: &Rc<RoomPage>) -> El {
    let (read, written) = (room.clone(), room.clone());
    let options = [RACE, KNOCKOUT].map(|label| el("span").text(label.t()));
    choice(
        FORMAT.t(),
        options.into(),
        move || is_on(&read, |choices| choices.knockout).into(),
        move |index| change(&written, |choices| choices.knockout = index == 1),
    )
}

fn how(room: &Rc<RoomPage>) -> El {
    let followed = room.clone();
    live("div", move || {
        let (glyph, name, how) = if is_on(&followed, |choices| choices.knockout) {
            ("flame", KNOCKOUT, KNOCKOUT_HOW)
        } else {
            ("flag", RACE, RACE_HOW)
        };
        vec![hint(
            glyph,
            &crate::ui::words::LABELLED.fill(&[&name.t(), &how.t()]),
        )]
    })
}

fn up_next(room: &Rc<RoomPage>, is_host: bool) -> El {
    let followed = room.clone();
    let next = derived(move || {
        (
            followed.stage(),
            followed.view.get().level + 1,
            followed.stages.get().len(),
        )
    });
    let room = room.clone();
    live("div.stack", move || {
        let (Some(stage), number, all) = next.get() else {
            return Vec::new();
        };
        let count = if all > 1 {
            format!(" ({number}/{all})")
        } else {
            String::new()
        };
        let name = el("span").children([
            el("small.muted").text(&format!("{}{count}", UP_NEXT.t())),
            el("b").child(players_text(&picker::caption(&stage))),
        ]);
        let picking = room.clone();
        let pick = move || {
            let room = picking.clone();
            picker::for_room(
                &picking.stages.peek(),
                Rc::new(move |stages| {
                    change(&room, |choices| {
                        choices.levels = stages.into_iter().map(level_code).collect()
                    })
                }),
            );
        };
        let row = el("div.next-level")
            .child(name)
            .children(is_host.then(|| button("map", CHANGE.t()).class("small").click(pick)));
        [row]
            .into_iter()
            .chain(level::twists(&stage.level))
            .collect()
    })
}

pub fn switches(room: &Rc<RoomPage>) -> [El; 3] {
    let of =
        |label: Phrase, note: &str, read: fn(&Choices) -> bool, write: fn(&mut Choices, bool)| {
            let (shown, changed) = (room.clone(), room.clone());
            switch(
                label.t(),
                note,
                move || is_on(&shown, read),
                move |on| change(&changed, |choices| write(choices, on)),
            )
        };
    [
        of(
            ALLOW_ASSISTS,
            "",
            |choices| choices.assists,
            |choices, on| choices.assists = on,
        ),
        of(
            ALLOW_NAMES,
            ALLOW_NAMES_NOTE.t(),
            |choices| choices.typed_names,
            |choices, on| choices.typed_names = on,
        ),
        of(
            LOCK,
            LOCK_NOTE.t(),
            |choices| choices.locked,
            |choices, on| choices.locked = on,
        ),
    ]
}

fn own_choices(room: &Rc<RoomPage>) -> El {
    let is_playing = |room: &RoomPage| room.me().is_none_or(|seat| seat.playing);
    let (followed, assists) = (room.clone(), derived(|| state::settings().assists));
    let mut told = assists.peek();
    watch(move || {
        let assists = assists.get();
        if std::mem::replace(&mut told, assists) != assists {
            followed.say(ToRoom::Ready {
                playing: untracked(&|| is_playing(&followed)),
                assists,
            });
        }
    });
    let (shown, changed, followed) = (room.clone(), room.clone(), room.clone());
    let big_screen = switch(
        BIG_SCREEN.t(),
        BIG_SCREEN_NOTE.t(),
        move || !is_playing(&shown),
        move |on| {
            changed.say(ToRoom::Ready {
                playing: !on,
                assists: state::settings().assists,
            })
        },
    );
    let is_allowed = derived(move || is_on(&followed, |choices| choices.assists));
    let help = live("div", move || {
        vec![if is_allowed.get() {
            assists::opener(IN_A_ROOM)
        } else {
            hint("assist", NO_ASSISTS.t())
        }]
    });
    el("div.stack")
        .children(room.view.peek().host.map(|_| big_screen))
        .child(help)
}
