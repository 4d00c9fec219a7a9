//! Draws the Food Truck's route, and what each of its stops holds.

use super::truck::{self, figure};
use crate::ui::words::Say;
use crate::ui::{El, el, screen_reader_text};
use crate::widgets::names::{Named, find};
use crate::widgets::{art, guests};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::truck::{BossRule, Reward, Run, SHIFTS, Setup, Stop};
use chefdash_texts::truck_route::*;
use chefdash_texts::truck_shift::QUOTA;

/// Returns the name of a stop's boss, or else of its dish.
pub fn stop_name(stop: Stop) -> &'static str {
    if stop.boss {
        guests::boss(stop.dish()).name()
    } else {
        stop.dish().name()
    }
}

pub fn boss_rule(rule: BossRule) -> &'static str {
    find(chefdash_texts::truck_boss_rule::BY_ID, rule.id())
}

fn picture(stop: Stop) -> Option<El> {
    let dish = stop.dish();
    if stop.boss {
        return Some(art::guest(guests::boss(dish).id, "wait"));
    }
    dish.foods()
        .nth(usize::from(dish == Dish::Burger))
        .map(art::tile)
}

/// Draws the eight shifts of a run that has not begun, with every stop that each can be at.
pub fn route(setup: Setup, seed: u32) -> El {
    strip(
        (0..SHIFTS).map(|shift| Stop::choices(setup, seed, shift)),
        None,
    )
}

/// Draws a run's route, with the stops that it has chosen. The first shift that is not cleared is
/// marked. An endless run shows its latest eight shifts.
pub fn route_so_far(run: &Run) -> El {
    let stops_of = |shift: usize| match run.ended.get(shift) {
        Some(ended) => vec![ended.stop],
        None if shift == run.shift() => vec![run.stop],
        None => run.choices(shift),
    };
    let end = SHIFTS.max(run.cleared + usize::from(run.is_endless));
    strip((end - SHIFTS..end).map(stops_of), Some(run.cleared))
}

fn strip(shifts: impl Iterator<Item = Vec<Stop>>, next: Option<usize>) -> El {
    let draw_stop = |&stop: &Stop| {
        let label = STOP.fill(&[&(stop.shift + 1), &stop_name(stop), &figure(stop.quota)]);
        let label = stop.boss_rule.map_or(label.clone(), |rule| {
            format!("{label}. {}", boss_rule(rule))
        });
        el("span")
            .attr("title", &label)
            .children(picture(stop))
            .child(screen_reader_text(&label))
    };
    let draw_shift = |stops: Vec<Stop>| {
        let Stop { shift, boss, .. } = stops[0];
        el("li")
            .attr(
                "aria-current",
                if Some(shift) == next { "step" } else { "false" },
            )
            .flag("data-boss", boss)
            .flag("data-done", Some(shift) < next)
            .children(stops.iter().map(draw_stop))
    };
    el("ol.route")
        .label(ROUTE.t())
        .children(shifts.map(draw_shift))
}

fn reward_text(reward: Reward) -> String {
    match reward {
        Reward::Dollars(amount) => REWARD_MONEY.fill(&[&truck::dollars(amount)]),
        Reward::Stars => REWARD_STARS.t().into(),
        Reward::RareOffer => REWARD_RARE.t().into(),
    }
}

/// Draws the parts of a road's card: its name, quota, twists, boss's rule, special and reward.
pub fn details(stop: Stop) -> Vec<El> {
    let twists = stop.twists();
    let twist_names = twists.on().map(|twist| match twists.fight {
        Some(fight) if twist.id == "fight" => {
            find(chefdash_texts::attack::BY_ID, fight.attack.id())
        }
        _ => find(chefdash_texts::twist::BY_ID, twist.id),
    });
    let title = el("span.road-title").children(picture(stop)).children([
        el("b").text(stop_name(stop)),
        el("span").text(&QUOTA.fill(&[&figure(stop.quota)])),
    ]);
    let special = stop.special().map(|item| {
        let layers = truck::layers(&item).label(&LOCAL_SPECIAL.fill(&[&truck::layer_names(&item)]));
        el("span.special").children([el("span").decor().text(SPECIAL.t()), layers])
    });
    let twist_line = el("span.road-twist")
        .child(el("span").text(&Vec::from_iter(twist_names).join(" · ")))
        .children(special);
    let rule = stop
        .boss_rule
        .map(|rule| el("b").flag("data-catch", true).text(boss_rule(rule)));
    // The last shift's reward is only paid to those who drive on, so it would only distract.
    let reward = stop.reward.filter(|_| stop.shift + 1 != SHIFTS);
    let reward = reward.map(|reward| {
        el("b")
            .attr("data-effect", "other")
            .text(&reward_text(reward))
    });
    [title, twist_line]
        .into_iter()
        .chain(rule)
        .chain(reward)
        .collect()
}
