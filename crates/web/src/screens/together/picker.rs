//! The dialogs for choosing levels: one unlocked level for two chefs, or any few levels for a room.

use super::add_pack;
use crate::state;
use crate::ui::fields::choice;
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, derived, dialog, el, error_message, hint, icon, live, players_text,
    screen_reader_text, stars, untracked,
};
use crate::widgets::menu::packs::catalog;
use crate::widgets::names::{self, Named};
use chefdash_formats::room::{MAX_LEVELS, MAX_SECONDS, is_short_enough, level_code, levels_fit};
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::modes::tour::RESTAURANTS;
use chefdash_rules::modes::{Mode, Stage, campaign};
use chefdash_texts::room::{ADD_PACK, LEVELS_TOO_LARGE};
use chefdash_texts::together::*;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

pub type Chosen = Rc<dyn Fn(Vec<Stage>)>;

/// Returns a stage's name, with its number if it has one, such as "3 · Lunch Rush".
pub fn caption(stage: &Stage) -> String {
    match stage.mode() {
        Mode::Campaign | Mode::Tour => format!("{} · {}", stage.level.id, names::stage(stage)),
        _ => names::stage(stage),
    }
}

pub fn for_two(current: &Stage, chosen: Chosen) {
    let level = move |stage: Stage| {
        let (progress, chosen) = (state::progress(), chosen.clone());
        let is_open = progress.is_open_for_two(&stage.pack, stage.level.id);
        let mark = if is_open {
            stars(progress.stars_for_two(&stage.pack, stage.level.id))
        } else {
            el("span").children([icon("lock"), screen_reader_text(SHUT.t())])
        };
        level_chip(&stage)
            .flag("disabled", !is_open)
            .child(mark)
            .click(move || {
                dialog::close();
                chosen(vec![stage.clone()]);
            })
    };
    let levels = Rc::new(move |stages: Vec<Stage>| {
        vec![
            hint("star", COOP_STARS.t()),
            el("div.level-chips").children(stages.into_iter().map(&level)),
        ]
    });
    dialog::open(CHOOSE.t(), || {
        let shown = Watched::new(String::from(&*current.pack));
        packs(built_in_packs(), shown, levels.clone())
    });
}

pub fn for_room(current: &[Stage], chosen: Chosen) {
    let first_pack = current.first().map_or("", |stage| &stage.pack);
    open_for_room(first_pack, current, chosen);
}

fn open_for_room(first_pack: &str, current: &[Stage], chosen: Chosen) {
    let picked = Watched::new(current.to_vec());
    let levels = Rc::new({
        let picked = picked.clone();
        move |stages: Vec<Stage>| {
            let fits = |stage: &Stage| is_short_enough(&stage.level);
            let playable = Vec::from_iter(
                stages
                    .iter()
                    .filter(|stage| fits(stage))
                    .take(MAX_LEVELS)
                    .cloned(),
            );
            let limits = (playable.len() < stages.len())
                .then(|| hint("clock", &TOO_LONG.fill(&[&MAX_LEVELS, &MAX_SECONDS])));
            let whole = button("plus", WHOLE_PACK.t()).class("small").click({
                let picked = picked.clone();
                move || picked.set(playable.clone())
            });
            let chips = stages
                .iter()
                .map(|stage| toggle(stage, &picked).flag("disabled", !fits(stage)));
            [el("div.level-chips").children(chips), whole]
                .into_iter()
                .chain(limits)
                .collect()
        }
    });
    let library = state::library();
    let players = library.packs.iter().filter_map(|pack| {
        Some((
            pack.id.clone(),
            names::pack(&pack.id, &*catalog::if_available(&pack.id)?).into(),
        ))
    });
    let shelf = Vec::from_iter(built_in_packs().into_iter().chain(players));
    dialog::open(CHOOSE_LEVELS.t(), || {
        let shown = Watched::new(first_pack.to_owned());
        let add = button("plus", ADD_PACK.t()).class("small").click({
            let (picked, chosen) = (picked.clone(), chosen.clone());
            move || {
                let (picked, chosen) = (picked.peek(), chosen.clone());
                add_pack::open(Rc::new(move |id| {
                    dialog::close_all();
                    open_for_room(id, &picked, chosen.clone());
                }));
            }
        });
        packs(shelf.clone(), shown.clone(), levels.clone())
            .child(add)
            .child(play_these(picked.clone(), shown, chosen.clone()))
    });
}

