//! A level's twists: a switch for each, and its dials while it is on.

use super::desk::Bench;
use super::faults;
use crate::platform;
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, el, fields, hint, icon, live, panel, unseen};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_formats::pack;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::twists::{Boss, Memory, Requests, Timing, Twists, Vip};
use chefdash_rules::units::Ms;
use chefdash_texts::Phrase;
use chefdash_texts::editor_twists::*;
use std::ops::RangeInclusive;

/// The size of a slider's step, and the words for so many steps.
type Scale = (u32, fn(u32) -> String);
const COUNT: Scale = (1, |count| count.to_string());
const SHARE: Scale = (1, |percent| format!("{percent}%"));
const TIME: Scale = (100, |tenths| words::seconds(Ms(tenths * 100)));

struct Dial(
    Phrase,
    RangeInclusive<u32>,
    Scale,
    fn(&mut Twists) -> Option<&mut u32>,
);

struct Twist {
    /// As on a level's card.
    glyph: &'static str,
    name: Phrase,
    gist: Phrase,
    is_on: fn(&Twists) -> bool,
    turn: fn(&mut Twists, bool),
    dials: &'static [Dial],
}

#[rustfmt::skip]
static TWISTS: [Twist; 6] = [
    Twist {
        glyph: "pencil", name: REQUESTS, gist: REQUESTS_ARE,
        is_on: |all| all.requests.is_some(),
        turn: |all, on| all.requests = on.then_some(Requests { percent: 40 }),
        dials: &[Dial(PERCENT, pack::REQUESTS_PERCENT, SHARE, |all| Some(&mut all.requests.as_mut()?.percent))],
    },
    Twist {
        glyph: "warning", name: SPOILED, gist: SPOILED_IS,
        is_on: |all| all.spoiled,
        turn: |all, on| all.spoiled = on,
        dials: &[],
    },
    Twist {
        glyph: "bolt", name: VIP, gist: VIP_IS,
        is_on: |all| all.vip.is_some(),
        turn: |all, on| all.vip = on.then_some(Vip { every: 3, ms_per_layer: Ms(1400) }),
        dials: &[
            Dial(EVERY, pack::VIP_EVERY, COUNT, |all| Some(&mut all.vip.as_mut()?.every)),
            Dial(PATIENCE, pack::VIP_MS_PER_LAYER, TIME, |all| Some(&mut all.vip.as_mut()?.ms_per_layer.0)),
        ],
    },
    Twist {
        glyph: "clock", name: TIMING, gist: TIMING_IS,
        is_on: |all| all.timing.is_some(),
        turn: |all, on| all.timing = on.then_some(Timing { ingredient: Ingredient(0), cook: Ms(900), window: Ms(1500) }),
        dials: &[
            Dial(COOK, pack::COOK_MS, TIME, |all| Some(&mut all.timing.as_mut()?.cook.0)),
            Dial(WINDOW, pack::WINDOW_MS, TIME, |all| Some(&mut all.timing.as_mut()?.window.0)),
        ],
    },
    Twist {
        glyph: "eye", name: MEMORY, gist: MEMORY_IS,
        is_on: |all| all.memory.is_some(),
        turn: |all, on| all.memory = on.then_some(Memory { after_layers: 2 }),
        dials: &[Dial(AFTER, pack::MEMORY_AFTER_LAYERS, COUNT, |all| Some(&mut all.memory.as_mut()?.after_layers))],
    },
    Twist {
        glyph: "flame", name: BOSS, gist: BOSS_IS,
        is_on: |all| all.boss.is_some(),
        turn: |all, on| all.boss = on.then_some(Boss { mistake: Ms(5000) }),
        dials: &[Dial(MISTAKE, pack::BOSS_MISTAKE_MS, TIME, |all| Some(&mut all.boss.as_mut()?.mistake.0))],
    },
];

/// An icon for each twist that is on.
pub fn icons(twists: &Twists) -> Vec<El> {
    let on = TWISTS.iter().filter(|twist| (twist.is_on)(twists));
    on.flat_map(|twist| [icon(twist.glyph), unseen(&format!(", {}", twist.name.t()))])
        .collect()
}

pub fn view(bench: &Bench) -> El {
    let read = bench.clone();
    let idle = derived(move || chefdash_formats::draft::idle_twists(&read.level()));
    // Under the switches, so that a warning moves none of them.
    let warnings = live("div.stack.flaws", move || {
        idle.get()
            .iter()
            .map(|own| hint("warning", own.t()))
            .collect()
    });
    panel("bolt", TITLE.t())
        .child(faults::at(&bench.faults, "twists", TITLE.t()))
        .children(TWISTS.iter().map(|own| twist(bench, own)))
        .child(warnings.attr("role", "status"))
}

fn twist(bench: &Bench, twist: &'static Twist) -> El {
    let [read, written, shown] = [(); 3].map(|()| bench.clone());
    let switch = fields::switch(
        twist.name.t(),
        twist.gist.t(),
        move || (twist.is_on)(&read.level().twists),
        move |on| {
            written.edit(None, &|level| {
                (twist.turn)(&mut level.twists, on);
                // With an empty grid there is nothing to cook.
                level
                    .twists
                    .timing
                    .take_if(|_| level.ingredients.is_empty());
            })
        },
    );
    let dials = el("div.knobs")
        .children((twist.name == TIMING).then(|| cooked(bench)))
        .children(twist.dials.iter().map(|own| dial(bench, own)))
        .bind(move |own| own.set_flag("hidden", !(twist.is_on)(&shown.level().twists)));
    el("div.quirk").children([icon(twist.glyph), switch, dials])
}

fn dial(bench: &Bench, &Dial(label, ref range, (unit, name), at): &Dial) -> El {
    let (read, written, field) = (bench.clone(), bench.clone(), Some(platform::random()));
    let slider = fields::slider(
        label.t(),
        range.end() / unit,
        name,
        move || at(&mut read.level().twists).map_or(0, |value| (*value + unit / 2) / unit),
        move |steps| {
            written.edit(field, &|level| {
                if let Some(value) = at(&mut level.twists) {
                    *value = steps * unit;
                }
            })
        },
    );
    slider
        .find("input")
        .map(|input| input.num("min", range.start() / unit));
    slider
}

fn cooked(bench: &Bench) -> El {
    let (stocked, bench) = (bench.clone(), bench.clone());
    let grid = derived(move || stocked.level().ingredients);
    live("div.shelves", move || {
        let (read, written) = (bench.clone(), bench.clone());
        let tile = |food| el("span").children([art::tile(food), unseen(food.name())]);
        vec![fields::choice(
            COOKED.t(),
            grid.get().into_iter().map(tile).collect(),
            move || {
                read.level()
                    .twists
                    .timing
                    .map_or(0, |own| own.ingredient.0.into())
            },
            move |index| {
                written.edit(None, &|level| {
                    if let Some(timing) = &mut level.twists.timing {
                        timing.ingredient = Ingredient(index as u8);
                    }
                })
            },
        )]
    })
}
