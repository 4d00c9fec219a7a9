//! The panel for a level's twists. Each twist has a switch, and shows its dials while it is on.

use super::faults;
use super::open_draft::OpenLevel;
use crate::platform;
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, el, fields, hint, icon, live, notice, panel, screen_reader_text};
use crate::widgets::art;
use crate::widgets::menu::levels::level::twist_icon;
use crate::widgets::names::{Named, find};
use chefdash_formats::pack::words::TWISTS_FOR_WORDS;
use chefdash_rules::twists::{Dial, Scale, TWISTS, Twist, Twists};
use chefdash_rules::units::Ms;
use chefdash_texts::editor_twists::TITLE;
use chefdash_texts::{attack, twist as twist_name, twist_dial, twist_gist};

/// Returns an icon for each twist that is on.
pub fn icons(twists: &Twists) -> Vec<El> {
    let name =
        |twist: &Twist| screen_reader_text(&format!(", {}", find(twist_name::BY_ID, twist.id)));
    twists
        .on()
        .flat_map(|twist| [icon(twist_icon(twist.id)), name(twist)])
        .collect()
}

pub fn view(open_level: &OpenLevel) -> El {
    let idle = derived({
        let open_level = open_level.clone();
        move || chefdash_formats::draft::unused_twist_warnings(&open_level.level())
    });
    // The warnings go under the switches, so that a new warning moves no switch.
    let warnings = live("div.stack.flaws", move || {
        idle.get()
            .iter()
            .map(|warning| hint("warning", warning.t()))
            .collect()
    });
    let has_words = open_level.level().words.is_some();
    let offered = TWISTS
        .iter()
        .filter(|twist| !has_words || TWISTS_FOR_WORDS.contains(&twist.id));
    panel("bolt", TITLE.t())
        .children(offered.map(|each| twist(open_level, each)))
        .child(faults::list_for_field(
            &open_level.faults,
            "twists",
            TITLE.t(),
        ))
        .child(warnings.attr("role", "status"))
}

fn twist(open_level: &OpenLevel, twist: &'static Twist) -> El {
    let switch = fields::switch(
        find(twist_name::BY_ID, twist.id),
        find(twist_gist::BY_ID, twist.id),
        {
            let open_level = open_level.clone();
            move || (twist.is_on)(&open_level.level().twists)
        },
        {
            let open_level = open_level.clone();
            move |on| {
                open_level.edit(&|level| {
                    let needs_food = twist
                        .dials
                        .iter()
                        .any(|dial| dial.scale == Scale::Ingredient);
                    (twist.set_enabled)(
                        &mut level.twists,
                        on && !(needs_food && level.ingredients.is_empty()),
                    );
                });
                // A toast repeats the fault, because the fault itself is under the last switch and may
                // be out of sight.
                let clash = open_level
                    .level()
                    .twists
                    .clashes()
                    .find(|pair| pair.contains(&twist.id));
                if let Some(pair) = clash {
                    notice::toast(&faults::clash(pair));
                }
            }
        },
    );
    let dials = el("div.knobs")
        .children(twist.dials.iter().map(|each| dial(open_level, each)))
        .bind({
            let open_level = open_level.clone();
            move |element| element.set_flag("hidden", !(twist.is_on)(&open_level.level().twists))
        });
    el("div.quirk").children([icon(twist_icon(twist.id)), switch, dials])
}

fn dial(open_level: &OpenLevel, dial: &'static Dial) -> El {
    match dial.scale {
        Scale::Count => slider(open_level, dial, 1, words::number),
        Scale::Percent => slider(open_level, dial, 1, |percent| format!("{percent}%")),
        Scale::Milliseconds => slider(open_level, dial, 100, |tenths| {
            words::seconds(Ms(tenths * 100))
        }),
        Scale::Choice(ids) => choice(
            open_level,
            dial,
            ids.iter()
                .map(|id| el("span").text(find(attack::BY_ID, id)))
                .collect(),
        ),
        Scale::Ingredient => {
            let (watched_level, open_level) = (open_level.clone(), open_level.clone());
            let grid = derived(move || watched_level.level().ingredients);
            live("div.shelves", move || {
                let tile =
                    |food| el("span").children([art::tile(food), screen_reader_text(food.name())]);
                vec![choice(
                    &open_level,
                    dial,
                    grid.get().into_iter().map(tile).collect(),
                )]
            })
        }
    }
}

/// Draws a dial as a slider. `unit` is the size of one step, and `name` turns a number of steps
/// into text.
fn slider(open_level: &OpenLevel, dial: &'static Dial, unit: u32, name: fn(u32) -> String) -> El {
    let field = Some(platform::random());
    fields::slider(
        find(twist_dial::BY_ID, dial.id),
        [dial.range.start() / unit, dial.range.end() / unit],
        name,
        {
            let open_level = open_level.clone();
            move || (dial.get)(&open_level.level().twists).saturating_add(unit / 2) / unit
        },
        {
            let open_level = open_level.clone();
            move |steps| {
                open_level.edit_field(field, &|level| (dial.set)(&mut level.twists, steps * unit))
            }
        },
    )
}

fn choice(open_level: &OpenLevel, dial: &'static Dial, options: Vec<El>) -> El {
    fields::choice(
        find(twist_dial::BY_ID, dial.id),
        options,
        {
            let open_level = open_level.clone();
            move || (dial.get)(&open_level.level().twists) as usize
        },
        {
            let open_level = open_level.clone();
            move |index| open_level.edit(&|level| (dial.set)(&mut level.twists, index as u32))
        },
    )
}
