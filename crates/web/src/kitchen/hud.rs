//! Draws the top of the kitchen: the clock, the combo, the coins, and the track that leads to the
//! stars.

use super::extra::PlaySender;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, icon_button, screen_reader_text, set_stat, stat};
use crate::widgets::art;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_career::crowns::Crown;
use chefdash_rules::content::level::Level;
use chefdash_rules::round::{Event, MAX_COMBO, Round};
use chefdash_texts::kitchen_hud::*;

/// The length of the track from one star to the next, in the units of its `--length`.
const TRACK_PER_STAR: u32 = 100;

pub struct Hud {
    pub root: El,
    clock: El,
    time: El,
    combo: El,
    flame: El,
    streak: El,
    coins: El,
    flying: El,
    orders: El,
    stars: El,
    track: El,
    crown: El,
    goal: El,
    /// The two elements that can follow the count of orders: the target, and a tick that replaces
    /// it once it is passed.
    target: [El; 2],
}

impl Hud {
    pub fn new(session: &Session, sender: &PlaySender) -> Self {
        let round = &session.round;
        let time = round.time_left().map_or_else(
            || el("b").text("∞"),
            |left| stat("time", left.seconds_rounded_up()),
        );
        let (combo, coins, flying) = (
            stat("combo", round.combo()),
            stat("coins", 0),
            el("span.flying"),
        );
        let (orders, stars, goal) = (stat("orders", 0), stat("stars", 0), el("span.goal"));
        let clock = el("div.clock").children([screen_reader_text(SECONDS_LEFT.t()), time.clone()]);
        let streak = stat("streak", 0).class("streak").decor();
        let flame = el("span.pill.combo")
            .children([icon("flame"), screen_reader_text(COMBO.t())])
            .text("×")
            .children([combo.clone(), streak.clone()]);
        let gauges = el("div.dials").children([
            icon_button("pause", PAUSE.t())
                .attr("data-action", "pause")
                .click(sender.sends(PlayMessage::Pause)),
            flame.clone(),
            clock.clone(),
            el("span.pill.wallet").children([
                icon("coin"),
                screen_reader_text(words::COINS.t()),
                coins.clone(),
                flying.clone(),
            ]),
        ]);

        let level = round.level();
        let marks = (1..).zip(level.star_orders()).filter(|_| !level.endless);
        let marks = marks.map(|(star, need)| {
            el("span.mark.star")
                .var("--at", &(star * TRACK_PER_STAR))
                .num("data-need", need)
                .child(icon("star"))
        });
        let crown = el("span.mark").flag("hidden", true).child(icon("crown"));
        let track = el("div.track")
            .decor()
            .child(el("span.fill"))
            .children(marks)
            .children([crown.clone(), el("span.runner").child(art::player())]);
        let target = [
            el("span").text(&format!("/{}", words::number(level.target))),
            icon("check"),
        ];
        let count = el("span.count")
            .children([screen_reader_text(SERVED.t()), orders.clone()])
            .children(target.iter().filter(|_| !level.endless).cloned());
        let earned = screen_reader_text(STARS.t()).child(stars.clone());
        let root = el("div.hud")
            .child(gauges)
            .child(el("div.journey").children([count, earned, track.clone(), goal.clone()]));
        Self {
            root,
            clock,
            time,
            combo,
            flame,
            streak,
            coins,
            flying,
            orders,
            stars,
            track,
            crown,
            goal,
            target,
        }
    }

    pub fn show_clock(&self, round: &Round) {
        let Some(left) = round.time_left() else {
            return;
        };
        let whole = round
            .options()
            .assists
            .stretch(round.level().base_time())
            .unwrap_or(left);
        set_stat(&self.time, left.seconds_rounded_up());
        self.clock.set_var(
            "--percent",
            &(left.seconds_rounded_up() * 100 / whole.seconds_rounded_up().max(1)),
        );
    }

    /// Calls `set` with the element and the value of each figure of the score.
    pub fn count(&self, round: &Round, set: fn(&El, u32)) {
        let outcome = round.outcome();
        set(&self.combo, round.combo());
        set(&self.streak, round.streak());
        set(&self.coins, outcome.coins.0);
        set(&self.orders, outcome.orders);
        set(&self.stars, outcome.stars.into());
    }

