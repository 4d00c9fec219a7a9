//! Draws the Play and Next buttons, which name the best thing to play and go straight to it.

use super::packs::catalog;
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, notice};
use crate::widgets::names::{self, Named};
use crate::widgets::{launch, upgrades};
use chefdash_app::play::{NextUp, RoundRequest};
use chefdash_app::route::Route;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::guest_stops::GuestStop;
use chefdash_rules::modes::truck::{MENUS, Setup};
use chefdash_rules::modes::{Mode, PackId, Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_texts::next_up::*;
use chefdash_texts::{title, truck_menu};

pub fn current() -> NextUp {
    NextUp::of(&state::saved(), crate::platform::today())
}

/// Draws a button that says `label` over the name of what it starts.
pub fn button_to(next: &NextUp, glyph: &str, label: &str) -> El {
    let (progress, settings) = (state::progress(), state::settings());
    // There is no level card on the way, so the button itself shows the upgrades that it spends.
    let takes_upgrades = next.pack().mode().takes_upgrades();
    let ticked = settings.ticked_upgrades(progress.upgrades_in_stock());
    let from_stock = true;
    let jars = upgrades::on_button(ticked, from_stock).filter(|_| takes_upgrades);
    let (pack, next) = (next.pack(), next.clone());
    button(glyph, label)
        .class("leads")
        .attr("data-leads", &pack)
        .children(jars)
        .child(el("small").text(&caption(&next)))
        .click(move || start(next.clone()))
}

fn caption(next: &NextUp) -> String {
    match next {
        NextUp::Level(pack, level) => level_caption(pack, *level),
        NextUp::Crown(pack, level) => CROWN.fill(&[&level_caption(pack, *level)]),
        NextUp::Daily(day) => words::DAILY_NUMBER.fill(&[&day.0]),
        NextUp::Truck(setup) if *setup == Setup::NEWEST => title::TRUCK.t().into(),
        NextUp::Truck(setup) => {
            let menu = names::find(truck_menu::BY_ID, MENUS[setup.menu].id);
            TRUCK_SETUP.fill(&[&title::TRUCK.t(), &menu, &setup.rank])
        }
        NextUp::Rush => title::RUSH.t().into(),
    }
}

fn level_caption(pack: &PackId, id: u32) -> String {
    match (pack, GuestStop::find(id)) {
        (PackId::Tour(restaurant), _) => TOUR_LEVEL.fill(&[&restaurant.name(), &id]),
        (PackId::GuestStops, Some(stop)) => GUEST_STOP.fill(&[&stop.dish.name()]),
        _ => {
            let stage = campaign::stage(id);
            let subtitle = names::subtitle(Mode::Campaign, &stage.level);
            LEVEL.fill(&[
                &id,
                &subtitle.map_or_else(|| names::stage(&stage), String::from),
            ])
        }
    }
}

pub fn start(next: NextUp) {
    let counted = |stage| launch::start(RoundRequest::counted(stage, Upgrades::default()));
    let is_current = |mode| state::current_round().is_some_and(|round| round.stage.mode() == mode);
    match next {
        NextUp::Level(pack, level) | NextUp::Crown(pack, level) => start_level(pack, level),
        NextUp::Daily(day) if state::daily_under_way() == Some(day) => launch::resume_current(),
        // The date may have changed since the button was drawn.
        NextUp::Daily(_) => counted(Day::stage(crate::platform::today())),
        NextUp::Truck(_) if is_current(Mode::Truck) => launch::resume_current(),
        NextUp::Truck(_) if state::parked().is_some() => launch::resume_parked(),
        NextUp::Truck(setup) => counted(setup.stage()),
        NextUp::Rush if is_current(Mode::Rush) => launch::resume_current(),
        NextUp::Rush => counted(rush::stage()),
    }
}

fn start_level(pack_id: PackId, id: u32) {
    let stayed = Route::stay_check();
    wasm_bindgen_futures::spawn_local(async move {
        let pack = catalog::pack(&pack_id).await;
        match pack {
            Ok(pack) => {
                let Some(level) = pack.level(id).filter(|_| stayed()) else {
                    return;
                };
                let stage = Stage::new(pack_id, level.clone());
                launch::start(RoundRequest::counted(
                    stage,
                    state::progress().upgrades_in_stock(),
                ));
            }

            Err(cause) => notice::toast(cause),
        }
    });
}
