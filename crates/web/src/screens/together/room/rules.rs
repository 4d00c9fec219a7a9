//! What a room will play: the host's choices, and each player's own.

use super::link::Link;
use crate::screens::together::picker;
use crate::state;
use crate::ui::fields::{choice, switch};
use crate::ui::words::Say;
use crate::ui::{El, button, derived, el, hint, live, panel, players_text, untracked, watch};
use crate::widgets::assists::{self, Holder};
use crate::widgets::menu::level;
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

pub fn view(link: &Rc<Link>) -> El {
    let own = link.clone();
    let is_host = derived(move || own.is_host());
    let own = link.clone();
    let game = live("div.stack", move || {
        let is_host = is_host.get();
        untracked(&|| {
            let mut parts = Vec::from_iter(is_host.then(|| format(&own)));
            parts.extend([how(&own), up_next(&own, is_host)]);
            parts.extend(is_host.then(|| switches(&own)).into_iter().flatten());
            parts
        })
    });
    panel("flag", GAME.t()).children([game, own_choices(link)])
}

fn is_on(link: &Link, read: fn(&Choices) -> bool) -> bool {
    link.choices.get().is_some_and(|own| read(&own))
}

/// The page takes the change for granted, so that a second one does not undo it.
fn change(link: &Link, edit: impl FnOnce(&mut Choices)) {
    if let Some(mut choices) = link
        .choices
        .peek()
        .filter(|_| link.guest.borrow().is_connected())
    {
        edit(Rc::make_mut(&mut choices));
        link.say(ToRoom::Choose(Choices::clone(&choices)));
        link.choices.set(Some(choices));
    }
}

fn format(link: &Rc<Link>) -> El {
    let (read, written) = (link.clone(), link.clone());
    let options = [RACE, KNOCKOUT].map(|own| el("span").text(own.t()));
    choice(
        FORMAT.t(),
        options.into(),
        move || is_on(&read, |own| own.knockout).into(),
        move |index| change(&written, |own| own.knockout = index == 1),
    )
}

fn how(link: &Rc<Link>) -> El {
    let own = link.clone();
    live("div", move || {
        let (glyph, name, how) = match is_on(&own, |own| own.knockout) {
            true => ("flame", KNOCKOUT, KNOCKOUT_HOW),
            false => ("flag", RACE, RACE_HOW),
        };
        vec![hint(
            glyph,
            &crate::ui::words::LABELLED.fill(&[&name.t(), &how.t()]),
        )]
    })
}

fn up_next(link: &Rc<Link>, is_host: bool) -> El {
    let own = link.clone();
    let next = derived(move || {
        (
            own.stage(),
            own.view.get().level + 1,
            own.stages.get().len(),
        )
    });
    let link = link.clone();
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
        let own = link.clone();
        let pick = move || {
            let link = own.clone();
            picker::for_room(
                &own.stages.peek(),
                Rc::new(move |stages| {
                    change(&link, |own| {
                        own.levels = stages.into_iter().map(level_code).collect()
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

pub fn switches(link: &Rc<Link>) -> [El; 3] {
    let of =
        |label: Phrase, note: &str, read: fn(&Choices) -> bool, write: fn(&mut Choices, bool)| {
            let (shown, changed) = (link.clone(), link.clone());
            switch(
                label.t(),
                note,
                move || is_on(&shown, read),
                move |on| change(&changed, |own| write(own, on)),
            )
        };
    [
        of(
            ALLOW_ASSISTS,
            "",
            |own| own.assists,
            |own, on| own.assists = on,
        ),
        of(
            ALLOW_NAMES,
            ALLOW_NAMES_NOTE.t(),
            |own| own.typed_names,
            |own, on| own.typed_names = on,
        ),
        of(
            LOCK,
            LOCK_NOTE.t(),
            |own| own.locked,
            |own, on| own.locked = on,
        ),
    ]
}

fn own_choices(link: &Rc<Link>) -> El {
    let is_playing = |link: &Link| link.me().is_none_or(|own| own.playing);
    let (own, assists) = (link.clone(), derived(|| state::settings().assists));
    let mut told = assists.peek();
    watch(move || {
        let assists = assists.get();
        if std::mem::replace(&mut told, assists) != assists {
            own.say(ToRoom::Ready {
                playing: untracked(&|| is_playing(&own)),
                assists,
            });
        }
    });
    let (shown, changed, own) = (link.clone(), link.clone(), link.clone());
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
    let is_allowed = derived(move || is_on(&own, |own| own.assists));
    let help = live("div", move || {
        vec![if is_allowed.get() {
            assists::opener(IN_A_ROOM)
        } else {
            hint("assist", NO_ASSISTS.t())
        }]
    });
    el("div.stack")
        .children(link.view.peek().host.map(|_| big_screen))
        .child(help)
}
