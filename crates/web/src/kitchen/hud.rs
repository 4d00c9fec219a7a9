//! The top of the kitchen: clock, combo, coins, and the track to the stars.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, el, icon, icon_button, live, set_stat, stat, unseen};
use crate::widgets::art;
use chefdash_app::Message;
use chefdash_app::play::{Rival, Session};
use chefdash_rules::modes::rush::{PerkId, SERVES_PER_PERK};
use chefdash_rules::round::{Event, MAX_COMBO, Round};
use chefdash_rules::units::Ms;
use chefdash_texts::kitchen_hud::*;
use std::cmp::Ordering;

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
    /// After the orders served: the target, and a tick once it is passed.
    target: [El; 2],
    perk: Watched<Option<PerkId>>,
    /// The race's standing as last shown.
    race: Option<(u32, String)>,
}

impl Hud {
    pub fn new(session: &Session) -> Self {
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
        let clock = el("div.clock").children([unseen(SECONDS_LEFT.t()), time.clone()]);
        let flame = el("span.pill.combo")
            .children([icon("flame"), unseen(COMBO.t())])
            .text("×")
            .child(combo.clone());
        let gauges = el("div.dials").children([
            icon_button("pause", PAUSE.t())
                .attr("data-action", "pause")
                .click(|| state::send(Message::Pause)),
            flame.clone(),
            clock.clone(),
            el("span.pill.wallet").children([
                icon("coin"),
                unseen(words::COINS.t()),
                coins.clone(),
                flying.clone(),
            ]),
        ]);

        let level = round.level();
        let mut needs = level.star_orders().to_vec();
        needs.dedup();
        let marks = needs.into_iter().filter(|_| !level.endless).map(|need| {
            let mark = el("span.mark").var("--at", &need).num("data-need", need);
            let share = level.star_orders().into_iter().filter(|&own| own == need);
            mark.children(share.map(|_| icon("star")))
        });
        let ghost = session
            .booking
            .rival()
            .map(|_| el("span.runner.ghost").child(icon("ghost")));
        let track = el("div.track")
            .decor()
            .child(el("span.fill"))
            .children(marks)
            .children(ghost);
        let track = track.child(el("span.runner").child(art::player()));
        let target = [
            el("span").text(&format!("/{}", level.target)),
            icon("check"),
        ];
        let perk = Watched::new(round.perk());
        let held = perk.clone();
        let in_force = (level.endless)
            .then(|| live("div.perk-now", move || super::offer::in_force(held.get())));
        let count = el("span.count")
            .children([unseen(SERVED.t()), orders.clone()])
            .children(target.iter().filter(|_| !level.endless).cloned());
        let earned = unseen(STARS.t()).child(stars.clone());
        let root = el("div.hud")
            .child(gauges)
            .child(el("div.journey").children([count, earned, track.clone(), goal.clone()]))
            .children(in_force);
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
            perk,
            race: None,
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

    /// Hands `set` each figure of the score with its value.
    pub fn count(&self, round: &Round, set: fn(&El, u32)) {
        let outcome = round.outcome();
        set(&self.combo, round.combo());
        set(&self.coins, outcome.coins.0);
        set(&self.orders, outcome.orders);
        set(&self.stars, outcome.stars.into());
    }

    pub fn show(&self, session: &Session, events: &[Event]) {
        if let [Event::Stacked(_)] = events {
            return;
        }
        let (round, outcome) = (&session.round, session.round.outcome());
        self.count(round, set_stat);
        let passed = outcome.orders > round.level().target;
        self.target[0].set_flag("hidden", passed);
        self.target[1].set_flag("hidden", !passed);
        self.perk.update(round.perk());
        self.root
            .set("data-heat", &round.combo().min(MAX_COMBO).to_string());
        self.place_runners(session);
        for mark in self.track.find_all(".mark") {
            let need = mark.get("data-need").and_then(|need| need.parse().ok());
            mark.set_flag(
                "data-won",
                need.is_some_and(|need: u32| outcome.orders >= need),
            );
        }
        if session.booking.rival().is_none() {
            self.goal.set_text(&goal(session));
        }
        self.flame.set_flag("data-served", false);
        for event in events {
            if let Event::Served { combo, .. } = event {
                self.flame.set_flag("data-served", true);
                self.flying.replace(
                    (0..2 + combo.min(&MAX_COMBO)).map(|index| icon("coin").var("--i", &index)),
                );
            }
        }
    }

    fn place_runners(&self, session: &Session) {
        let (level, served) = (session.round.level(), session.round.score().orders());
        let best = session
            .to_beat
            .filter(|_| served >= level.target)
            .map_or(0, |best| best.orders + 1);
        let (at, length) = match session.booking.rival() {
            Some(rival) if level.endless => {
                let coins = session.round.score().coins().0;
                (coins, rival.round.score().coins().0.max(coins).max(1))
            }
            Some(rival) => (
                served,
                rival.round.score().orders().max(level.target).max(served),
            ),
            None if level.endless => (served % SERVES_PER_PERK, SERVES_PER_PERK),
            None => (served, level.target.max(best).max(served)),
        };
        self.track.set_var("--served", &at);
        self.track.set_var("--length", &length);
    }

    /// Moves the ghost, and says who leads.
    pub fn race(&mut self, session: &Session) {
        let Some(rival) = session.booking.rival() else {
            return;
        };
        let standing = match session.round.level().endless {
            true => standing_in_coins(&session.round, rival),
            false => standing(&session.round, rival),
        };
        if self.race.as_ref() != Some(&standing) {
            self.track.set_var("--ghost", &standing.0);
            self.goal.set_text(&standing.1);
            self.race = Some(standing);
        }
    }
}

fn goal(session: &Session) -> String {
    let (level, score) = (session.round.level(), session.round.score());
    let (own, best) = match level.endless {
        true => (score.coins().0, session.to_beat.map(|best| best.coins.0)),
        false => (score.orders(), session.to_beat.map(|best| best.orders)),
    };
    let next_star = level
        .star_orders()
        .into_iter()
        .find(|&need| need > own && !level.endless);
    match (next_star, best) {
        (Some(need), _) => TO_STAR.fill(&[&(need - own)]),
        (None, Some(best)) if own > best => NEW_BEST.t().into(),
        (None, Some(best)) => BEAT.fill(&[&best]),
        (None, None) if level.endless => {
            TO_PERK.fill(&[&(SERVES_PER_PERK - score.orders() % SERVES_PER_PERK)])
        }
        (None, None) => KEEP_GOING.t().into(),
    }
}

/// The ghost's coins by now, and the lead or lag in words. Coins decide a Rush.
fn standing_in_coins(round: &Round, rival: &Rival) -> (u32, String) {
    let serves = rival.round.score().serves.iter();
    let so_far = serves.take_while(|serve| serve.at <= round.now());
    let (own, ghost) = (
        round.score().coins().0,
        so_far.map(|serve| serve.coins.0).sum(),
    );
    let gap = words::coins(own.abs_diff(ghost));
    let words = match own.cmp(&ghost) {
        Ordering::Greater => AHEAD.fill(&[&gap]),
        Ordering::Less => BEHIND.fill(&[&gap]),
        Ordering::Equal => LEVEL.t().into(),
    };
    (ghost, words)
}

/// The ghost's orders by now, and the lead or lag in words.
fn standing(round: &Round, rival: &Rival) -> (u32, String) {
    let (own, theirs) = (&round.score().serves, &rival.round.score().serves);
    let ghost = theirs
        .iter()
        .take_while(|serve| serve.at <= round.now())
        .count();
    let last_shared = own
        .last()
        .zip(own.len().checked_sub(1).and_then(|index| theirs.get(index)));
    let lag_at_last = last_shared.map_or(Ms(0), |(own, their)| own.at - their.at);
    let words = match last_shared {
        _ if ghost > own.len() => BEHIND.fill(&[&words::seconds(
            lag_at_last.max(round.now() - theirs[own.len()].at),
        )]),
        _ if own.len() > theirs.len() => AHEAD.fill(&[&words::orders((own.len() - ghost) as u32)]),
        Some((own, their)) if own.at < their.at => {
            AHEAD.fill(&[&words::seconds(their.at - own.at)])
        }
        _ if lag_at_last > Ms(0) => BEHIND.fill(&[&words::seconds(lag_at_last)]),
        _ => LEVEL.t().into(),
    };
    (ghost as u32, words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use chefdash_rules::modes::campaign;
    use chefdash_rules::round::{Input, Options};

    fn served_at(times: &[u32], now: u32) -> Round {
        let mut round = Round::new(campaign::stage(1), Options::seeded(7));
        for &at in times {
            round.advance(Ms(at));
            for layer in round.order().layers.clone() {
                round.input(Ms(at), Input::Tap(layer));
            }
        }
        round.advance(Ms(now));
        round
    }

    #[test]
    fn the_race_compares_the_times_of_the_same_serve() {
        words::speak_built_in("en", '.');
        let rival = Rival {
            name: None,
            round: served_at(&[3000, 6000], 40_000),
        };
        let told = |times: &[u32], now| standing(&served_at(times, now), &rival);
        assert_eq!(told(&[], 1000), (0, "Neck and neck".into()));
        assert_eq!(told(&[], 4500), (1, "1.5\u{a0}s behind".into()));
        assert_eq!(told(&[2000], 2500), (0, "1\u{a0}s ahead".into()));
        assert_eq!(told(&[5000], 6100), (2, "2\u{a0}s behind".into()));
        assert_eq!(told(&[2000, 4000, 7000], 7000), (2, "1 order ahead".into()));
    }
}
