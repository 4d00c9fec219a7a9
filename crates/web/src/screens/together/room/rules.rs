//! The panel for a room's settings: the host's choices for the match, and each player's choices for
//! themselves.

use super::page::{self, RoomPage};
use crate::screens::together::picker;
use crate::state;
use crate::ui::fields::{choice, switch};
use crate::ui::words::Say;
use crate::ui::{
    El, button, derived, dialog, el, hint, live, panel, players_text, untracked, watch,
};
use crate::widgets::menu::assists::{self, AssistsOwner};
use crate::widgets::menu::levels::level;
use chefdash_app::together::RoomMessage;
use chefdash_formats::room::{Choices, MatchKind, ToRoom, level_code};
use chefdash_rules::modes::together::party::LONGEST_CLOCK;
use chefdash_texts::Phrase;
use chefdash_texts::room::*;
use chefdash_texts::together::CHANGE;
use std::rc::Rc;

const IN_A_ROOM: AssistsOwner = AssistsOwner {
    longest_clock: Some(LONGEST_CLOCK),
    about: ABOUT_ASSISTS,
    ..assists::PLAYER
};

/// A kind of match, as the host's chooser shows it.
#[derive(Clone, Copy)]
struct Format {
    kind: MatchKind,
    glyph: &'static str,
    name: Phrase,
    how: Phrase,
}

const FORMATS: [Format; 3] = [
    Format {
        kind: MatchKind::Race,
        glyph: "flag",
        name: RACE,
        how: RACE_HOW,
    },
    Format {
        kind: MatchKind::Knockout,
        glyph: "flame",
        name: KNOCKOUT,
        how: KNOCKOUT_HOW,
    },
    Format {
        kind: MatchKind::Cup,
        glyph: "trophy",
        name: CUP,
        how: CUP_HOW,
    },
];

pub fn view(room: &Rc<RoomPage>) -> El {
    panel("flag", GAME.t())
        .class("room-rules")
        .children(settings(room))
}

/// Draws a button that opens the settings in a dialog.
pub fn dialog_button(room: &Rc<RoomPage>) -> El {
    let room = room.clone();
    button("flag", GAME.t())
        .click(move || dialog::open(GAME.t(), || el("div.stack").children(settings(&room))))
}

fn settings(room: &Rc<RoomPage>) -> [El; 2] {
    let is_host = derived({
        let room = room.clone();
        move || room.is_host()
    });
    let game = live("div.stack", {
        let room = room.clone();
        move || {
            let is_host = is_host.get();
            untracked(&|| {
                let mut parts = Vec::from_iter(is_host.then(|| format_chooser(&room)));
                parts.extend([format_description(&room), up_next(&room, is_host)]);
                parts.extend(is_host.then(|| switches(&room)).into_iter().flatten());
                parts
            })
        }
    });
    [game, player_choices(room)]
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

fn format_chooser(room: &Rc<RoomPage>) -> El {
    let options = FORMATS.map(|format| el("span").text(format.name.t()));
    choice(
        FORMAT.t(),
        options.into(),
        {
            let room = room.clone();
            move || index_of_format(&room)
        },
        {
            let room = room.clone();
            move |index| change(&room, |choices| choices.set_match_kind(FORMATS[index].kind))
        },
    )
}

fn index_of_format(room: &RoomPage) -> usize {
    let kind = room.match_kind();
    FORMATS
        .iter()
        .position(|format| format.kind == kind)
        .unwrap_or(0)
}

fn format_description(room: &Rc<RoomPage>) -> El {
    let room = room.clone();
    live("div", move || {
        let Format {
            glyph, name, how, ..
        } = FORMATS[index_of_format(&room)];
        vec![hint(
            glyph,
            &crate::ui::words::LABELLED.fill(&[&name.t(), &how.t()]),
        )]
    })
}

fn up_next(room: &Rc<RoomPage>, is_host: bool) -> El {
    let next = derived({
        let room = room.clone();
        move || {
            (
                room.stage(),
                room.view.get().level + 1,
                room.stages.get().len(),
            )
        }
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
        let pick = {
            let room = room.clone();
            move || {
                picker::for_room(
                    &room.stages.peek(),
                    Rc::new({
                        let room = room.clone();
                        move |stages| {
                            change(&room, |choices| {
                                choices.levels = stages.into_iter().map(level_code).collect()
                            })
                        }
                    }),
                );
            }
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

pub fn switches(room: &Rc<RoomPage>) -> [El; 4] {
    let choice_switch =
        |label: Phrase, note: &str, read: fn(&Choices) -> bool, write: fn(&mut Choices, bool)| {
            switch(
                label.t(),
                note,
                {
                    let room = room.clone();
                    move || is_on(&room, read)
                },
                {
                    let room = room.clone();
                    move |on| change(&room, |choices| write(choices, on))
                },
            )
        };
    [
        choice_switch(
            ALLOW_ASSISTS,
            "",
            |choices| choices.assists,
            |choices, on| choices.assists = on,
        ),
        choice_switch(
            ALLOW_NAMES,
            ALLOW_NAMES_NOTE.t(),
            |choices| choices.typed_names,
            |choices, on| choices.typed_names = on,
        ),
        choice_switch(
            PODIUM_ONLY,
            "",
            |choices| choices.podium_only,
            |choices, on| choices.podium_only = on,
        ),
        choice_switch(
            LOCK,
            LOCK_NOTE.t(),
            |choices| choices.locked,
            |choices, on| choices.locked = on,
        ),
    ]
}

fn player_choices(room: &Rc<RoomPage>) -> El {
    let is_playing = |room: &RoomPage| room.me().is_none_or(|seat| seat.playing);
    let assists = derived(|| state::settings().assists);
    let mut last_sent = assists.peek();
    watch({
        let room = room.clone();
        move || {
            let assists = assists.get();
            if std::mem::replace(&mut last_sent, assists) != assists {
                room.say(ToRoom::Ready {
                    playing: untracked(&|| is_playing(&room)),
                    assists,
                });
            }
        }
    });
    let big_screen = switch(
        BIG_SCREEN.t(),
        BIG_SCREEN_NOTE.t(),
        {
            let room = room.clone();
            move || !is_playing(&room)
        },
        {
            let room = room.clone();
            move |on| {
                room.say(ToRoom::Ready {
                    playing: !on,
                    assists: state::settings().assists,
                })
            }
        },
    );
    let is_allowed = derived({
        let room = room.clone();
        move || is_on(&room, |choices| choices.assists)
    });
    let help = live("div.room-assists", move || {
        vec![if is_allowed.get() {
            assists::dialog_button(IN_A_ROOM)
        } else {
            hint("assist", NO_ASSISTS.t())
        }]
    });
    el("div.stack")
        .children(room.view.peek().host.map(|_| big_screen))
        .child(help)
}
