//! The Food Truck's screen, for resuming or starting a run, playing the week's run, and looking up
//! gadgets.

mod bests;

use crate::state;
use crate::ui::fields::choice;
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, el, error_message, hint, icon, live, notice, panel, screen_reader_text,
    untracked,
};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::rounds::{facts, regulars};
use crate::widgets::menu::trucks::{gadget, road, truck, truck_challenge};
use crate::widgets::menu::{assists, online, today};
use crate::widgets::names::find;
use crate::widgets::{art, launch};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_rules::modes::truck::{MENUS, Owned, RANKS, Setup, weekly_seed, weekly_stage};
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_texts::Phrase;
use chefdash_texts::truck::*;

/// Draws the screen. `shared` holds the setup's id and the seed of a run that a friend has shared.
pub fn view(shared: Option<(u32, u32)>) -> El {
    let has_art = Watched::new(None);
    wasm_bindgen_futures::spawn_local({
        let has_art = has_art.clone();
        async move { has_art.set(Some(art::need_level(&Setup::NEWEST.stage().level).await)) }
    });
    let gadgets = Setup::NEWEST.rules().gadgets;
    let catalogue = gadgets
        .iter()
        .map(|gadget| gadget::card(&Owned::new(gadget)));
    let catalogue = el("details.panel").children([
        el("summary").text(&ALL_GADGETS.fill(&[&gadgets.len()])),
        el("ul.gadgets.columns").children(catalogue),
    ]);
    let today = today::follow();
    let week = live("div.stack", move || {
        let week = today.get().week();
        vec![
            seeded_run_panel(
                "calendar",
                THIS_WEEK,
                SAME_FOR_ALL,
                weekly_stage(week),
                weekly_seed(week),
            ),
            online::slot(state::OnlinePart::Board(weekly_stage(week))),
            untracked(&|| regulars::for_stage(&weekly_stage(week))),
        ]
    });
    let friends = shared.map(|(id, seed)| match Setup::from_id(id) {
        Some(setup) => {
            let panel = seeded_run_panel("share", SHARED, SAME_AS_FRIEND, setup.stage(), seed);
            if let Some(start) = panel.find("[data-seed]") {
                start.class("primary");
            }
            panel
        }
        None => error_message(UNKNOWN_RUN.t()),
    });
    let trouble = live("div", move || {
        Vec::from_iter(
            (has_art.get() == Some(false)).then(|| error_message(words::NO_DOWNLOAD.t())),
        )
    });
    screen("truck", title(&Route::Truck(None)), Some(Route::Home))
        .class("truck")
        .children(friends)
        .children([
            trouble,
            live("div.online-part", || Vec::from_iter(challenge_under_way())),
            el("div.columns").children([
                new_run_panel(),
                el("div.stack").children([week, how_to_play_panel()]),
            ]),
            catalogue,
        ])
}

fn challenge_under_way() -> Option<El> {
    let notes = state::notes();
    let kept = notes.truck_challenge.as_ref()?;
    let resume = truck_challenge::resume_button(kept, Route::Truck(None))?;
    let rival = match &kept.rival_name {
        Some(name) => facts::name(name),
        None => el("span").text(YOUR_EARLIER_RUN.t()),
    };
    let against = el("p.muted").text(AGAINST.t()).text(" ").child(rival);
    Some(panel("ghost", CHALLENGE_UNDER_WAY.t()).children([against, resume]))
}

fn how_to_play_panel() -> El {
    panel("flag", HOW.t()).children([
        hint("clock", HOW_SHIFTS.t()),
        hint("shop", HOW_SHOP.t()),
        hint("coin", HOW_SCORE.t()),
        hint("map", HOW_ROADS.t()),
        hint("flame", HOW_BOSSES.t()),
    ])
}