    pub fn show(&self, session: &Session, events: &[Event]) {
        // A tap that only adds a layer changes nothing here.
        if let [Event::Stacked(_)] = events {
            return;
        }
        let (round, outcome) = (&session.round, session.round.outcome());
        self.count(round, set_stat);
        let passed = outcome.orders > round.level().target;
        let [target_number, check_mark] = &self.target;
        target_number.set_flag("hidden", passed);
        check_mark.set_flag("hidden", !passed);
        self.root
            .set("data-combo", &round.combo().min(MAX_COMBO).to_string());
        self.streak.set_flag("hidden", round.heat() == 0);
        self.show_track(session);
        self.goal.set_text(&goal_text(session));
        self.flame.set_flag("data-served", false);
        // With two kitchens on the page, there is no room to animate the combo or the coins.
        for event in events.iter().filter(|_| round.side().is_none()) {
            if let Event::Served { combo, .. } = event {
                self.flame.set_flag("data-served", true);
                self.flying.replace(
                    (0..2 + combo.min(&MAX_COMBO)).map(|index| icon("coin").var("--i", &index)),
                );
            }
        }
    }

    /// Up to the target, the track leads to the stars. After it, the track leads to the crown or
    /// past the player's best, if there is one to chase.
    fn show_track(&self, session: &Session) {
        let (level, served) = (session.round.level(), session.round.score().orders());
        let crown = crown_to_chase(session);
        let chased = crown
            .or(session.to_beat.map(|best| best.orders + 1))
            .filter(|_| served >= level.target);
        let (position, length) = match chased {
            Some(orders) => (served, orders.max(served)),
            None => (position_among_stars(level, served), 3 * TRACK_PER_STAR),
        };
        self.track.set_var("--served", &position);
        self.track.set_var("--length", &length);
        self.track.set_flag("data-starless", chased.is_some());
        for mark in self.track.find_all(".star") {
            let need = mark.get("data-need").and_then(|need| need.parse().ok());
            mark.set_flag("data-won", need.is_some_and(|need: u32| served >= need));
        }
        self.crown.set_flag("hidden", crown.is_none());
        if let Some(needed) = crown {
            self.crown.set_var("--at", &needed);
            self.crown.set_flag("data-won", served >= needed);
        }
    }
}

/// Where a number of orders lies on the track. The stars are evenly spaced, however many orders each
/// needs, so that they never bunch up.
pub(super) fn position_among_stars(level: &Level, orders: u32) -> u32 {
    let (mut position, mut last_need) = (0, 0);
    for need in level.star_orders() {
        if orders < need {
            return position + TRACK_PER_STAR * (orders - last_need) / (need - last_need);
        }
        (position, last_need) = (position + TRACK_PER_STAR, need);
    }
    position
}

/// The orders that the crown needs, once the player has reached the target with time on the clock.
pub(super) fn crown_to_chase(session: &Session) -> Option<u32> {
    let round = &session.round;
    let is_chasing = round.score().orders() >= round.level().target && round.time_left().is_some();
    match session.crown {
        Some(Crown::Orders(needed)) if is_chasing => Some(needed),
        _ => None,
    }
}

fn goal_text(session: &Session) -> String {
    let (level, score) = (session.round.level(), session.round.score());
    let (current, best) = if level.endless {
        (score.coins().0, session.to_beat.map(|best| best.coins.0))
    } else {
        (score.orders(), session.to_beat.map(|best| best.orders))
    };
    let next_star = level
        .star_orders()
        .into_iter()
        .find(|&need| need > current && !level.endless);
    match (next_star, crown_to_chase(session), best) {
        (Some(need), ..) => TO_STAR.fill(&[&(need - current)]),
        (_, Some(need), _) if current < need => TO_CROWN.fill(&[&(need - current)]),
        (_, Some(_), _) => CROWNED.t().into(),
        _ if session.round.is_knockout() => String::new(),
        (_, _, Some(best)) if current > best => NEW_BEST.t().into(),
        (_, _, Some(best)) => BEAT.fill(&[&best]),
        (None, None, None) => KEEP_GOING.t().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chefdash_rules::modes::campaign;

    #[test]
    fn the_runner_reaches_each_star_with_the_order_that_wins_it() {
        for level in campaign::pack().levels {
            for orders in 0..=level.target + 1 {
                let stars_passed = position_among_stars(&level, orders) / TRACK_PER_STAR;
                assert_eq!(stars_passed, u32::from(level.stars(orders)));
            }
        }
    }
}
