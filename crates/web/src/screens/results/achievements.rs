//! Lists what the round has unlocked, won or beaten.

use crate::platform;
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, hint};
use crate::widgets::menu::packs::catalog;
use crate::widgets::names::{self, Named, find};
use chefdash_app::play::RoundReport;
use chefdash_app::route::Route;
use chefdash_career::crowns::Crown;
use chefdash_career::honours::Honour;
use chefdash_career::progress::Mark;
use chefdash_rules::modes::journey::{GoalProgress, SideGoal};
use chefdash_rules::modes::tour::{self, RESTAURANTS, Restaurant};
use chefdash_rules::modes::truck::{MENUS, RANKS, Setup};
use chefdash_rules::modes::{Mode, PackId, campaign};
use chefdash_rules::units::Ms;
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::results_news::*;

/// The trophy sound waits this long, until the results' stars have landed.
const FANFARE_AFTER_MS: i32 = 1500;

pub fn view(report: &RoundReport) -> Option<El> {
    let receipt = report.receipt.as_ref()?;
    let (progress, stage, outcome) = (
        state::progress(),
        report.round.stage(),
        report.round.outcome(),
    );
    let stars_now = progress.stars(&stage.pack, stage.level.id);
    let first_pass = receipt.before.stars == 0 && stars_now > 0 && stage.mode() != Mode::Custom;
    let opened = opened_level(report);
    let gained = u32::from(stars_now.saturating_sub(receipt.before.stars));
    let campaign_stars = progress.stars_in(campaign::ID);
    // The Tour has opened if the stars that this round gained took the total up to its threshold.
    let tour_opened = stage.mode() == Mode::Campaign
        && (campaign_stars.saturating_sub(gained) + 1..=campaign_stars)
            .contains(&tour::OPENS_AT_STARS);
    let unlocked = opened
        .filter(|_| first_pass)
        .into_iter()
        .chain(tour_opened.then(|| RESTAURANTS[0].name().into()))
        .chain(unlocked_setups(report).into_iter().map(|(_, name)| name));

    let crowned = !receipt.before.crown
        && progress
            .record(&stage.pack, stage.level.id)
            .is_some_and(|record| record.crown);
    let beaten = report
        .to_beat
        .is_some_and(|best| Mark::of(&report.round).beats(&best, stage.mode()));
    let failed = outcome.orders == 0 && stars_now == 0 && stage.mode().takes_upgrades();
    let goal_met =
        SideGoal::of(stage).is_some_and(|goal| goal.standing(&report.round) == GoalProgress::Met);
    let lines = [
        (crowned, "crown", CROWN),
        (beaten, "medal", NEW_BEST),
        (goal_met, "flag", chefdash_texts::goals::MET),
    ];
    let lines = lines.into_iter().filter(|&(applies, _, _)| applies);
    let advice = (failed.then(|| hint("flag", ONE_ORDER.t()))).or_else(|| gap_to_crown(report));
    let items: Vec<El> = lines
        .map(|(_, glyph, text)| news(glyph, text.t()))
        .chain(honours(report))
        .chain(unlocked.map(|name| news("map", &UNLOCKED.fill(&[&name]))))
        .chain(advice)
        .collect();
    (!items.is_empty()).then(|| el("div.news").children(items))
}

/// Draws one thing that was won. The styles give each icon's kind a look of its own.
fn news(glyph: &str, text: &str) -> El {
    hint(glyph, text).attr("data-news", glyph)
}

/// The name of the level that passing this one opens. After a boss, it is the next restaurant.
fn opened_level(report: &RoundReport) -> Option<String> {
    let stage = report.round.stage();
    let pack = catalog::if_available(&stage.pack).filter(|_| stage.pack != PackId::GuestStops)?;
    Some(match pack.after(stage.level.id) {
        Some(level) => names::subtitle(stage.mode(), level)
            .map_or_else(|| names::level(stage.mode(), level), String::from),
        None => Restaurant::find(&stage.pack)?.next()?.name().into(),
    })
}

/// Says how far a three-star round was from a crown that the player lacks.
fn gap_to_crown(RoundReport { round, .. }: &RoundReport) -> Option<El> {
    let (stage, progress) = (round.stage(), state::progress());
    let has_crown = progress.record(&stage.pack, stage.level.id)?.crown;
    let crown = Crown::of(stage, round.options().upgrades);
    let gap = match crown.filter(|_| round.outcome().stars == 3 && !has_crown)? {
        // With no clock a round ends at its target, so the crown was never in reach.
        Crown::Orders(_) if round.time_left().is_none() => return None,
        Crown::Orders(needed) => SHORT_OF_CROWN.fill(&[&words::orders(
            needed.saturating_sub(round.score().orders()),
        )]),
        Crown::KnockoutBy(time) => {
            SLOW_FOR_CROWN.fill(&[&words::seconds((round.now() - time).max(Ms(100)))])
        }
    };
    Some(hint("crown", &gap).flag("data-crown-gap", true))
}

/// The Food Truck setups that a winning run unlocks, with their names. They are the next menu and
/// the next rank, unless an earlier win has unlocked them.
pub(super) fn unlocked_setups(report: &RoundReport) -> Vec<(Setup, String)> {
    let is_first_win = report
        .receipt
        .as_ref()
        .is_some_and(|receipt| receipt.before.stars < 3);
    let Some(run) = report
        .round
        .run()
        .filter(|run| run.is_won() && is_first_win)
    else {
        return Vec::new();
    };
    let Setup { menu, rank, .. } = run.setup;
    let wins = Vec::from_iter(state::progress().truck_wins());
    let is_only_win = |same: &dyn Fn(&&Setup) -> bool| wins.iter().filter(same).count() <= 1;
    let next_menu = MENUS
        .get(menu + 1)
        .filter(|_| is_only_win(&|won| won.menu == menu));
    let next_menu = next_menu.map(|next| {
        let name = find(chefdash_texts::truck_menu::BY_ID, next.id);
        (
            Setup {
                menu: menu + 1,
                ..Setup::NEWEST
            },
            TRUCK_MENU.fill(&[&name]),
        )
    });
    let next_rank = (rank < RANKS && is_only_win(&|won| won.rank >= rank)).then(|| {
        (
            Setup {
                menu,
                rank: rank + 1,
                ..Setup::NEWEST
            },
            TRUCK_RANK.fill(&[&(rank + 1)]),
        )
    });
    next_menu.into_iter().chain(next_rank).collect()
}

fn honours(report: &RoundReport) -> Vec<El> {
    let is_best_run = report.is_best_run();
    let line = |honour: &Honour| match *honour {
        Honour::Trophy(trophy) => Some(news("trophy", &TROPHY.fill(&[&trophy.name()]))),
        Honour::Card(index) => Some(news(
            "heart",
            &CARD.fill(&[&crate::widgets::guests::regular(index).name()]),
        )),
        // The headline already says that this run is a new best.
        Honour::RushBest(class, _) if is_best_run && class == Mark::of(&report.round).class => None,
        Honour::RushBest(_, coins) => {
            Some(news("medal", &RUSH_BEST.fill(&[&words::coins(coins.0)])))
        }
    };
    let lines: Vec<El> = report.honours.iter().filter_map(line).collect();
    if !lines.is_empty() {
        platform::after(FANFARE_AFTER_MS, || {
            if Route::in_address() == Route::Results {
                sound::play(Cue::Trophy);
            }
        });
    }
    lines
}
