//! The wardrobe's prices, judged by simulated players who play the whole game.

use crate::chef::*;
use chefdash_career::progress::Progress;
use chefdash_career::trophies::{self, TROPHIES};
use chefdash_career::wardrobe::ITEMS;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::truck::Setup;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::Options;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};

/// The seconds between two rounds, spent on the results, the level's card and the countdown.
const BETWEEN_ROUNDS_S: u32 = 10;
const MINUTES_A_DAY: u32 = 30;

struct Career {
    chef: Progress,
    player: SimulatedPlayer,
    seed: u32,
    levels: Vec<Stage>,
}

impl Career {
    fn new(player: SimulatedPlayer, seed: u32) -> Self {
        let tour = chefdash_formats::tour().flat_map(|(restaurant, pack)| {
            let levels = pack.levels.into_iter();
            levels.map(|level| Stage::new(restaurant.id, level))
        });
        let campaign = (1..=campaign::LEVELS).map(campaign::stage);
        Self {
            chef: Progress::default(),
            player,
            seed,
            levels: campaign.chain(tour).collect(),
        }
    }

    fn minutes(&self) -> u32 {
        (self.chef.totals.seconds + self.chef.totals.rounds * BETWEEN_ROUNDS_S) / 60
    }

    /// Plays one more round, and then buys whatever can be bought. The levels are played in turn,
    /// and then again with upgrades. From the tenth round on, each day starts with its Daily, every
    /// fifth round is a Rush, and every fortieth is a Food Truck run at the top rank that is open.
    fn play_on(&mut self) {
        let (rounds, day) = (
            self.chef.totals.rounds,
            Day(1 + self.minutes() / MINUTES_A_DAY),
        );
        let is_open = |stage: &Stage| self.chef.is_open(&stage.pack, stage.level.id);
        let stage = match rounds {
            10.. if self.chef.calendar.first_try(day).is_none() => day.stage(),
            10.. if rounds % 40 == 39 => {
                let open =
                    Setup::all().filter(|&setup| setup.menu == 0 && self.chef.can_drive(setup));
                open.last().unwrap().stage()
            }
            10.. if rounds % 5 == 0 => rush::stage(),
            _ => {
                if is_open(&self.levels[0]) {
                    self.levels.rotate_left(1);
                }
                self.levels.last().unwrap().clone()
            }
        };
        let again = self.chef.stars(&stage.pack, stage.level.id) > 0;
        let upgrades = Upgrade::ALL.into_iter();
        let options = Options {
            upgrades: upgrades
                .filter(|&upgrade| again && self.chef.buy(upgrade))
                .collect(),
            ..Options::seeded(self.seed * 100_000 + rounds)
        };
        let (player, before) = (self.player, self.chef.clone());
        let cook = |round: &mut _| SimulatedCook::new(player, options.seed).finish(round);
        self.chef.round(stage, options, day, &cook);
        for item in &ITEMS {
            self.chef.buy_item(item);
        }
        for trophy in &TROPHIES {
            assert!(
                trophy.done(&self.chef) >= trophy.done(&before),
                "{trophy:?}"
            );
        }
    }

    fn until(&mut self, done: impl Fn(&Progress) -> bool) {
        while !done(&self.chef) {
            assert!(
                self.minutes() < 100 * 60,
                "{:?} never gets there",
                self.player
            );
            self.play_on();
        }
    }
}

/// The median and the highest figure of 21 careers.
fn measure(player: SimulatedPlayer, figure: impl Fn(Career) -> u32) -> (u32, u32) {
    let mut figures = Vec::from_iter((0..21).map(|seed| figure(Career::new(player, seed))));
    figures.sort_unstable();
    (figures[10], figures[20])
}

#[test]
fn every_player_buys_the_first_thing_within_three_rounds() {
    for player in SimulatedPlayer::ALL {
        let (median, most) = measure(player, |mut career| {
            career.until(|chef| !chef.owned.is_empty());
            career.chef.totals.rounds
        });
        println!(
            "{}: the first thing after {median} rounds, at most {most}",
            player.id()
        );
        assert!(most <= 3, "{player:?}");
    }
}

#[test]
fn the_last_thing_takes_some_hours() {
    for (player, hours) in SimulatedPlayer::ALL.into_iter().zip([5..12, 3..6, 1..3]) {
        let (minutes, _) = measure(player, |mut career| {
            career.until(|chef| chef.owned.len() == ITEMS.len());
            career.minutes()
        });
        println!("{}: the last thing after {minutes} minutes", player.id());
        assert!(hours.contains(&(minutes / 60)), "{player:?}: {minutes}");
    }
}

#[test]
fn an_expert_wins_every_trophy() {
    let mut career = Career::new(SimulatedPlayer::Expert, 0);
    career.until(|chef| trophies::won(chef) as usize == TROPHIES.len());
    println!("expert: every trophy after {} minutes", career.minutes());
    assert!(career.minutes() < 15 * 60);
}

#[test]
fn level_1_alone_never_buys_the_best_things() {
    let mut chef = Progress::default();
    for seed in 0..1000 {
        chef.simulated(campaign::stage(1), TODAY, SimulatedPlayer::Expert, seed);
        for item in &ITEMS {
            chef.buy_item(item);
        }
    }
    for id in ["theme-space", "plate-gold", "outfit-royal"] {
        let item = chefdash_career::wardrobe::find(id).unwrap();
        assert!(chef.wallet > item.price && !chef.owns(item), "{id}");
    }
}
