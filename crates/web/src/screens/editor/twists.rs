//! The panel for a level's twists. Each twist has a switch, and shows its dials while it is on.

use super::desk::Bench;
use super::faults;
use crate::platform;
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, el, fields, hint, icon, live, notice, panel, unseen};
use crate::widgets::art;
use crate::widgets::menu::levels::level::twist_icon;
use crate::widgets::names::{Named, find};
use chefdash_rules::twists::{Dial, Scale, TWISTS, Twist, Twists};
use chefdash_rules::units::Ms;
use chefdash_texts::editor_twists::TITLE;
use chefdash_texts::{attack, twist as twist_name, twist_dial, twist_gist};

/// Returns an icon for each twist that is on.
pub fn icons(twists: &Twists) -> Vec<El> {
    let name = |twist: &Twist| unseen(&format!(", {}", find(twist_name::BY_ID, twist.id)));
    twists
        .on()
        .flat_map(|twist| [icon(twist_icon(twist.id)), name(twist)])
        .collect()
}

pub fn view(bench: &Bench) -> El {
    let read = bench.clone();
    let idle = derived(move || chefdash_formats::draft::idle_twists(&read.level()));
    // The warnings go under the switches, so that a new warning moves no switch.
    let warnings = live("div.stack.flaws", move || {
        idle.get()
            .iter()
            .map(|warning| hint("warning", warning.t()))
            .collect()
    });
    panel("bolt", TITLE.t())
        .children(TWISTS.iter().map(|each| twist(bench, each)))
        .child(faults::at(&bench.faults, "twists", TITLE.t()))
        .child(warnings.attr("role", "status"))
}

fn twist(bench: &Bench, twist: &'static Twist) -> El {
    let [read, written, shown] = [(); 3].map(|()| bench.clone());
    let switch = fields::switch(
        find(twist_name::BY_ID, twist.id),
        find(twist_gist::BY_ID, twist.id),
        move || (twist.is_on)(&read.level().twists),
        move |on| {
            written.edit(None, &|level| {
                let needs_food = twist
                    .dials
                    .iter()
                    .any(|dial| dial.scale == Scale::Ingredient);
                (twist.turn)(
                    &mut level.twists,
                    on && !(needs_food && level.ingredients.is_empty()),
                );
            });
            // A toast repeats the fault, because the fault itself is under the last switch and may
            // be out of sight.
            let clash = written
                .level()
                .twists
                .clashes()
                .find(|pair| pair.contains(&twist.id));
            clash.inspect(|&pair| notice::toast(&faults::clash(pair)));
        },
    );
    let dials = el("div.knobs")
        .children(twist.dials.iter().map(|each| dial(bench, each)))
        .bind(move |element| element.set_flag("hidden", !(twist.is_on)(&shown.level().twists)));
    el("div.quirk").children([icon(twist_icon(twist.id)), switch, dials])
}

fn dial(bench: &Bench, dial: &'static Dial) -> El {
    match dial.scale {
        Scale::Count => slider(bench, dial, 1, |count| count.to_string()),
        Scale::Percent => slider(bench, dial, 1, |percent| format!("{percent}%")),
        Scale::Milliseconds => slider(bench, dial, 100, |tenths| words::seconds(Ms(tenths * 100))),
        Scale::Choice(ids) => choice(
            bench,
            dial,
            ids.iter()
                .map(|id| el("span").text(find(attack::BY_ID, id)))
                .collect(),
        ),
        Scale::Ingredient => {
            let (stocked, bench) = (bench.clone(), bench.clone());
            let grid = derived(move || stocked.level().ingredients);
            live("div.shelves", move || {
                let tile = |food| el("span").children([art::tile(food), unseen(food.name())]);
                vec![choice(
                    &bench,
                    dial,
                    grid.get().into_iter().map(tile).collect(),
                )]
            })
        }
    }
}

/// Draws a dial as a slider. `unit` is the size of one step, and `name` turns a number of steps
/// into text.
fn slider(bench: &Bench, dial: &'static Dial, unit: u32, name: fn(u32) -> String) -> El {
    let (read, written, field) = (bench.clone(), bench.clone(), Some(platform::random()));
    fields::slider(
        find(twist_dial::BY_ID, dial.id),
        [dial.range.start() / unit, dial.range.end() / unit],
        name,
        move || (dial.get)(&read.level().twists).saturating_add(unit / 2) / unit,
        move |steps| written.edit(field, &|level| (dial.set)(&mut level.twists, steps * unit)),
    )
}

fn choice(bench: &Bench, dial: &'static Dial, options: Vec<El>) -> El {
    let (read, written) = (bench.clone(), bench.clone());
    fields::choice(
        find(twist_dial::BY_ID, dial.id),
        options,
        move || (dial.get)(&read.level().twists) as usize,
        move |index| written.edit(None, &|level| (dial.set)(&mut level.twists, index as u32)),
    )
}
