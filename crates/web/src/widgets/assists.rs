//! The assists: a dialog one tap from the home screen and from every level's card.

use crate::state;
use crate::ui::fields::{slider, switch};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el};
use chefdash_rules::round::assists::{Assists, MAX_REPEAT};
use chefdash_rules::units::Ms;
use chefdash_texts::assists::*;

const CLOCKS: [u32; 8] = [
    100,
    150,
    200,
    300,
    500,
    750,
    Assists::LONGEST_CLOCK,
    Assists::NO_CLOCK,
];
const REPEAT_STEP: u32 = 50;

fn current() -> Assists {
    state::settings().assists
}

fn change(edit: impl Fn(&mut Assists) + 'static) {
    state::change_settings(move |settings| edit(&mut settings.assists));
}

/// Opens the dialog, and says whether any assist is on.
pub fn opener() -> El {
    let label =
        el("span").bind(|own| own.set_text(if current().any() { ASSISTS_ON } else { ASSISTS }.t()));
    let opener = button("assist", "").class("small").child(label);
    opener
        .bind(|own| own.set_flag("data-on", current().any()))
        .click(|| dialog::open(ASSISTS.t(), fields))
}

pub fn fields() -> El {
    let clock_step = || {
        CLOCKS
            .iter()
            .position(|&own| own == current().clock_pct)
            .unwrap_or(0) as u32
    };
    el("div.stack").children([
        el("p.muted").text(ABOUT.t()),
        slider(
            CLOCK.t(),
            [0, CLOCKS.len() as u32 - 1],
            clock_name,
            clock_step,
            |step| {
                change(move |own| own.clock_pct = CLOCKS[step as usize % CLOCKS.len()]);
            },
        ),
        switch(
            STILL.t(),
            STILL_NOTE.t(),
            || current().still_grid,
            |on| change(move |own| own.still_grid = on),
        ),
        switch(
            KEEP.t(),
            KEEP_NOTE.t(),
            || current().keep_stack,
            |on| change(move |own| own.keep_stack = on),
        ),
        slider(
            REPEAT.t(),
            [0, MAX_REPEAT.0 / REPEAT_STEP],
            |step| {
                if step == 0 {
                    OFF.t().into()
                } else {
                    format!("{} ms", step * REPEAT_STEP)
                }
            },
            || current().repeat_ms.0 / REPEAT_STEP,
            |step| change(move |own| own.repeat_ms = Ms(step * REPEAT_STEP)),
        ),
        switch(
            RELEASE.t(),
            RELEASE_NOTE.t(),
            || current().on_release,
            |on| change(move |own| own.on_release = on),
        ),
    ])
}

fn clock_name(step: u32) -> String {
    match CLOCKS[step as usize % CLOCKS.len()] {
        100 => NORMAL.t().into(),
        Assists::NO_CLOCK => NO_CLOCK.t().into(),
        percent => format!("×{}", words::tenths(percent / 10)),
    }
}

/// The assists that are on, in words; empty if none is.
pub fn describe(assists: &Assists) -> String {
    let clock = match assists.clock_pct {
        100 => None,
        Assists::NO_CLOCK => Some(NO_CLOCK.t().into()),
        percent => Some(CLOCK_TIMES.fill(&[&words::tenths(percent / 10)])),
    };
    let others = [
        (assists.still_grid, STILL),
        (assists.keep_stack, KEEP),
        (assists.repeat_ms.0 > 0, REPEAT),
        (assists.on_release, RELEASE),
    ];
    let others = others
        .into_iter()
        .filter(|(on, _)| *on)
        .map(|(_, name)| name.t().into());
    clock
        .into_iter()
        .chain(others)
        .collect::<Vec<String>>()
        .join(", ")
}
