//! A level's card is a dialog that shows the level's goals, the player's best rounds, and the
//! upgrades to take in.

use crate::state::{self, Navigate, OnlinePart};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, derived, dialog, el, hint, icon, live};
use crate::widgets::frame::wallet;
use crate::widgets::guests::Guest;
use crate::widgets::menu::levels::goals::long;
use crate::widgets::menu::levels::level::{
    best_row, goals, ingredients, old_best_row, poster, twists,
};
use crate::widgets::menu::levels::stock::keep_stocked_switch;
use crate::widgets::menu::rounds::regulars;
use crate::widgets::menu::{assists, online};
use crate::widgets::{art, launch, names, upgrades};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_career::badges::Badge;
use chefdash_career::crowns::Crown;
use chefdash_rules::modes::journey::{Chapter, LEVELS_IN_CHAPTER, SideGoal};
use chefdash_rules::modes::{Mode, Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_texts::level_card::*;

pub fn open(stage: Stage) {
    let dismissed = || {
        if let Route::Map { pack, .. } = Route::current() {
            Route::map(&pack).redirect();
        }
    };
    dialog::open_with_dismiss_handler(&names::stage(&stage), &|| body(&stage), dismissed);
}

fn body(stage: &Stage) -> El {
    let (level, progress) = (&stage.level, state::progress());
    let takes_upgrades = stage.mode().takes_upgrades();
    let by_hand = Watched::new(if takes_upgrades {
        progress.usual_upgrades()
    } else {
        Upgrades::default()
    });
    let ticked_upgrades = derived({
        let by_hand = by_hand.clone();
        move || {
            if takes_upgrades {
                state::settings().ticked_upgrades(by_hand.get())
            } else {
                Upgrades::default()
            }
        }
    });
    let subtitle = names::subtitle(stage.mode(), level).map(|words| el("h3.subtitle").text(words));
    let note = level
        .note
        .as_ref()
        .map(|note| el("p.muted").child(el("bdi").text(names::text(note))));
    let needs_oven = stage.mode() == Mode::Campaign && level.id >= campaign::OVEN_ADVISED_FROM;
    let bests = |id| {
        progress
            .record(&stage.pack, id)
            .map_or(&[][..], |record| &record.bests)
    };
    let old_bests = bests(level.id)
        .iter()
        .filter(|_| stage.bests_id() != level.id);
    let shelf = takes_upgrades.then(|| {
        let heading = el("div.shelf").children([el("h3").text(UPGRADES.t()), wallet()]);
        let rows = el("div")
            .children(Upgrade::ALL.map(|upgrade| upgrades::tick_row(upgrade, &by_hand)))
            .bind(|element| element.set_flag("hidden", state::settings().keep_stocked));
        el("div").children([heading, keep_stocked_switch(), rows])
    });
    let spends = live("span", {
        let ticked_upgrades = ticked_upgrades.clone();
        move || {
            let in_stock = |&upgrade: &Upgrade| {
                state::settings().keep_stocked || state::progress().stock(upgrade) > 0
            };
            let taken = ticked_upgrades.get().iter().filter(in_stock).collect();
            let from_stock = true;
            Vec::from_iter(upgrades::on_button(taken, from_stock))
        }
    });
    let start = button("play", START.t())
        .child(spends)
        .class("primary")
        .attr("data-action", "start")
        .flag("autofocus", true);
    let start = start.click({
        let stage = stage.clone();
        let ticked_upgrades = ticked_upgrades.clone();
        move || launch::start(RoundRequest::counted(stage.clone(), ticked_upgrades.peek()))
    });
    let crown = draw_crown_goal(stage, ticked_upgrades);
    let out_of_reach = crown.as_ref().map(|(_, warning)| warning.clone());
    let oven = hint("oven", OVEN.t()).bind(move |element| {
        let useful = Upgrade::Oven.is_useful(&state::settings().assists);
        element.set_flag("hidden", !useful || state::settings().keep_stocked);
    });
    let facts = el("div.stack")
        .children(subtitle)
        .children(poster(level).or_else(|| welcome(stage)))
        .child(ingredients(level))
        .children(note)
        .child(goals(level).children(crown.map(|(row, _)| row)))
        .children(twists(level))
        .children(side_goal(stage))
        .children(out_of_reach)
        .children(needs_oven.then_some(oven))
        .children(
            bests(stage.bests_id())
                .iter()
                .map(|&best| best_row(stage, best)),
        )
        .children(old_bests.map(|&best| old_best_row(stage, best)));
    el("div.stack.card")
        .child(facts)
        .children(shelf)
        .child(online::slot(OnlinePart::Board(stage.clone())))
        .children(
            level
                .words
                .is_none()
                .then(|| regulars::for_card(stage, by_hand)),
        )
        .child(el("div.row.launch").children([assists::dialog_button(assists::PLAYER), start]))
}

/// Draws the host's greeting, if this is the first level of a chapter.
fn welcome(stage: &Stage) -> Option<El> {
    let chapter = Chapter::of(stage).filter(|_| stage.level.id % LEVELS_IN_CHAPTER == 1)?;
    let host = Guest { id: chapter.host };
    let words = [
        el("b").text(host.name()),
        el("span").text(names::find(
            chefdash_texts::chapter_welcome::BY_ID,
            chapter.room,
        )),
    ];
    Some(el("div.poster").children([
        art::picture("img.scene", &format!("scenes/{}", chapter.room)),
        art::guest(host.id, "cheer"),
        el("p").children(words),
    ]))
}

fn side_goal(stage: &Stage) -> Option<El> {
    let task = long(SideGoal::of(stage)?);
    let met = state::progress().has(Badge::SideGoal(stage.level.id));
    let (glyph, label) = if met {
        ("check", SIDE_GOAL_MET)
    } else {
        ("flag", SIDE_GOAL)
    };
    Some(hint(glyph, &label.fill(&[&task])).attr("data-goal", if met { "met" } else { "open" }))
}

/// Returns the crown's goal, and the hint that replaces it while the crown cannot be won.
fn draw_crown_goal(stage: &Stage, ticked_upgrades: Watched<Upgrades>) -> Option<(El, El)> {
    let stage = stage.clone();
    Crown::of(&stage, ticked_upgrades.peek())?;
    let picture = el("span")
        .attr("role", "img")
        .label(CROWN.t())
        .child(icon("crown"));
    let (need, line) = (el("span"), hint("crown", CROWN_NEEDS_CLOCK.t()));
    let figure = el("div.figure").children([picture, need.clone()]);
    let figure = figure.bind({
        let line = line.clone();
        move |element| {
            let assists = state::settings().assists;
            let (words, out_of_reach) =
                match Crown::of(&stage, ticked_upgrades.get().useful(&assists)) {
                    Some(Crown::Orders(orders)) => (
                        words::orders(orders),
                        assists.clock_pct == Assists::NO_CLOCK && orders > stage.level.target,
                    ),
                    Some(Crown::KnockoutBy(time)) => (words::seconds(time), false),
                    None => return,
                };
            need.set_text(&words);
            element.set_flag("hidden", out_of_reach);
            line.set_flag("hidden", !out_of_reach);
        }
    });
    Some((figure, line))
}
