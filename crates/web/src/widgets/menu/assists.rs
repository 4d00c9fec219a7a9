//! The dialog for the assists, which is one tap away from the home screen and from every level's
//! card.

use crate::state;
use crate::ui::fields::{slider, switch};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el};
use chefdash_rules::round::assists::{Assists, MAX_REPEAT};
use chefdash_rules::units::Ms;
use chefdash_texts::Phrase;
use chefdash_texts::assists::*;

/// The steps of the clock's slider, each as a percentage of the level's normal time.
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
const REPEAT_STEP_MS: u32 = 50;

pub type AssistsChange = Box<dyn Fn(&mut Assists)>;

/// Says whose assists the dialog edits, and what limits their kind of game sets.
#[derive(Clone, Copy)]
pub struct AssistsOwner {
    pub get: fn() -> Assists,
    pub change: fn(AssistsChange),
    /// The longest clock that may be chosen, in percent. It is set in games where other players
    /// have to wait for the clock.
    pub longest_clock: Option<u32>,
    pub about: Phrase,
}

pub const PLAYER: AssistsOwner = AssistsOwner {
    get: || state::settings().assists,
    change: |edit| state::change_settings(move |settings| edit(&mut settings.assists)),
    longest_clock: None,
    about: ABOUT,
};

/// Draws the button that opens the dialog. Its label says whether any assist is on.
pub fn dialog_button(owner: AssistsOwner) -> El {
    let current = owner.get;
    let label = el("span").bind(move |element| {
        element.set_text(if current().any() { ASSISTS_ON } else { ASSISTS }.t())
    });
    let opener = button("assist", "").class("small").child(label);
    opener
        .bind(move |element| element.set_flag("data-on", current().any()))
        .click(move || dialog::open(ASSISTS.t(), || fields(owner)))
}

pub fn fields(owner: AssistsOwner) -> El {
    let (current, change) = (owner.get, owner.change);
    let step_of = |percent| {
        CLOCKS
            .iter()
            .position(|&clock| clock == percent)
            .map(|step| step as u32)
    };
    let last = step_of(owner.longest_clock.unwrap_or(Assists::NO_CLOCK)).unwrap_or(0);
    let clock_step = move || step_of(current().clock_pct).unwrap_or(0).min(last);
    el("div.stack").children([
        el("p.muted").text(owner.about.t()),
        slider(CLOCK.t(), [0, last], clock_name, clock_step, move |step| {
            change(Box::new(move |assists| {
                assists.clock_pct = CLOCKS[step as usize % CLOCKS.len()]
            }));
        }),
        switch(
            STILL.t(),
            STILL_NOTE.t(),
            move || current().still_grid,
            move |on| change(Box::new(move |assists| assists.still_grid = on)),
        ),
        switch(
            KEEP.t(),
            KEEP_NOTE.t(),
            move || current().keep_stack,
            move |on| change(Box::new(move |assists| assists.keep_stack = on)),
        ),
        slider(
            REPEAT.t(),
            [0, MAX_REPEAT.0 / REPEAT_STEP_MS],
            |step| {
                if step == 0 {
                    OFF.t().into()
                } else {
                    format!("{} ms", words::number(step * REPEAT_STEP_MS))
                }
            },
            move || current().repeat_ms.0 / REPEAT_STEP_MS,
            move |step| {
                change(Box::new(move |assists| {
                    assists.repeat_ms = Ms(step * REPEAT_STEP_MS)
                }))
            },
        ),
        switch(
            RELEASE.t(),
            RELEASE_NOTE.t(),
            move || current().on_release,
            move |on| change(Box::new(move |assists| assists.on_release = on)),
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

/// Lists the assists that are on. The text is empty if none is.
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
    words::list(&Vec::<String>::from_iter(clock.into_iter().chain(others)))
}
