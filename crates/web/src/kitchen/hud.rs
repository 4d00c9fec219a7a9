//! Draws the top of the kitchen: the clock, the combo, the coins, and the track that leads to the
//! stars.

use super::extra::PlaySender;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, icon_button, screen_reader_text, set_stat, stat};
use crate::widgets::art;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_rules::round::{Event, MAX_COMBO, Round};
use chefdash_texts::kitchen_hud::*;

pub struct Hud {
    pub root: El,
    clock: El,
    time: El,
    combo: El,
    flame: El,
    coins: El,
    flying: El,
    orders: El,
    stars: El,
    track: El,
    goal: El,
    /// The two elements that can follow the count of orders: the target, and a tick that replaces
    /// it once it is passed.
    target: [El; 2],
}

impl Hud {
    pub fn new(session: &Session, sender: &PlaySender) -> Self {
        let round = &session.round;
        let time = round
            .time_left()
            .map_or_else(|| el("b").text("∞"), |left| stat("time", left.seconds_up()));
        let (combo, coins, flying) = (
            stat("combo", round.combo()),
            stat("coins", 0),
            el("span.flying"),
        );
        let (orders, stars, goal) = (stat("orders", 0), stat("stars", 0), el("span.goal"));
        let clock = el("div.clock").children([screen_reader_text(SECONDS_LEFT.t()), time.clone()]);
        let flame = el("span.pill.combo")
            .children([icon("flame"), screen_reader_text(COMBO.t())])
            .text("×")
            .child(combo.clone());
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
        let mut needs = level.star_orders().to_vec();
        needs.dedup();
        let marks = needs.into_iter().filter(|_| !level.endless).map(|need| {
            let mark = el("span.mark").var("--at", &need).num("data-need", need);
            let share = level
                .star_orders()
                .into_iter()
                .filter(|&order| order == need);
            mark.children(share.map(|_| icon("star")))
        });
        let track = el("div.track")
            .decor()
            .child(el("span.fill"))
            .children(marks);
        let track = track.child(el("span.runner").child(art::player()));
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
            coins,
            flying,
            orders,
            stars,
            track,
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
        set_stat(&self.time, left.seconds_up());
        self.clock.set_var(
            "--percent",
            &(left.seconds_up() * 100 / whole.seconds_up().max(1)),
        );
    }

    /// Calls `set` with the element and the value of each figure of the score.
    pub fn count(&self, round: &Round, set: fn(&El, u32)) {
        let outcome = round.outcome();
        set(&self.combo, round.combo());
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
            .set("data-heat", &round.combo().min(MAX_COMBO).to_string());
        let (served, target) = (outcome.orders, round.level().target);
        let best = session
            .to_beat
            .filter(|_| served >= target)
            .map_or(0, |best| best.orders + 1);
        self.track.set_var("--served", &served);
        self.track
            .set_var("--length", &target.max(best).max(served));
        for mark in self.track.find_all(".mark") {
            let need = mark.get("data-need").and_then(|need| need.parse().ok());
            mark.set_flag(
                "data-won",
                need.is_some_and(|need: u32| outcome.orders >= need),
            );
        }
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
    match (next_star, best) {
        (Some(need), _) => TO_STAR.fill(&[&(need - current)]),
        (None, Some(best)) if current > best => NEW_BEST.t().into(),
        (None, Some(best)) => BEAT.fill(&[&best]),
        (None, None) => KEEP_GOING.t().into(),
    }
}