fn new_run_panel() -> El {
    let setup = Watched::new(Setup::NEWEST);
    let recipes = live("ul.recipes", {
        let setup = setup.clone();
        move || {
            MENUS[setup.get().menu]
                .items()
                .iter()
                .map(truck::recipe)
                .collect()
        }
    });
    let starts = live("div.stack", {
        let setup = setup.clone();
        move || {
            let (setup, under_way) = (setup.get(), resume_run_button());
            let start = button(
                "play",
                if under_way.is_some() {
                    NEW_RUN
                } else {
                    words::START
                }
                .t(),
            )
            .attr("data-action", "start");
            let start = if under_way.is_some() {
                start
            } else {
                start.class("primary").class("big")
            };
            let start = start.click(move || {
                launch::start(RoundRequest::counted(setup.stage(), Upgrades::default()))
            });
            under_way
                .into_iter()
                .chain([el("div.row.start-row")
                    .children([start, assists::dialog_button(assists::PLAYER)])])
                .collect()
        }
    });
    let menus = Vec::from_iter(
        MENUS
            .iter()
            .map(|menu| find(chefdash_texts::truck_menu::BY_ID, menu.id).into()),
    );
    let ranks = Vec::from_iter((1..=RANKS).map(words::number));
    el("section.panel").children([
        el("div.marquee")
            .decor()
            .child(art::picture("img.scene", "scenes/truck")),
        starts,
        chooser(&setup, [MENU, MENU_LOCKED], menus, |setup, menu| Setup {
            menu,
            ..setup
        }),
        recipes,
        chooser(&setup, [RANK, RANK_LOCKED], ranks, |setup, index| Setup {
            rank: index as u32 + 1,
            ..setup
        }),
        live("div.stack", {
            let setup = setup.clone();
            move || {
                let rules = setup.get().rank_rules().iter();
                let rules = rules.map(|rule| {
                    hint(
                        "warning",
                        find(chefdash_texts::truck_rank_rule::BY_ID, rule.id()),
                    )
                });
                rules.chain(bests::view(&setup.get().stage())).collect()
            }
        }),
    ])
}

/// Draws the button that resumes the current or parked run, if there is one.
fn resume_run_button() -> Option<El> {
    let current_round = state::current_round().filter(|round| round.stage.mode() == Mode::Truck);
    let go_on = if current_round.is_some() {
        launch::resume_current
    } else {
        launch::resume_parked
    };
    let run = current_round.or_else(state::parked)?;
    let label = GO_ON.fill(&[&(run.cleared + 1)]);
    Some(
        button("truck", &label)
            .class("primary")
            .class("big")
            .attr("data-action", "continue")
            .click(go_on),
    )
}

/// Draws the options for one part of the setup. `with` returns the setup that an option leads to.
fn chooser(
    setup: &Watched<Setup>,
    [label, locked]: [Phrase; 2],
    names: Vec<String>,
    with: fn(Setup, usize) -> Setup,
) -> El {
    let setup = setup.clone();
    live("div", move || {
        let (setup_for_get, setup_for_set, count) = (setup.clone(), setup.clone(), names.len());
        let is_open = move |index| state::progress().can_drive(with(Setup::NEWEST, index));
        let option = |(index, name): (usize, &String)| {
            let lock = (!is_open(index)).then(|| {
                [
                    icon("lock"),
                    screen_reader_text(chefdash_texts::map::LOCKED.t()),
                ]
            });
            el("span").children(lock.into_iter().flatten()).text(name)
        };
        vec![choice(
            label.t(),
            names.iter().enumerate().map(option).collect(),
            move || {
                (0..count)
                    .find(|&index| with(setup_for_get.get(), index) == setup_for_get.get())
                    .unwrap_or(0)
            },
            move |index| {
                if is_open(index) {
                    setup_for_set.set(with(setup_for_set.peek(), index))
                } else {
                    notice::toast(locked.t())
                }
            },
        )]
    })
}

/// Draws the panel of a run whose seed other players share. Since the seed is known, its route can
/// be shown.
fn seeded_run_panel(glyph: &str, heading: Phrase, terms: Phrase, stage: Stage, seed: u32) -> El {
    let setup = Setup::of(&stage).unwrap_or(Setup::FIRST);
    let request = RoundRequest {
        seed: Some(seed),
        ..RoundRequest::counted(stage.clone(), Upgrades::default())
    };
    let start = button("play", DRIVE_IT.t())
        .attr("data-action", "start-seeded")
        .num("data-seed", seed);
    let menu = find(chefdash_texts::truck_menu::BY_ID, MENUS[setup.menu].id);
    panel(glyph, heading.t())
        .children([
            el("p.muted").text(&terms.fill(&[&menu, &setup.rank])),
            road::route(setup, seed),
        ])
        .children((setup.edition < Setup::NEWEST.edition).then(|| hint("clock", OLDER_RULES.t())))
        .child(start.click(move || launch::start(request.clone())))
        .child(live("div.stack", move || bests::view(&stage)))
}