/// Draws the button that takes the picked levels of the pack on show, unless they are too large.
fn play_these(picked: Watched<Vec<Stage>>, shown: Watched<String>, chosen: Chosen) -> El {
    let on_show = derived(move || {
        let (mut stages, pack) = (picked.get(), shown.get());
        stages.retain(|stage| *stage.pack == *pack);
        stages
    });
    let fit = derived({
        let on_show = on_show.clone();
        move || levels_fit(&Vec::from_iter(on_show.get().into_iter().map(level_code)))
    });
    let refusal = live("div", {
        let fit = fit.clone();
        move || Vec::from_iter((!fit.get()).then(|| error_message(LEVELS_TOO_LARGE.t())))
    });
    let done = button("", "").class("primary").bind({
        let on_show = on_show.clone();
        move |element| {
            let count = on_show.get().len();
            element.set_text(&USE_THESE.fill(&[&count]));
            element.set_flag("disabled", count == 0 || !fit.get());
        }
    });
    let done = done.click(move || {
        dialog::close();
        chosen(on_show.peek());
    });
    el("div.take-levels").children([refusal, done])
}

/// Draws a chip that adds a level to the selection or removes it. The selection keeps to one pack,
/// so that all of it can be seen at once.
fn toggle(stage: &Stage, picked: &Watched<Vec<Stage>>) -> El {
    let (picked_for_state, picked, clicked_stage) = (picked.clone(), picked.clone(), stage.clone());
    level_chip(stage)
        .bind({
            let stage = stage.clone();
            move |chip| chip.set_bool("aria-pressed", picked_for_state.get().contains(&stage))
        })
        .click(move || {
            let mut all = picked.peek();
            let is_new = !all.contains(&clicked_stage);
            all.retain(|stage| stage.pack == clicked_stage.pack && *stage != clicked_stage);
            if is_new && all.len() < MAX_LEVELS {
                all.push(clicked_stage.clone());
            }
            all.sort_by_key(|stage| stage.level.id);
            picked.set(all);
        })
}

fn level_chip(stage: &Stage) -> El {
    el("button.chip")
        .attr("type", "button")
        .child(players_text(&caption(stage)))
}

/// Returns the id and the name of each built-in pack.
fn built_in_packs() -> Vec<(String, String)> {
    let tour = RESTAURANTS
        .iter()
        .map(|restaurant| (restaurant.id.into(), restaurant.name().into()));
    [(
        campaign::ID.into(),
        chefdash_texts::campaign::NAME.t().into(),
    )]
    .into_iter()
    .chain(tour)
    .collect()
}

/// Returns a pack's stages without their notes, so that they equal the stages that come back from a
/// room or a replay.
pub fn stages(id: &str, pack: &Pack) -> Vec<Stage> {
    pack.levels
        .iter()
        .map(|level| {
            Stage::new(
                id,
                Level {
                    note: None,
                    ..level.clone()
                },
            )
        })
        .collect()
}

/// Draws the packs of `shelf` to choose from, and the levels of the one whose id is in `shown`.
fn packs(
    shelf: Vec<(String, String)>,
    shown: Watched<String>,
    levels: Rc<dyn Fn(Vec<Stage>) -> Vec<El>>,
) -> El {
    let names = shelf.iter().map(|(_, name)| players_text(name)).collect();
    let ids = Vec::from_iter(shelf.into_iter().map(|(id, _)| id));
    if !ids.contains(&shown.peek()) {
        shown.set(campaign::ID.into());
    }
    let chooser = choice(
        PACK.t(),
        names,
        {
            let (ids, shown) = (ids.clone(), shown.clone());
            move || ids.iter().position(|id| *id == shown.get()).unwrap_or(0)
        },
        {
            let shown = shown.clone();
            move |index| shown.set(ids[index].clone())
        },
    );
    let list = live("div", move || {
        let (id, levels, found) = (shown.get(), levels.clone(), Watched::new(None));
        spawn_local({
            let found = found.clone();
            async move {
                found.set(Some(
                    catalog::pack(&id).await.map(|pack| stages(&id, &pack)),
                ))
            }
        });
        vec![live("div.stack", move || match found.get() {
            None => vec![el("p.muted").text(words::LOADING.t())],
            Some(Err(cause)) => vec![error_message(cause)],
            Some(Ok(stages)) => untracked(&|| levels(stages.clone())),
        })]
    });
    el("div.stack").children([chooser.class("pack-chips"), list])
}
